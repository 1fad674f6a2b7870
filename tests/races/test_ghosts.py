import pytest

from accounts.models import User
from games.engine import Record
from games.models import Game, Race
from games.races import ghosts, scripts
from games.races.locking import PLAY_OUTS, advance
from games.races.moves import end_game
from games.races.visibility import finished
from tests.admin.helpers import play
from tests.people import ok, refusal, rows
from tests.vectors import moves_to, vector

WON = vector("won")


@pytest.fixture
def recorded(ada, clock):
    """A race in which Ada moves after 10 s and 20 s, and stops after 30 s."""
    code = ada.start(seed=WON["seed"], worry_back=True)
    for moves in (WON["moves"][:30], WON["moves"][30:60]):
        clock.advance(seconds=10)
        ada.play(code, moves)
    clock.advance(seconds=10)
    ok(ada.do("resign", code))
    return code


def ghost(race, *fields):
    return next(row[1:] for row in rows(race, *fields) if row[0] == "ghost~1")


@pytest.mark.parametrize(("seats", "is_offered"), [(1, False), (2, True)])
def test_a_ghost_takes_no_seat_from_an_invitation(client, bob, recorded, seats, is_offered):
    code = bob.host(ghosts=recorded, seats=seats)
    assert ('<form class="enter"' in client.get(f"/r/{code}/").text) is is_offered


def test_a_ghost_replays_its_game_at_its_own_pace(ada, bob, recorded, clock):
    code = bob.start(ghosts=recorded.upper(), seats=1)
    race = bob.race(code)
    assert (race["ghosts"], race["seed"], race["seed_chosen"]) == (None, None, True)
    assert (race["worry_back"], ghost(race, "name", "kind")) == (True, ("Ada", "ghost"))

    for seconds, expected in [
        (9.999, (0, "playing")),
        (0.001, (30, "playing")),
        (20, (60, "resigned")),
    ]:
        clock.advance(seconds=seconds)
        assert ghost(bob.race(code), "seq", "status") == expected

    race = ok(bob.do("resign", code))
    assert (race["ghosts"], race["seed"]) == (recorded, WON["seed"])
    assert ghost(race, "best", "best_ms") == rows(ada.race(recorded), "best", "best_ms")[0][1:]


def test_a_ghost_plays_out_at_once_within_the_time_limit(ada, recorded):
    code = ada.start(ghosts=recorded, time_limit=15)

    race = ok(ada.do("resign", code))

    assert (race["status"], ghost(race, "seq", "status")) == ("finished", (30, "timed_out"))
    Record.parse(ada.get(f"races/{code}/record/").content).verify()
    again = ok(ada.do("rematch", code))
    assert (rows(again), again["seed_chosen"]) == ([("ada",)], False)


def test_a_ghost_of_a_game_with_free_undo_keeps_only_the_moves_that_stood(ada, bob):
    practice = ada.start(seats=1, undo="free")
    ada.play(practice, ["draw", "draw", "undo", "undo", "draw"])
    ada.do("resign", practice)

    race = ok(bob.do("resign", bob.start(ghosts=practice)))

    assert (race["undo"], ghost(race, "seq")) == ("safe", (1,))


@pytest.mark.parametrize("undo", ["off", "safe", "free"])
@pytest.mark.parametrize(
    ("afterwards", "best"),
    [
        (["undo"] * 40, (16, 10_000)),
        (["undo"] * 40 + WON["moves"][20:60], (16, 10_000)),
        (["undo"] * 40 + WON["moves"][20:90] + ["undo"] * 90, (19, 20_000)),
    ],
    ids=["undone", "reached again", "beaten and undone"],
)
def test_a_ghost_reaches_its_games_best_at_its_games_time(ada, clock, undo, afterwards, best):
    practice = ada.start(seats=1, undo="free", seed=WON["seed"])
    for moves in WON["moves"][:60], afterwards:
        clock.advance(seconds=10)
        play(Race.objects.get(code=practice), User.objects.get(), moves)
    assert rows(ok(ada.do("resign", practice)), "best", "best_ms") == [("ada", *best)]

    code = ada.start(ghosts=practice, seats=1, undo=undo)

    assert ghost(ok(ada.do("resign", code)), "best", "best_ms") == best
    record = Record.parse(ada.get(f"races/{code}/record/").content)
    assert max((end.best, end.best_ms) for end in record.verify()) == best


def test_ghosts_need_a_finished_race_and_keep_its_deal(ada, recorded):
    assert refusal(ada.post("races/", ghosts=ada.start())) == (409, "not_finished")
    for settings in [
        {"ghosts": "none"},
        {"seed": 1},
        {"variant": "forty-thieves"},
        {"rated": True},
        {"together": True},
    ]:
        response = ada.post("races/", **{"ghosts": recorded, **settings})
        assert list(response.json()["fields"]) == list(settings)
    assert refusal(ada.change(ada.host(ghosts=recorded), seed=None)) == (400, "invalid")


def test_the_lowest_ghosts_are_left_out_if_there_are_too_many_moves(ada, bob, monkeypatch):
    code = ada.start(bob, seed=WON["seed"])
    for person, count in [(ada, 10), (bob, 60)]:
        person.play(code, WON["moves"][:count])
        person.do("resign", code)
    monkeypatch.setattr(ghosts, "MOST_MOVES", 69)
    monkeypatch.setattr(finished, "MAX_REPLAY_MOVES", 69)

    assert rows(ada.race(ada.host(ghosts=code)), "name") == [("ada", "Ada"), ("ghost~1", "bob")]
    assert refusal(ada.get(f"races/{code}/replay/")) == (403, "not_allowed")


@pytest.mark.parametrize("change", [{"undo": "free"}, {"seed": "x", "winnable": True}])
def test_what_the_ghosts_fix_is_refused_for_that_reason_before_any_other(recorded, bob, change):
    fields = bob.change(bob.host(ghosts=recorded), **change).json()["fields"]

    assert list(fields.values()) == [["The ghosts were recorded with this."]]


def test_a_race_whose_ghosts_were_removed_is_not_tagged_as_against_ghosts(recorded, bob):
    code = bob.host(ghosts=recorded, countdown=0)
    ok(bob.do("remove", code, player="ghost~1"))
    for action in ("start", "resign"):
        ok(bob.do(action, code))

    [game] = bob.client.get("/players/bob/").context["history"]
    assert game["has_ghosts"] is False


def test_ghosts_are_played_out_a_slice_at_a_time(bob, recorded, monkeypatch):
    monkeypatch.setattr(scripts, "SLICE", 25)
    code = bob.start(ghosts=recorded, seats=1)
    made = Game.objects.filter(seats__kind="ghost").values_list("seq", "race__status")

    end_game(code, User.objects.get(username="bob"))

    assert made.get() == (25, "running")
    assert (advance(code), made.get()) == (True, (50, "running"))
    assert (advance(code), made.get()) == (False, (60, "finished"))


def test_a_stop_is_stored_though_too_many_races_are_being_played_out(bob, recorded, monkeypatch):
    monkeypatch.setattr(scripts, "SLICE", 5)
    code = bob.start(ghosts=recorded, seats=1)

    with monkeypatch.context() as crowd:
        crowd.setattr(PLAY_OUTS, "places", 0)
        assert refusal(bob.do("resign", code)) == (429, "rate_limited")
        assert Game.objects.get(seats__player="bob").status == "resigned"

    assert ghost(ok(bob.do("resign", code)), "seq", "status") == (60, "resigned")


@pytest.mark.parametrize("undo", ["safe", "free"])
def test_a_ghost_starts_over_as_its_player_did_and_keeps_their_target(ada, bob, clock, undo):
    sprint = ada.start(seats=1, undo=undo, seed=WON["seed"], target=3, restarts=True)
    for moves in [*moves_to(2), "restart"], moves_to(3):
        clock.advance(seconds=10)
        ada.play(sprint, moves)
    for change in [{"target": 20}, {"restarts": False}]:
        assert list(bob.post("races/", ghosts=sprint, **change).json()["fields"]) == list(change)
    code = bob.start(ghosts=sprint)

    for expected in [("playing", 0, 2, 1), ("won", 3, 3, 1)]:
        clock.advance(seconds=10)
        assert ghost(bob.race(code), "status", "score", "best", "restarts") == expected
