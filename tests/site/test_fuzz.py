"""What is well formed is understood. Whatever else is sent is understood or clearly refused."""

import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import BadRecord, InvalidMove, InvalidSeed, Move, Record, normalise_seed
from games.live import messages
from games.races.moves import NumberedMove, Resignation
from tests.engine.test_verify import record

any_text = st.text(st.characters(exclude_categories=[]), max_size=12)
near_moves = st.from_regex(r" ?[wtfTF][0-9]{0,3} ?-[wtf][0-9]{0,3}(x[0-9]{1,3})?", fullmatch=True)
move_texts = st.sampled_from(["draw", "undo", "restart", "w-t4", "t3-f", "t1-t10x3", "f2-t7"])
words = st.sampled_from(["move", "ping", "sync", "draw", "undo", "won", "emperor", "safe"])
scalars = st.none() | st.booleans() | st.integers() | st.floats() | any_text | near_moves | words
values = st.recursive(scalars, lambda v: st.lists(v) | st.dictionaries(any_text, v), max_leaves=6)
thorough = settings(max_examples=300)


@thorough
@given(near_moves | values)
def test_text_that_is_read_as_a_move_is_written_back_the_same(text):
    with suppress(InvalidMove):
        assert str(Move.parse(text)) == "".join(text.lower().split())


@thorough
@given(values)
def test_a_seed_that_is_accepted_is_its_own_normal_form(seed):
    with suppress(InvalidSeed):
        assert normalise_seed(normal := normalise_seed(seed)) == normal


@given(move_texts, st.sampled_from([str, str.upper, " {} ".format]))
def test_a_move_is_read_however_it_is_typed(text, typed):
    assert str(Move.parse(typed(text))) == text


@given(st.from_regex(r"[a-z0-9]{1,9}( [a-z0-9]{1,9})?", fullmatch=True))
def test_a_seed_is_read_however_it_is_typed(seed):
    assert normalise_seed(f" {seed.upper()} ") == seed


@st.composite
def frames(draw):
    """A frame of any type that a client may send, and what it means."""
    seq, line = draw(st.integers(1, 10**6)), draw(st.lists(move_texts, min_size=1, max_size=5))
    numbered = [NumberedMove(number, Move.parse(text)) for number, text in enumerate(line, seq)]
    players = draw(st.lists(st.sampled_from(["ada", "bob", "guest~7"]), max_size=3))
    kinds = [
        ({"type": "move", "seq": seq, "move": line[0]}, numbered[0]),
        ({"type": "moves", "seq": seq, "moves": line}, numbered),
        ({"type": "resign", "seq": seq}, Resignation(seq)),
        ({"type": "look", "players": players}, messages.Look(frozenset(players))),
        ({"type": "ping"}, messages.Request.PING),
        ({"type": "sync"}, messages.Request.SYNC),
    ]
    return draw(st.sampled_from(kinds))


@thorough
@given(frames())
def test_a_well_formed_frame_is_understood(example):
    frame, meaning = example

    assert messages.parse(json.dumps(frame)) == meaning


@st.composite
def damaged_frames(draw):
    """One field has any value, or is missing."""
    frame, _ = draw(frames())
    key = draw(st.sampled_from(list(frame)))
    rest = {name: value for name, value in frame.items() if name != key}
    return json.dumps(rest | draw(st.fixed_dictionaries({}, optional={key: values})))


@thorough
@given(damaged_frames() | any_text)
def test_a_damaged_frame_is_understood_or_gets_a_refusal_that_can_be_sent(frame):
    message = messages.parse(frame)

    if isinstance(message, messages.Refused):
        answer = messages.encode("error", seq=message.seq, **message.refusal.as_json()).encode()
        assert json.loads(answer)["code"] == "invalid"
    else:
        parts = message if isinstance(message, list) else [message]
        assert parts
        assert all(isinstance(part, messages.Message) for part in parts)


def true_record():
    return record(moves=[[5, "draw"], [9, "draw"]], status="resigned", best=0)


def test_the_record_holds_before_it_is_damaged():
    assert Record.parse(json.dumps(true_record()).encode()).verify()


@st.composite
def damaged_records(draw):
    """A true record, with one value somewhere in it replaced."""
    whole = part = true_record()
    while True:
        key = draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
        if not isinstance(part[key], dict | list) or draw(st.integers(0, 3)) == 0:
            part[key] = draw(values)
            return json.dumps(whole).encode()
        part = part[key]


@thorough
@given(damaged_records() | st.binary(max_size=40))
def test_a_damaged_record_holds_or_is_refused_in_one_printable_line(content):
    try:
        Record.parse(content).verify()
    except BadRecord as error:
        message = str(error)
    else:
        message = "It holds."
    assert message.isprintable()
