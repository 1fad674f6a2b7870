"""What organisers do at the desk: letting in, holding, ending a round and speaking to all."""

import pytest
from django.test import Client

from games.features.events import actions
from tests.features.events.club import Club, later
from tests.people import Person, ok, refusal, rows, store_moves
from tests.vectors import moves_to


def players(people):
    return [person["player"] for person in people]


def test_a_co_organiser_may_do_all_but_cancel_and_change_the_list(ada, bob, cy):
    club = Club(ada, cy, organisers=[" BOB ", "ada"], teams=["Red"], approval=True)

    ok(club.do("let-in", bob, player="cy"))
    ok(club.do("team", bob, player="cy", team="red"))
    ok(club.change(bob, name="Late night", organisers=["Bob"]))
    for action in ("let-all-in", "hold", "start", "end-round"):
        ok(club.do(action, bob))
    ok(club.do("message", bob, text="Hello"))
    ok(club.do("remove", bob, player="cy", keep_out=True))

    tries = [club.do("cancel", bob), club.change(bob, name="Mine", organisers=["bob", "cy"])]
    assert set(map(refusal, tries)) == {(403, "not_host")}
    assert club.read("name", "organisers", "status") == ("Late night", ["bob"], "running")
    assert refusal(club.do("remove", bob, player="bob", keep_out=True)) == (403, "not_allowed")


def test_someone_taken_off_the_list_has_no_powers_and_no_call_to_the_desk(ada, bob, cy):
    club = Club(ada, cy, organisers=["bob"], approval=True)
    assert len(ok(bob.get("me/inbox/"))["results"]) == 1

    ok(club.change(organisers=[]))

    tries = [club.do(action, bob) for action in ("let-all-in", "hold", "start", "end-round")]
    tries += [club.do("message", bob, text="!"), club.do("team", bob, player="cy", team=None)]
    assert set(map(refusal, tries)) == {(403, "not_host")}
    assert [len(ok(one.get("me/inbox/"))["results"]) for one in (ada, bob)] == [1, 0]


def test_a_co_organiser_steps_down_and_stays_entered(ada, bob, cy, hal):
    club = Club(ada, bob, cy, organisers=["bob", "hal"], approval=True)
    assert refusal(club.do("step-down", ada)) == (403, "not_allowed")
    assert refusal(club.do("step-down", cy)) == (403, "not_host")

    event = ok(club.do("step-down", bob))

    assert (event["organisers"], players(event["entrants"])) == (["hal"], ["bob"])
    assert refusal(club.do("let-all-in", bob)) == (403, "not_host")
    assert [len(ok(one.get("me/inbox/"))["results"]) for one in (ada, bob, hal)] == [1, 0, 1]


def test_only_members_who_have_not_blocked_the_owner_are_made_organisers(ada, bob, cy, hal):
    club = Club(ada, organisers=["cy"])
    for member in (bob, cy):
        member.user.blocks.create(blocked=ada.user)

    for name in ("bob", "nobody", Person.guest("Gil").player):
        made = ada.post("events/", name="Other", organisers=[name])
        for answer in (made, club.change(organisers=[name])):
            assert name in answer.json()["fields"]["organisers"][0]
    assert ok(club.change(organisers=["cy", "hal"]))["organisers"] == ["cy", "hal"]


def test_a_new_organiser_no_longer_waits_and_is_not_kept_out(ada, bob, cy):
    club = Club(ada, bob, cy, approval=True)
    ok(club.do("remove", player="cy", keep_out=True))

    event = ok(club.change(organisers=["bob", "cy"]))

    assert (players(event["entrants"]), event["waiting"], event["kept_out"]) == (["bob"], [], [])


def test_all_are_let_in_as_they_came_until_it_is_full(ada, bob, cy, hal, monkeypatch):
    monkeypatch.setattr(actions, "MOST_ENTRANTS", 3)
    club = Club(ada, ada, cy, bob, hal, approval=True)
    assert players(club.read("entrants")) == ["ada"]

    event = ok(club.do("let-all-in"))

    assert (players(event["entrants"]), players(event["waiting"])) == (
        ["ada", "cy", "bob"],
        ["hal"],
    )
    assert refusal(club.do("let-all-in")) == (409, "race_full")


def test_turning_approval_off_lets_in_those_who_wait_and_starts_their_round(ada, bob):
    club = Club(ada, bob, approval=True)
    assert club.start() is None

    ok(club.change(approval=False))

    assert (club.read("waiting"), club.seated()) == ([], ["bob"])


def test_with_approval_neither_a_word_nor_a_past_round_is_a_way_in(ada, bob, cy, hal):
    club = Club(ada, bob, hal)
    ok(club.do("chat", cy, text="Hello"))
    club.start()
    club.play({bob: 1, hal: 1})
    ok(club.change(approval=True))
    ok(club.do("remove", player="bob"))

    for person in (bob, cy, hal):
        ok(club.do("join", person))

    assert list(map(players, club.read("entrants", "waiting"))) == [["hal"], ["bob", "cy"]]


def test_a_late_answer_to_someone_who_waited_does_not_undo_the_first(ada, bob, cy):
    club = Club(ada, bob, cy, approval=True)
    ok(club.do("let-in", player="bob", if_waiting=True))
    ok(club.do("remove", player="cy", keep_out=True, if_waiting=True))

    tries = [club.do("remove", player="bob", if_waiting=True)]
    tries += [club.do("let-in", player="cy", if_waiting=True)]

    assert set(map(refusal, tries)) == {(409, "out_of_step")}
    assert list(map(players, club.read("entrants", "kept_out"))) == [["bob"], ["cy"]]


@pytest.mark.parametrize(("seconds", "starts"), [(20, "12:01:00"), (300, "12:06:00")])
def test_a_round_that_is_let_go_keeps_its_time_or_gets_a_whole_pause(ada, clock, seconds, starts):
    club = Club(ada, ada)
    club.start()
    ok(club.do("hold"))
    club.play({ada: 1})
    clock.advance(seconds=seconds)
    assert club.read("round", "held", "next_round_at") == (1, True, None)

    assert ok(club.do("hold", held=False))["next_round_at"] == f"2027-03-10T{starts}.000Z"
    clock.advance(seconds=60)
    club.come(ada)
    assert club.read("round", "held") == (2, False)


def test_the_first_round_can_be_held_past_its_hour(ada, clock):
    club = Club(ada, ada, starts_at=later(minutes=1))
    ok(club.do("hold"))
    clock.advance(minutes=5)

    assert club.read("status", "race") == ("scheduled", None)
    club.start()
    assert club.read("round", "held") == (1, False)


def test_without_a_pause_each_round_waits_for_an_organiser(ada, clock):
    club = Club(ada, ada, pause=None)
    for number in (1, 2):
        club.start()
        club.play({ada: 1})
        clock.advance(minutes=11)
        assert refusal(club.do("hold", held=False)) == (403, "not_allowed")
        assert club.read("round", "held", "next_round_at") == (number, True, None)


@pytest.mark.parametrize(("repeat", "status"), [("none", "finished"), ("weekly", "scheduled")])
def test_a_forgotten_hold_ends_the_evening_after_twelve_hours(ada, clock, repeat, status):
    club = Club(ada, ada, pause=None, repeat=repeat)
    club.start()
    club.play({ada: 1})

    clock.advance(hours=11, minutes=59)
    assert club.read("status") == "running"
    clock.advance(minutes=1)
    assert club.read("status", "held", "round") == (status, False, 1)
    assert club.table() == [(1, "Ada", 1, [1])]


def test_a_round_that_is_ended_counts_as_it_stands(ada, bob, clock):
    club = Club(ada, ada, bob)
    code = club.start()
    for person, best in ((ada, 1), (bob, 2)):
        store_moves(code, person.user, moves_to(best), first=1)
    clock.advance(seconds=30)

    event = ok(club.do("end-round"))

    assert (event["race_status"], event["next_round_at"]) == (
        "finished",
        "2027-03-10T12:01:30.000Z",
    )
    assert rows(ada.race(code), "status") == [("bob", "timed_out"), ("ada", "timed_out")]
    assert refusal(club.do("end-round")) == (403, "not_allowed")
    assert club.table() == [(1, "bob", 2, [2]), (2, "Ada", 1, [1])]


def test_a_round_that_is_ended_in_its_countdown_earns_nothing(ada, bob):
    club = Club(ada, ada, bob, race_settings={"countdown": 10})
    club.start()

    event = ok(club.do("end-round"))

    assert (event["race_status"], event["status"], club.table()) == ("cancelled", "running", [])
    assert ok(club.do("start"))["round"] == 2


def test_a_press_that_was_meant_for_an_earlier_round_does_nothing(ada):
    club = Club(ada, ada)
    ok(club.do("start", round=1))
    ok(club.do("end-round", round=1))
    tries = [club.do("start", round=1)]
    ok(club.do("start", round=2))
    tries += [club.do("end-round", round=1), club.do("hold", round=2)]

    assert set(map(refusal, tries)) == {(409, "out_of_step")}
    assert club.read("round", "race_status", "held") == (2, "running", False)
    assert refusal(club.do("end-round", round="2")) == (400, "invalid")


def test_a_message_stays_up_until_the_next_or_until_it_is_taken_down(ada, bob):
    club = Club(ada, bob)
    ok(club.do("message", text="Phones out"))
    ok(club.do("message", text="  <b>Pizza</b>\nat 8 "))

    for text in ("", " ", "x" * 1000, "a\x1bb", 7):
        assert refusal(club.do("message", text=text)) == (400, "invalid")
    assert club.read("message")["text"] == "<b>Pizza</b> at 8"
    assert ok(club.do("message", text=None))["message"] is None
    chat = ok(bob.get(f"events/{club.code}/chat/"))["chat"]
    assert [one["text"] for one in chat] == ["Phones out", "<b>Pizza</b> at 8"]


def test_a_message_for_an_evening_that_never_began_is_gone_by_the_next(ada, clock):
    club = Club(ada, repeat="weekly", starts_at=later(minutes=1))
    ok(club.do("hold"))
    ok(club.do("message", text="We start ten minutes late"))

    clock.advance(hours=13)

    assert club.read("starts_at", "message") == ("2027-03-17T12:01:00.000Z", None)


@pytest.mark.parametrize("nothing", ["", "--boundary--\r\n"])
def test_joining_and_starting_take_no_body_or_an_empty_form(ada, bob, nothing):
    club = Club(ada)

    assert refusal(bob.send(f"events/{club.code}/join/", "team=Red")) == (400, "invalid")
    ok(bob.send(f"events/{club.code}/join/", nothing))
    ok(ada.send(f"events/{club.code}/start/", nothing))

    assert club.seated() == ["bob"]


def test_a_browser_joins_though_the_csrf_check_has_read_its_body(ada, bob):
    club, token = Club(ada, teams=["Red"]), "t" * 32
    browser = Client(enforce_csrf_checks=True, headers={"X-CSRFToken": token})
    browser.force_login(bob.user)
    browser.cookies["csrftoken"] = token

    event = ok(
        browser.post(f"/api/v1/events/{club.code}/join/", {"team": "Red"}, "application/json")
    )

    assert [(row["player"], row["team"]) for row in event["entrants"]] == [("bob", "Red")]
