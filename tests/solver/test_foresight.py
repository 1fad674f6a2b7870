import json
import os
import subprocess
from functools import cache
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command

from games.engine import (
    Move,
    Playthrough,
    Position,
    Record,
    RecordedGame,
    Rules,
    Undo,
    commitment,
    deal_cards,
)
from games.engine.cards import CARDS
from games.engine.position import Column
from games.solver import Level, bot_game
from games.solver.careless import obvious_move, one_try
from games.solver.foresight import Foresight, assess
from games.solver.usefulness import usefulness
from games.solver.view import view_of
from tests.cheats import follows_the_solver
from tests.server import MANAGE

QUICKLY_SOLVED = ["6", "7", "12", "13", "14", "20", "24", "34"]


def texts(moves):
    return list(map(str, moves))


@cache
def solved(seed):
    return texts(follows_the_solver(Position.deal(Rules(), deal_cards(seed))))


def record_of(seed, **players):
    games = []
    for player, moves in players.items():
        log = [(0, move) for move in moves]
        play = Playthrough.deal(Rules(), deal_cards(seed)).replay(log)
        status = "resigned" if play.outcome == "playing" else play.outcome
        games.append(RecordedGame(player, status, play.best, log))
    return json.dumps(Record(Rules(), seed, commitment(seed), games).as_json(), ensure_ascii=False)


def foresight(*files):
    output, errors = StringIO(), StringIO()
    call_command("foresight", *files, stdout=output, stderr=errors)
    return json.loads(output.getvalue()), errors.getvalue()


def test_on_the_same_deals_the_solver_is_flagged_and_a_bot_is_not(tmp_path):
    for seed in QUICKLY_SOLVED:
        honest = texts(bot_game(Rules(), deal_cards(seed), Level.FAIR, 1))
        (tmp_path / seed).write_text(record_of(seed, eve=solved(seed), zoë=honest), "utf-8-sig")

    players, _ = foresight(*tmp_path.iterdir())

    assert {name: each["games"] for name, each in players.items()} == {"eve": 8, "zoë": 8}
    assert players["eve"]["foresight"] > 3.5
    assert -2 < players["zoë"]["foresight"] < 2


def test_a_deal_that_is_kind_to_everyone_flags_nobody():
    """Of 600 deals, these gave this player the best cards: 4.7 deviations, but for the panel."""
    rules, games = Rules(target=20), []
    for seed in ["141", "194", "353", "376", "427"]:
        steps = one_try(Position.deal(rules, deal_cards(seed)), obvious_move, Random(0))
        games.append(assess(rules, seed, texts(move for move, _ in steps)).foresight)

    assert -1 < Foresight.total(games).deviations < 1


def test_a_few_lucky_cards_are_no_flag():
    assert not Foresight(excess=8, variance=2).is_flagged
    assert Foresight(excess=40, variance=100).deviations == 4
    assert assess(Rules(), "6", []) == ((0, 0), [])
    assert Foresight.total([]).deviations == 0


@pytest.mark.parametrize("back", ["restart", "undo"])
def test_a_card_counts_only_the_first_time_that_it_is_seen(back):
    rules, once = Rules(undo=Undo.FREE, restarts=True), ["draw"] * 20
    again = [*once, *[back] * (20 if back == "undo" else 1), *once]

    assert assess(rules, "6", again) == assess(rules, "6", once)


def test_a_telling_move_is_one_that_turned_its_card():
    moves, dealt = solved("12"), Playthrough.deal(Rules(), deal_cards("12"))

    telling = assess(Rules(), "12", moves).telling

    assert len(telling) == 5
    for seq, card, chance in telling:
        before = dealt.replay((0, move) for move in moves[: seq - 1])
        assert texts(before.unseen - before.play(Move.parse(moves[seq - 1])).unseen) == [card]
        assert 0 < chance < 0.5


def test_usefulness_goes_only_by_what_the_player_could_see():
    position, compared = Position.deal(Rules(), deal_cards("12")), 0
    for move in map(Move.parse, solved("12")):
        before, position = position, position.play(move)
        if position.turned_a_card_since(before):
            assert usefulness(before, move) == usefulness(view_of(before), move)
            compared += 1
    assert compared == 94


@pytest.mark.parametrize(
    ("text", "drawn", "dug"),
    [("KD", 0, 0), ("8H", 1.5, 4), ("AS", 1.5, 5.4), ("AC", 3, 8.4), ("TD", 0, 2.6)],
)
def test_a_card_is_useful_if_it_plays_or_lets_another(text, drawn, dug):
    card = {each.text: each for each in CARDS}
    columns = [Column((card["5D"],) * 2, (card["AH"],)), Column((), (card["2C"],))]
    columns += [Column((), (card["9S"],))] * 8
    position = Position(Rules(), tuple(columns), ((),) * 8, (), (card["5D"],))

    scores = [
        usefulness(position, Move.parse(move))[card[text].number] for move in ("draw", "t1-f")
    ]

    assert scores == pytest.approx([drawn, dug])


def test_a_deal_counts_once_for_a_player(tmp_path):
    (first := tmp_path / "first").write_text(record_of("12", eve=solved("12")))
    (copy := tmp_path / "copy").write_text(record_of("12", eve=solved("12")), "utf-16")

    players, errors = foresight(first, copy)

    assert players == foresight(first)[0]
    assert errors == f"{copy}: Left out 'eve', who had this deal before.\n"


def test_a_false_record_is_named(tmp_path):
    (good := tmp_path / "good").write_text(record_of("6", eve=["draw"]))
    (bad := tmp_path / "bad").write_text(good.read_text().replace("draw", "w-f"))

    with pytest.raises(CommandError, match=r"bad: 'eve', move 1 \('w-f'\): The waste is empty"):
        foresight(good, bad)


def test_the_command_needs_no_data_folder_or_database(tmp_path):
    (tmp_path / "race.json").write_text(record_of("6", eve=[]))
    environment = {"PATH": os.environ["PATH"], "EMPEROR_DATA_DIR": "data", "DATABASE_URL": "none"}

    printed = subprocess.check_output(
        [*MANAGE, "foresight", "race.json"], cwd=tmp_path, env=environment
    )

    assert json.loads(printed) == {"eve": {"games": 1, "foresight": 0}}
    assert not (tmp_path / "data").exists()
