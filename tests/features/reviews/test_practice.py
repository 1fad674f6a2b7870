import json

import pytest

from emperor_site.common import limits
from games.engine import Record
from games.models import Deal, Report
from tests.people import boards_along, ok, refusal, rows
from tests.reading import snapshot_in
from tests.vectors import moves_to, vector

WON = vector("won")


def finished(player, moves, **settings):
    code = player.start(seed=WON["seed"], **settings)
    if player.play(code, moves)["status"] == "playing":
        ok(player.do("resign", code))
    return code


def test_practice_begins_at_any_players_position_and_undo_leads_back_from_it(ada, bob):
    code = finished(ada, WON["moves"][:40], undo="off", target=30)
    replay = ok(bob.get(f"races/{code}/replay/"))
    boards = boards_along(replay["board"], replay["games"]["ada"])

    answer = bob.do("practice", code, player="ADA", seq=25)

    race = answer.json()
    assert (answer.status_code, race["status"], race["head_start"]) == (201, "running", 25)
    assert (race["seats"], race["target"], race["time_limit"]) == (1, 30, None)
    assert bob.game(race["code"])["board"] == boards[25]
    assert bob.play(race["code"], ["undo"])["board"] == boards[24]


def test_moves_that_were_undone_and_earlier_tries_are_left_out(ada):
    moves = ["draw", "draw", "restart", "draw", "undo", *WON["moves"][:3]]
    code = finished(ada, moves, restarts=True, undo="free", seats=1)

    starts = [ok(ada.do("practice", code, player="ada", seq=seq)) for seq in (0, 2, 3, 4, 8)]

    assert [race["head_start"] for race in starts] == [0, 2, 0, 1, 3]


@pytest.mark.parametrize("restarts", [True, False])
def test_starting_over_goes_back_to_the_position_being_practised(ada, restarts):
    source = finished(ada, WON["moves"][:-5], restarts=restarts)
    first = ok(ada.do("practice", source, player="ada", seq=len(WON["moves"]) - 10))["code"]
    position = ada.game(first)["board"]
    ada.play(first, [*WON["moves"][-10:-8], *["undo"] * 7])

    second = ok(ada.do("practice/again", first))

    assert (second["status"], second["head_start"]) == ("running", len(WON["moves"]) - 10)
    assert ada.game(second["code"])["board"] == position
    assert ada.race(first)["status"] == "finished"
    assert ada.game(ok(ada.do("practice/again", first))["code"])["board"] == position


def test_only_ones_own_practice_starts_over_and_a_refusal_loses_nothing(ada, bob, throttled):
    source = finished(ada, ["draw"])
    code = ok(ada.do("practice", source, player="ada", seq=1))["code"]

    assert refusal(ada.do("practice/again", source)) == (403, "not_allowed")
    assert refusal(bob.do("practice/again", code)) == (403, "not_seated")
    throttled(limits.NEW_RACES)
    limits.NEW_RACES.spend(ada.user.pk, limits.NEW_RACES.burst)
    assert refusal(ada.do("practice/again", code)) == (429, "rate_limited")
    assert ada.game(code)["status"] == "playing"


def test_a_win_from_practice_counts_for_nothing_and_its_record_holds(ada, bob):
    code = finished(ada, WON["moves"])
    practice = ok(bob.do("practice", code, player="ada", seq=len(WON["moves"]) - 1))["code"]

    bob.play(practice, WON["moves"][-1:])

    assert rows(bob.race(practice), "status", "records") == [("bob", "won", [])]
    profile = ok(bob.get("players/bob/"))
    assert (profile["games"], profile["wins"], profile["bests"]) == (0, 0, {})
    assert not Report.objects.filter(game__race__code=practice).exists()  # for its speed
    [end] = Record.parse(json.dumps(ok(bob.get(f"races/{practice}/record/"))).encode()).verify()
    assert end.best == 104


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ({"seq": -1}, (400, "invalid")),
        ({"seq": 10**30}, (400, "invalid")),
        ({"seq": "soon"}, (400, "invalid")),
        ({"seq": 1, "player": "nobody"}, (404, "not_found")),
        ({"seq": len(moves_to(2))}, (403, "not_allowed")),
    ],
)
def test_a_position_that_is_not_there_or_is_won_is_refused(ada, asked, expected):
    code = finished(ada, moves_to(2), target=2)
    assert refusal(ada.do("practice", code, **{"player": "ada"} | asked)) == expected
    assert Deal.objects.count() == 1


def test_a_head_start_has_a_limit(ada, monkeypatch):
    monkeypatch.setattr("games.features.reviews.actions.LONGEST_HEAD_START", 2)
    code = finished(ada, ["draw"] * 3)
    assert "at most 2 moves" in ada.do("practice", code, player="ada", seq=3).json()["message"]


def test_the_limit_of_a_head_start_is_written_with_a_separator(ada, monkeypatch):
    monkeypatch.setattr("games.features.reviews.actions.kept_moves", lambda moves: [0] * 1001)
    answer = ada.do("practice", finished(ada, ["draw"]), player="ada", seq=1)
    assert answer.json()["message"] == "Practice can begin at most 1,000 moves into a game."


@pytest.mark.usefixtures("known_deal")
def test_neither_a_running_race_nor_a_sealed_one_can_be_practised(ada, clock):
    Deal.objects.bulk_create([Deal.proven("emperor", WON["seed"], WON["moves"], "easy")])
    Deal.objects.update(pooled=True)
    code = ok(ada.post("daily/", variant="emperor"))["code"]
    clock.advance(seconds=3)
    ada.play(code, ["draw"])
    assert refusal(ada.do("practice", code, player="ada", seq=1)) == (409, "not_finished")
    ok(ada.do("resign", code))
    assert refusal(ada.do("practice", code, player="ada", seq=1)) == (403, "sealed")

    clock.advance(days=2)

    assert ok(ada.do("practice", code, player="ada", seq=1))["head_start"] == 1


def test_the_button_serves_a_visitor_and_says_why_it_cannot(client, ada):
    page = f"/r/{finished(ada, ['draw'])}/practice/"
    assert (
        "Must be from 0 to 1." in client.post(page, {"player": "ada", "seq": 2}, follow=True).text
    )

    snapshot = snapshot_in(client.post(page, {"player": "ada", "seq": 1}, follow=True))

    assert snapshot["game"]["board"]["stock"] == 63
