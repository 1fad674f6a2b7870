"""The heats of a round as one field, and what their sockets are sent while they run."""

import pytest
from django.db import transaction
from django.db.models import F

from games.features.events import scoring
from games.features.events.feeds import EventFeed
from games.features.moderation.actions import void_game
from games.live import race_room
from games.models import Game, Race
from tests.features.events.hall import Hall
from tests.people import ok, refusal


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(EventFeed, "pause", 0.05)
    monkeypatch.setattr(race_room, "HEAT_PAUSE", 0.01)
    monkeypatch.setattr(race_room, "HEAT_MOVES_EVERY", 0.01)


@pytest.fixture
def hall(ada, clock):
    """Even numbers are in the first heat and in Red, odd ones in the second and in Blue."""
    hall = Hall(ada, 66, teams=["Red", "Blue"], team_counts=2, rules={"target": 4})
    hall.start()
    clock.advance(seconds=5)
    return hall


def field_of(hall):
    return ok(hall.owner.get(f"events/{hall.code}/field/"))


def placed(field):
    return [(row["place"], row["player"], row["best"]) for row in field["standings"]]


def test_the_field_ranks_all_heats_together_by_cards_and_then_by_time(hall):
    hall.reach({0: (2, 1000), 1: (4, 4000), 2: (2, 3000), 3: (2, 1000)})

    field = field_of(hall)

    assert placed(field)[:5] == [
        (1, "p1", 4),
        (2, "p0", 2),
        (2, "p3", 2),
        (4, "p2", 2),
        (5, "p4", 0),
    ]
    assert (field["size"], field["playing"], field["target"]) == (66, 65, 4)
    assert field["spread"] == [62, 0, 3, 0, 1]
    assert [(team["name"], team["points"]) for team in field["teams"]] == [
        ("Blue", 66 + 64),
        ("Red", 64 + 63),
    ]


def test_a_voided_game_is_out_of_the_field(hall):
    hall.reach({0: (2, 1000), 1: (4, 4000)})
    ok(hall.do("end-round"))

    void_game(Game.objects.get(seats__player="p1"))

    field = field_of(hall)
    assert (field["size"], placed(field)[0]) == (65, (1, "p0", 2))


def test_in_the_countdown_everyone_waits(ada, clock):
    hall = Hall(ada, 65, rules={"countdown": 10})
    hall.start()

    field = field_of(hall)

    assert {(row["status"], row["best"]) for row in field["standings"]} == {("waiting", 0)}
    assert (field["size"], field["playing"]) == (65, 0)
    assert field["starts_at"] == ada.race(hall.race_of(1))["starts_at"]


def test_there_is_no_field_before_a_round_or_in_one_of_a_single_race(ada):
    hall = Hall(ada, 64)
    route = f"events/{hall.code}/field/"

    assert refusal(ada.get(route)) == (404, "not_found")
    hall.start()
    assert refusal(ada.get(route)) == (404, "not_found")


def test_a_socket_follows_the_field_by_moves_alone_to_the_end_of_the_round(site, hall):
    socket = site.follow(hall.person(40), f"events/{hall.code}/?lists=short")

    hall.reach({65: (2, 1000)})
    socket.until(lambda view: placed(view["field"])[0] == (1, "p65", 2))
    hall.reach({40: (3, 2000)})
    field = socket.until(lambda view: placed(view["field"])[0] == (1, "p40", 3))["field"]

    assert (field["size"], len(field["standings"])) == (66, 10)
    ok(hall.do("end-round"))
    view = socket.until(lambda view: view["race_status"] == "finished")
    assert (view["field"]["playing"], view["standings"][0]["player"]) == (0, "p40")


def test_a_new_socket_knows_at_once_that_a_game_in_a_later_heat_has_ended(site, hall, monkeypatch):
    monkeypatch.setattr(EventFeed, "pause", 0.3)
    route, player = f"events/{hall.code}/?lists=short", hall.person(1)
    site.follow(hall.owner, route)

    ok(player.do("resign", hall.race_of(1)))

    assert site.follow(player, route).view["entrants"][0]["playing"] is False


def looking(site, person, code):
    socket = site.connect(person, code)
    socket.send({"type": "look", "players": []})
    assert socket.answer()["type"] == "changes"
    socket.frames.clear()
    return socket


def kinds(socket):
    return {frame["type"] for frame in socket.frames} - {"presence"}


def test_a_win_in_a_heat_is_a_change_to_a_socket_that_looks_and_a_snapshot_to_others(site, hall):
    code = hall.race_of(0)
    winner, rival = (looking(site, hall.person(n), code) for n in (0, 2))
    plain = site.connect(hall.person(4), code)
    plain.frames.clear()

    hall.reach({0: (4, 4000)})

    for socket in (winner, rival, plain):
        socket.until(lambda view: view["rows"]["p0"]["status"] == "won")
    assert kinds(winner) == kinds(rival) == {"changes"}
    assert "snapshot" in kinds(plain)
    assert winner.view["rows"] == rival.view["rows"] == plain.view["rows"]
    assert (winner.view["game"]["status"], winner.view["boards"]) == ("won", {})
    ok(hall.do("end-round"))
    assert rival.until_status("finished")


def test_a_games_end_in_a_heat_reloads_only_that_game(site, hall, monkeypatch):
    monkeypatch.setattr(race_room, "NOTICE_ON_ITS_WAY", 3600)  # however late, it is not lost
    code, loads, load_race = hall.race_of(0), [], race_room.load_race
    socket = looking(site, hall.person(0), code)
    monkeypatch.setattr(race_room, "load_race", lambda key: loads.append(key) or load_race(key))

    for number in (2, 4):
        ok(hall.person(number).do("resign", code))
        socket.until(lambda view, key=f"p{number}": view["rows"][key]["status"] == "resigned")

    assert loads == []
    assert socket.view["rows"] == site.connect(hall.person(0), code).view["rows"]


def test_a_games_end_in_a_heat_hides_no_change_whose_notice_was_lost(site, hall):
    code = hall.race_of(0)
    socket = looking(site, hall.person(0), code)
    Game.objects.filter(seats__player="p4").update(status="voided")
    Race.objects.filter(code=code).update(version=F("version") + 1)

    ok(hall.person(2).do("resign", code))

    rows = socket.until(lambda view: view["rows"]["p2"]["status"] == "resigned")["rows"]
    assert rows["p4"]["status"] == "voided"


def test_a_desk_gets_only_the_rows_that_are_new_or_changed_until_one_goes(site, hall):
    desk = site.follow(hall.owner, f"events/{hall.code}/?lists=changes")

    def next_with(name):
        while name not in (frame := desk.receive()):
            pass
        return frame

    ok(hall.person(3).do("resign", hall.race_of(3)))
    frame = next_with("rows")
    assert [(row["player"], row["playing"]) for row in frame["rows"]["entrants"]] == [("p3", False)]
    assert "entrants" not in frame

    ok(hall.person(5).post(f"events/{hall.code}/leave/"))
    assert len(next_with("entrants")["entrants"]) == 65


def test_whoever_ends_their_game_in_a_heat_gets_the_chat_that_was_held_back(site, hall):
    code, early, late = hall.race_of(0), hall.person(0), hall.person(2)
    ok(early.do("resign", code))
    ok(early.do("chat", code, text="The ace is next"))
    ends, plays_on = (looking(site, person, code) for person in (late, hall.person(4)))

    ok(late.do("resign", code))

    for socket in (ends, plays_on):
        socket.until(lambda view: view["rows"]["p2"]["status"] == "resigned")
    assert [message["text"] for message in ends.view["chat"]] == ["The ace is next"]
    assert plays_on.view["chat"] == []


def test_a_heats_sockets_learn_that_the_seal_is_lifted_though_nothing_runs_after_the_commit(
    site, hall, monkeypatch
):
    """As when the worker that ends the round is killed, or finds the database locked."""
    socket = site.connect(hall.person(0), hall.finish_heat_of(0))
    assert (socket.view["race"]["status"], socket.view["boards"]) == ("finished", {})
    monkeypatch.setattr(transaction, "on_commit", lambda *args, **kwargs: None)

    hall.run_out_the_clock_of(1)

    assert len(socket.until(lambda view: view["boards"])["boards"]) == 33


def test_a_heat_that_was_locked_as_its_round_ended_learns_that_the_seal_is_lifted(
    site, hall, monkeypatch
):
    socket = site.connect(hall.person(0), hall.finish_heat_of(0))
    monkeypatch.setattr(scoring, "reload_round", lambda event: None)

    hall.run_out_the_clock_of(1)

    assert len(socket.until(lambda view: view["boards"])["boards"]) == 33


def test_a_win_in_the_final_is_a_change_to_watchers_and_shows_the_winner_the_boards(
    site, ada, clock
):
    hall = Hall(ada, 3, rounds=1, final=2, rules={"target": 4, "grace": None})
    hall.start()
    clock.advance(seconds=5)
    hall.reach({0: (4, 1000), 1: (4, 2000), 2: (4, 3000)})
    final = hall.start()
    clock.advance(seconds=5)
    winner, watcher = (looking(site, hall.person(n), final) for n in (0, 2))

    hall.reach({0: (4, 1000)})

    for socket in (winner, watcher):
        socket.until(lambda view: view["rows"]["p0"]["status"] == "won")
    assert kinds(watcher) == {"changes"}
    assert winner.frames[-1]["sees_boards"] is True
