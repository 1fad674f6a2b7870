"""Whatever is sent, the answer is a result or a refusal."""

import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import BadRecord, InvalidMove, InvalidSeed, Move, Record, normalise_seed
from games.live import messages
from games.races.moves import NumberedMove
from tests.engine.test_verify import record

any_text = st.text(st.characters(exclude_categories=[]), max_size=12)
near_moves = st.from_regex(r" ?[wtfTF][0-9]{0,3} ?-[wtf][0-9]{0,3}(x[0-9]{1,3})?", fullmatch=True)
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


@thorough
@given(
    any_text
    | st.fixed_dictionaries({"type": words | values, "seq": values, "move": values}).map(json.dumps)
)
def test_a_frame_is_understood_or_gets_a_refusal_that_can_be_sent(frame):
    message = messages.parse(frame)

    if isinstance(message, messages.Refused):
        answer = messages.encode("error", seq=message.seq, **message.refusal.as_json()).encode()
        assert json.loads(answer)["code"] == "invalid"
    else:
        assert isinstance(message, NumberedMove | messages.Request)


@st.composite
def damaged_records(draw):
    """A true record, with one value somewhere in it replaced."""
    whole = part = record(moves=[[5, "draw"], [9, "draw"]], status="resigned", best=0)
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
