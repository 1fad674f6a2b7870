from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, connections

from accounts.models import User
from games.features.user_data.actions import delete_account
from games.models import Race
from games.races.reading import load_race
from games.races.rematches import rematch
from tests.people import PASSWORD, Person, boards_along, emblem_of, ok, refusal, rows
from tests.races.helpers import resign_all
from tests.vectors import vector

WON = vector("won")


def test_a_rematch_keeps_the_settings_and_deals_anew(ada, bob):
    code = ada.start(bob, seed="friday", variant="forty-thieves", seats=3)
    assert refusal(bob.do("rematch", code)) == (409, "not_finished")
    resign_all(code, ada, bob)

    again = ok(bob.do("rematch", code))

    assert (again["variant"], again["seats"], again["seed_chosen"]) == ("forty-thieves", 3, False)
    assert again["commitment"] != ada.race(code)["commitment"]
    assert (again["host"], ada.race(code)["rematch"]) == ("bob", again["code"])
    assert rows(ok(ada.do("rematch", code))) == [("bob",), ("ada",)]


def test_a_rematch_that_has_started_is_returned_without_a_seat(ada, bob):
    code = resign_all(ada.start(bob), ada, bob)
    again = ok(ada.do("rematch", code))["code"]
    ada.do("start", again)

    race = ok(bob.do("rematch", code))

    assert (race["code"], rows(race)) == (again, [("ada",)])


def test_a_stranger_who_asks_first_shuts_no_player_out_of_the_rematch(ada, bob, cy):
    code = resign_all(ada.start(bob, seats=2), ada, bob)
    assert ok(cy.do("rematch", code))["host"] == "cy"

    assert rows(ok(ada.do("rematch", code))) == [("cy",), ("ada",)]
    again = ok(bob.do("rematch", code))

    assert (again["host"], rows(again)) == ("ada", [("ada",), ("bob",)])
    assert refusal(cy.do("rematch", code)) == (409, "race_full")


def test_only_its_player_may_rematch_a_solo_game(ada, bob):
    code = resign_all(ada.start(seats=1), ada)

    assert refusal(bob.do("rematch", code)) == (403, "not_seated")
    assert rows(ok(ada.do("rematch", code))) == [("ada",)]


def test_a_rematch_that_everyone_left_is_passed_over(ada, bob):
    code = resign_all(ada.start(bob), ada, bob)
    ada.do("leave", ok(ada.do("rematch", code))["code"])

    first, second = ok(bob.do("rematch", code)), ok(ada.do("rematch", code))

    assert (second["code"], second["status"]) == (first["code"], "lobby")
    assert rows(second) == [("bob",), ("ada",)]


@pytest.mark.django_db(transaction=True)
def test_any_number_of_rematch_clicks_at_once_give_one_race():
    people = [Person.guest(f"Guest {n}") for n in range(8)]
    code = resign_all(people[0].start(*people[1:]), *people)

    def click(person):
        try:
            return ok(person.do("rematch", code))["code"]
        finally:
            connections.close_all()

    with ThreadPoolExecutor(8) as threads:
        [again] = set(threads.map(click, people))

    assert (Race.objects.count(), len(people[0].race(again)["standings"])) == (2, 8)


@pytest.mark.parametrize(("seats", "seated"), [(3, [("ada",), ("cy",)]), (2, [("ada",)])])
def test_a_latecomer_is_seated_in_the_rematch_if_that_leaves_room(ada, bob, cy, seats, seated):
    code = ada.start(bob, seats=seats)
    assert ok(cy.do("queue", code, queued=True))["queue"] == [
        {"player": "cy", "name": "cy", **emblem_of(cy)}
    ]
    assert refusal(bob.do("queue", code, queued=True)) == (403, "not_allowed")
    resign_all(code, ada, bob)

    assert rows(ok(ada.do("rematch", code))) == seated
    assert ok(bob.do("rematch", code))["queue"] == ada.race(code)["queue"] == []


def test_points_run_over_the_whole_chain_and_follow_a_guest_who_signs_up(ada, bob):
    guest = Person.guest("Dee")
    first = ada.start(bob, guest, seed=WON["seed"])
    guest.play(first, WON["moves"][:60])
    resign_all(first, ada, bob, guest)
    second = ok(ada.do("rematch", first))["code"]
    guest.do("rematch", first)
    ok(guest.post("accounts/", username="Delia", password=PASSWORD))
    assert rows(ada.race(second), "kind") == [("ada", "member"), ("delia", "member")]
    ada.do("start", second)
    third = ok(ada.do("rematch", resign_all(second, ada, guest)))["code"]

    series = ok(bob.get(f"races/{first}/series/"))

    assert [race["code"] for race in series["races"]] == [first, second, third]
    assert rows(series, "place", "points", "by_race") == [
        ("delia", 1, 4, [3, 1, None]),
        ("ada", 2, 2, [1, 1, None]),
        ("bob", 3, 1, [1, None, None]),
    ]
    assert {row["kind"] for row in series["standings"]} == {"member"}
    assert rows(ada.race(first), "name")[0] == (guest.player, "Dee")
    assert guest.game(first)["seq"] == 60


def test_a_listed_rematch_does_not_lead_back_to_a_private_race(ada, visitor):
    again = ok(ada.do("rematch", resign_all(ada.start(), ada)))["code"]
    ada.change(again, listed=True)

    races = ok(visitor.get(f"races/{again}/series/"))["races"]

    assert [race["code"] for race in races] == [None, again]


def test_a_guest_who_signs_in_brings_their_seats_along(ada, bob, client):
    code = bob.host()
    client.post(f"/r/{code}/", {"name": "Someone"})

    client.post("/accounts/login/", {"username": "ADA", "password": PASSWORD})

    assert rows(bob.race(code), "name") == [("bob", "bob"), ("ada", "Ada")]


def test_a_replay_steps_through_every_board(ada, visitor, clock):
    code = ada.start(seed=WON["seed"])
    clock.advance(seconds=2)
    boards = [ada.play(code, moves)["board"] for moves in [[], *([m] for m in WON["moves"][:60])]]
    assert refusal(visitor.get(f"races/{code}/replay/")) == (409, "not_finished")

    replay = ok(visitor.get(f"races/{resign_all(code, ada)}/replay/"))

    steps = replay["games"]["ada"]
    assert boards_along(replay["board"], steps) == boards
    assert [(step["ms"], step["move"]) for step in steps] == [(2000, m) for m in WON["moves"][:60]]


def test_a_series_names_a_player_as_the_newest_lobby_does(ada):
    guest = Person.guest("Dee")
    first = resign_all(ada.start(guest), ada, guest)
    ok(guest.post("accounts/", username="Delia", password=PASSWORD))
    second = ok(guest.do("rematch", first))["code"]

    series = ok(ada.get(f"races/{second}/series/"))

    assert rows(series, "name") == [("ada", "Ada"), ("delia", "Delia")]


def test_after_a_cancelled_rematch_the_last_races_players_still_come_first(ada, bob, cy):
    code = resign_all(ada.start(bob, seats=2), ada, bob)
    cy.do("leave", ok(cy.do("rematch", code))["code"])
    assert ok(cy.do("rematch", code))["host"] == "cy"

    ok(ada.do("rematch", code))
    again = ok(bob.do("rematch", code))

    assert (again["host"], rows(again)) == ("ada", [("ada",), ("bob",)])


def test_a_cancelled_rematch_of_a_game_for_one_is_only_its_players_to_take_up(ada, bob):
    code = resign_all(ada.start(seats=1), ada)
    cancelled = ok(ada.do("leave", ok(ada.do("rematch", code))["code"]))["code"]

    assert refusal(bob.do("rematch", cancelled)) == (403, "not_seated")
    assert rows(ok(ada.do("rematch", cancelled))) == [("ada",)]


@pytest.fixture
def without_cy(ada, bob, cy):
    """A rematch that Cy has not come to."""
    code = resign_all(ada.start(bob, cy), ada, bob, cy)
    ok(ada.do("rematch", code))
    return ok(bob.do("rematch", code))["code"]


def awaited(race):
    return [person["player"] for person in race["awaited"]]


@pytest.mark.parametrize("way", ["remove", "leave"])
def test_freeing_the_last_unready_seat_does_not_start_without_someone_awaited(
    ada, bob, without_cy, way
):
    ok(ada.do("bots", without_cy, level="easy"))
    ok(ada.do("ready", without_cy, ready=True))

    race = ok((ada if way == "remove" else bob).do(way, without_cy, player="bob"))

    assert (race["status"], awaited(race)) == ("lobby", ["cy"])


def test_pressing_ready_does_start_without_them(ada, bob, without_cy):
    ok(ada.do("ready", without_cy, ready=True))
    assert ok(bob.do("ready", without_cy, ready=True))["status"] == "running"


def test_someone_who_came_and_left_or_is_deleted_is_awaited_no_more(ada, bob, without_cy):
    assert awaited(ok(bob.do("leave", without_cy))) == ["cy"]

    delete_account(User.objects.get(username="cy"))

    assert awaited(ada.race(without_cy)) == []


def test_whoever_gets_ready_while_waiting_is_seated_and_ready_in_the_rematch(ada, bob, cy):
    code = ada.start(bob, cy, target=20, restarts=True, idle_limit=60)
    ok(bob.do("resign", code))
    ok(bob.do("queue", code, queued=True))
    for person in (ada, cy):
        ok(person.do("resign", code))

    race = ok(ada.do("rematch", code))

    assert rows(race, "ready") == [("ada", False), ("bob", True)]
    assert [race[name] for name in ("target", "restarts", "idle_limit")] == [20, True, 60]


def test_a_player_who_was_ready_takes_over_from_a_spectator_who_pressed_first(ada, bob, cy):
    code = ada.start(bob, seats=2)
    ok(bob.do("resign", code))
    ok(bob.do("queue", code, queued=True))
    ok(ada.do("resign", code))

    following = ok(cy.do("rematch", code))

    assert following["host"] == "bob"
    kept_out = cy.do("remove", following["code"], player="bob", keep_out=True)
    assert refusal(kept_out) == (403, "not_host")


@pytest.mark.parametrize(
    ("settings", "winnable"),
    [({"target": 20, "restarts": True}, True), ({"restarts": True}, True), ({}, False)],
    ids=["sprint", "full game", "by the book"],
)
def test_after_a_chosen_seed_the_rematch_has_the_deal_of_its_format(ada, settings, winnable):
    code = ada.start(seed="friday night", **settings)
    ok(ada.do("resign", code))

    assert ok(ada.do("rematch", code))["winnable"] is winnable


def test_what_is_written_on_the_last_results_reaches_a_racer_when_they_finish(site, ada, bob, cy):
    first = ada.start(bob, cy)
    for player in (ada, bob, cy):
        ok(player.do("resign", first))
    [second] = {ok(player.do("rematch", first))["code"] for player in (ada, bob)}
    ok(ada.do("start", second))
    socket = site.connect(ada, second)

    ok(cy.do("chat", first, text="Wait for me"))

    assert ok(ada.get(f"races/{second}/chat/"))["earlier_chat"] == []
    ok(ada.do("resign", second))
    [message] = socket.until(lambda view: view["earlier_chat"])["earlier_chat"]
    assert (message["text"], message["aside"]) == ("Wait for me", True)


def test_a_race_is_never_read_with_its_queue_gone_and_no_rematch_to_follow(ada, bob):
    code = resign_all(ada.start(bob), bob)
    ok(bob.do("queue", code, queued=True))
    resign_all(code, ada)
    waiting = [ada]

    def rematch_before_the_queue_is_read(execute, sql, *arguments):
        if 'FROM "games_latecomer"' in sql and waiting:
            rematch(code, waiting.pop().user)
        return execute(sql, *arguments)

    with connection.execute_wrapper(rematch_before_the_queue_is_read):
        state = load_race(code)

    assert (state.queue, state.race.rematch_id is not None) == ([], True)
