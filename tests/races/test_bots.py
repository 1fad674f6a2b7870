"""Bots' seats and pace. Here their lines are given by hand: tests/live runs the real solver."""

from itertools import count, pairwise

import pytest
from django.db import OperationalError, connection

from games.background import bots
from games.engine import Record
from games.races.bots import BOT_PROFILES
from tests.people import ok, refusal, rows
from tests.vectors import vector

WON = vector("won")


def against_a_bot(host, level="strong", **settings):
    code = host.host(seed=WON["seed"], countdown=0, **settings)
    ok(host.do("bots", code, level=level))
    ok(host.do("start", code))
    return code


def think_a_little(moves):
    """As the side process would, if `moves` were every bot's game. Returns the race's code."""
    if claimed := bots.claim_bots():
        lines = [moves[len(job.made) :][: job.more] for job in claimed[1]]
        bots.script_bots(*claimed, lines)
    return claimed and claimed[0]


def think_out(moves):
    while think_a_little(moves):
        pass


def bot_row(race):
    return next(row for row in race["standings"] if row["kind"] == "bot")


def test_the_host_seats_bots_which_are_marked_and_always_ready(ada, bob):
    code = ada.host(bob, seats=4)
    assert refusal(bob.do("bots", code, level="easy")) == (403, "not_host")
    assert refusal(ada.do("bots", code, level="godlike")) == (400, "invalid")

    ada.do("bots", code, level="Fair")
    ada.do("bots", code, level="fair")

    assert refusal(ada.do("bots", code, level="easy")) == (409, "race_full")
    assert rows(ok(ada.change(code, undo="off")), "name", "kind", "ready")[2:] == [
        ("bot~fair1", "Countess", "bot", True),
        ("bot~fair2", "Countess 2", "bot", True),
    ]
    bob.do("leave", code)
    assert ok(ada.do("leave", code))["status"] == "cancelled"


def test_each_of_the_nine_levels_has_its_name_and_its_rating_in_the_standings(ada):
    code = ada.host(seats=10)
    for level in BOT_PROFILES:
        race = ok(ada.do("bots", code, level=level))

    own, *seated = race["standings"]

    assert (own["level"], own["bot_rating"]) == (None, None)
    assert [(row["level"], row["name"]) for row in seated] == [
        *(("novice", "Jester"), ("casual", "Squire"), ("easy", "Knight")),
        *(("steady", "Baron"), ("fair", "Countess"), ("sharp", "Duke")),
        *(("strong", "Princess"), ("expert", "Regent"), ("master", "Empress")),
    ]
    assert [row["bot_rating"] for row in seated] == [bot.rating for bot in BOT_PROFILES.values()]


def test_a_bot_and_its_ghost_say_what_they_are_in_a_links_preview(ada, client):
    code = against_a_bot(ada, "sharp")
    think_out(WON["moves"])
    ok(ada.do("resign", code))
    again = ok(ada.post("races/", ghosts=code, seats=1, countdown=0))["code"]
    ok(ada.do("start", again))
    ok(ada.do("resign", again))

    assert "Duke (bot) brought all 104 cards home" in client.get(f"/r/{code}/").text
    assert "Can you beat Duke (bot) at" in client.get(f"/r/{code}/ghosts/").text
    assert "Duke (ghost of a bot) brought all 104 cards home" in client.get(f"/r/{again}/").text


@pytest.mark.parametrize("level", ["easy", "fair", "strong"])
def test_a_bot_plays_at_a_human_pace_and_at_once_when_nobody_is_left(ada, clock, level):
    code = against_a_bot(ada, level)
    think_out(WON["moves"])

    clock.advance(seconds=30)
    assert 30 * 0.2 < bot_row(ada.race(code))["seq"] < 30 * 3
    race = ok(ada.do("resign", code))

    assert (race["status"], bot_row(race)["status"]) == ("finished", "won")
    record = Record.parse(ada.get(f"races/{code}/record/").content)
    record.verify()
    times = [ms for ms, _ in record.games[1].moves]
    assert all(1000 / 3 < after - before < 1000 / 0.2 for before, after in pairwise(times))


def test_a_bot_gets_as_far_by_the_deadline_whether_or_not_anyone_looks(ada, clock):
    code = against_a_bot(ada, time_limit=60)
    think_out(WON["moves"])

    clock.advance(days=1)

    [_, game] = ok(ada.get(f"races/{code}/record/"))["games"]
    assert game["status"] == "timed_out"
    assert 58_000 < game["moves"][-1][0] < 60_000


def test_a_bots_win_does_not_shorten_the_race(ada, clock):
    code = against_a_bot(ada)
    ends_at = ada.race(code)["ends_at"]
    think_out(WON["moves"])

    clock.advance(seconds=600)

    race = ada.race(code)
    assert (bot_row(race)["status"], race["status"], race["ends_at"]) == ("won", "running", ends_at)


def test_a_claim_that_meets_a_lock_halfway_leaves_the_bot_free(ada):
    code, writes = against_a_bot(ada), count(1)

    def lock_the_second_write(execute, sql, *rest):
        if sql.startswith("UPDATE") and next(writes) == 2:
            raise OperationalError("database is locked")
        return execute(sql, *rest)

    with connection.execute_wrapper(lock_the_second_write), pytest.raises(OperationalError):
        bots.claim_bots()

    assert think_a_little(["draw"]) == code


def test_a_race_waits_for_a_bot_that_a_dead_worker_was_thinking_for(ada, clock):
    code = against_a_bot(ada)
    assert bots.claim_bots()
    assert bots.claim_bots() is None
    assert ok(ada.do("resign", code))["status"] == "running"

    clock.advance(seconds=21)
    think_out(["draw"])

    race = ada.race(code)
    assert (race["status"], bot_row(race)["status"], bot_row(race)["seq"]) == (
        "finished",
        "resigned",
        1,
    )
    assert rows(ok(ada.do("rematch", code))) == [("ada",), ("bot~strong1",)]


def test_every_race_gets_its_bots_first_moves_before_any_gets_more(ada, bob, cy, clock):
    codes = [against_a_bot(host) for host in (ada, bob, cy)]

    assert [think_a_little(WON["moves"]) for _ in codes] == codes

    clock.advance(seconds=60)
    race = ada.race(codes[0])
    assert (bot_row(race)["status"], bot_row(race)["seq"]) == ("playing", bots.FIRST_MOVES)


def test_a_race_full_of_bots_is_thought_out_a_few_at_a_time(ada, clock):
    code = ada.host(seed=WON["seed"], countdown=0, seats=11)
    for _ in range(10):
        ok(ada.do("bots", code, level="master"))
    ok(ada.do("start", code))

    claims = [bots.claim_bots() for _ in range(3)]

    assert [claim and len(claim[1]) for claim in claims] == [8, 2, None]


def test_a_bot_that_was_thought_out_late_keeps_its_times(ada, clock):
    code = against_a_bot(ada)
    think_a_little(WON["moves"])
    clock.advance(seconds=60)
    assert ok(ada.do("resign", code))["status"] == "running"

    think_out(WON["moves"])

    [_, game] = ok(ada.get(f"races/{code}/record/"))["games"]
    assert [move for _, move in game["moves"]] == WON["moves"]
    assert max(after - before for (before, _), (after, _) in pairwise(game["moves"])) < 2000
