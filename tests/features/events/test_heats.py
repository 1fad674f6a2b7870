"""Rounds of more than 64."""

import pytest

from accounts.models import User
from games.features.invitations.feeds import read_inboxes
from games.features.moderation.actions import cancel_race
from games.models import Race
from games.races.heats import heats_for
from games.races.locking import advance, next_deadlines
from tests.deals import offer_deal
from tests.features.events.hall import Hall
from tests.people import ok, refusal
from tests.vectors import vector


def of_heats(hall, *fields):
    races = [hall.owner.race(code) for code in hall.read("races")]
    return [tuple(race[field] for field in fields) for race in races]


def said(answer):
    return [message["text"] for message in ok(answer)["chat"]]


@pytest.mark.parametrize(("players", "heats"), [(1, 1), (64, 1), (65, 2), (129, 3), (1000, 16)])
def test_a_round_has_as_few_heats_as_will_seat_it(players, heats):
    assert heats_for(players) == heats


def test_heats_are_even_and_have_one_deal_and_one_start(ada, visitor, clock):
    hall = Hall(ada, 131, rules={"countdown": 5, "listed": True})
    hall.start()

    assert [len(rows) for [rows] in of_heats(hall, "standings")] == [44, 44, 43]
    [shared] = set(of_heats(hall, "starts_at", "ends_at", "commitment", "round", "heats"))
    assert (shared[0], shared[3:]) == ("2027-03-10T12:00:10.000Z", (1, 3))
    assert Race.objects.values("deal").distinct().count() == 1
    assert [race["code"] for race in ok(visitor.get("races/"))["results"]] == [hall.read("race")]
    [(_, inbox)] = read_inboxes([str(hall.users[4].pk)]).values()
    assert inbox["call"]["path"] == f"/r/{hall.read('races')[1]}/"


def test_heats_that_wait_for_a_winnable_deal_get_the_same_one_at_once(ada, clock):
    hall = Hall(ada, 65, rules={"winnable": True})
    hall.start()
    assert of_heats(hall, "status", "starts_at") == [("countdown", None)] * 2

    clock.advance(seconds=3)
    offer_deal()

    assert of_heats(hall, "status", "starts_at") == [("running", "2027-03-10T12:00:03.000Z")] * 2
    assert Race.objects.values("deal").distinct().count() == 1


def test_a_finished_heat_shows_nobody_a_card_until_the_last_has_ended(ada, visitor, clock):
    hall = Hall(ada, 65, rules={"watch": "open", "time_limit": 60})
    hall.start()
    clock.advance(seconds=10)
    hall.reach({0: (2, 1000), 1: (1, 1000)})
    code = hall.finish_heat_of(0)

    for reader in (visitor, ada, hall.person(0), hall.person(1)):
        for heat in hall.read("races"):
            page = reader.client.get(f"/r/{heat}/").context["snapshot"]
            assert (page["sealed"], page["boards"], page["race"]["seed"]) == (True, {}, None)
        for path in ("record", "replay", "review"):
            assert refusal(reader.get(f"races/{code}/{path}/", player="p0")) == (403, "sealed")
        if reader is not visitor:
            assert refusal(reader.post("races/", ghosts=code)) == (403, "sealed")
    assert hall.read("race_status", "standings") == ("running", [])

    clock.advance(seconds=50)

    assert hall.read("race_status") == "finished"
    assert ok(visitor.get(f"races/{code}/record/"))["seed"] == vector("won")["seed"]


@pytest.mark.parametrize(("query", "kind"), [("", "snapshot"), ("?start=changes", "changes")])
def test_a_heats_socket_gets_its_start_as_a_new_socket_would(site, ada, clock, query, kind):
    hall = Hall(ada, 65, rules={"countdown": 10})
    hall.start()
    person, code = hall.person(2), hall.race_of(2)
    waiting = site.follow(person, f"races/{code}/{query}")
    waiting.send({"type": "look", "players": []})
    assert waiting.answer()["type"] == "changes"
    assert waiting.view["game"] is None

    clock.advance(seconds=15)
    started = waiting.until_status("running")

    assert (waiting.frames[-1]["type"], started["game"]["seq"]) == (kind, 0)
    assert started | {"away": []} == site.connect(person, code).view | {"away": []}


def test_the_clock_starts_a_rounds_heats_together_and_ends_them_singly(ada, clock):
    hall = Hall(ada, 65, rules={"countdown": 10, "time_limit": 60})
    hall.start()
    heats = sorted(hall.read("races"))
    assert list(next_deadlines()) == [tuple(heats)]

    clock.advance(seconds=15)
    advance(*heats)

    assert set(Race.objects.values_list("status", flat=True)) == {"running"}
    assert sorted(next_deadlines()) == [(heat,) for heat in heats]


def test_a_socket_of_a_finished_heat_gets_its_boards_when_the_seal_is_lifted(site, ada, clock):
    hall = Hall(ada, 65)
    hall.start()
    clock.advance(seconds=10)
    socket = site.connect(hall.person(0), hall.finish_heat_of(0))
    assert socket.view["boards"] == {}

    ok(hall.do("end-round"))

    assert len(socket.until(lambda view: view["boards"])["boards"]) == 33


def test_a_heats_chat_is_its_own_until_the_round_is_over(ada, visitor, clock):
    hall = Hall(ada, 65)
    one, other, done = map(hall.person, range(3))  # the first and the last share a heat
    ok(hall.do("chat", text="Welcome"))
    clock.advance(seconds=1)
    hall.start()
    ok(done.do("resign", hall.race_of(2)))
    for person, text in [(one, "An ace!"), (other, "A king!"), (done, "A two"), (ada, "Hush")]:
        ok(hall.do("chat", person, text=text))

    def chat_of(reader):
        return said(reader.get(f"events/{hall.code}/chat/"))

    assert chat_of(one) == ["Welcome", "An ace!"]
    assert chat_of(other) == ["Welcome", "A king!"]
    assert chat_of(done) == ["Welcome", "An ace!", "A two", "Hush"]
    assert chat_of(visitor) == ["Welcome", "Hush"]
    heat = f"races/{hall.race_of(0)}/chat/"
    assert [said(reader.get(heat)) for reader in (one, done, other, visitor)] == [
        *(["An ace!"], ["An ace!", "A two"]),
        *([], []),
    ]
    assert refusal(other.post(heat, text="A king!")) == (403, "not_allowed")

    ok(hall.do("end-round"))
    assert chat_of(visitor) == ["Welcome", "An ace!", "A king!", "A two", "Hush"]


@pytest.mark.parametrize(
    ("size", "rules", "ends"),
    [
        (64, {}, ["12:01:10"]),
        (65, {}, ["12:05:00", "12:05:00"]),
        (65, {"grace": 20}, ["12:00:30", "12:00:30"]),
    ],
)
def test_a_win_cuts_no_heat_short_unless_asked_and_then_all_alike(ada, clock, size, rules, ends):
    hall = Hall(ada, size, rules={"target": 2, "time_limit": 300, **rules})
    hall.start()
    clock.advance(seconds=10)

    hall.reach({0: (2, 10_000)})

    assert [at[11:19] for [at] in of_heats(hall, "ends_at")] == ends


def test_another_heat_takes_no_move_after_the_cut_though_no_job_has_run_yet(ada, clock):
    hall = Hall(ada, 65, rules={"target": 2, "time_limit": 300, "grace": 0})
    hall.start()
    other, rival = hall.race_of(1), hall.person(1)
    clock.advance(seconds=10)
    hall.reach({0: (2, 10_000)})

    clock.advance(milliseconds=300)

    assert refusal(rival.do("moves", other, seq=1, move="draw")) == (409, "not_running")


def test_a_heat_of_programs_cuts_no_persons_time(ada, clock):
    hall = Hall(ada, 65, rules={"target": 2, "time_limit": 300, "grace": 20})
    User.objects.filter(pk__in=[user.pk for user in hall.users[::2]]).update(program=True)
    hall.start()
    clock.advance(seconds=10)

    hall.reach({0: (2, 10_000)})

    assert of_heats(hall, "ends_at") == [("2027-03-10T12:05:00.000Z",)] * 2


def test_a_cancelled_heat_earns_nothing_and_the_round_goes_on(ada, clock):
    hall = Hall(ada, 65, rounds=2, rules={"time_limit": 60})
    hall.start()
    clock.advance(seconds=10)
    hall.reach({0: (3, 1000), 1: (1, 1000), 3: (2, 1000)})

    cancel_race(hall.race_of(0))
    assert hall.read("race_status", "next_round_at") == ("running", None)
    clock.advance(seconds=50)

    assert hall.table() == [(1, "p3", 2, [2]), (2, "p1", 1, [1])]
    assert hall.read("next_round_at") == "2027-03-10T12:02:00.000Z"


def test_an_event_takes_a_thousand(ada, bob, cy):
    hall = Hall(ada, 999)

    assert ok(hall.do("join", bob))["counts"]["entrants"] == 1000
    assert refusal(hall.do("join", cy)) == (409, "race_full")
    ok(hall.do("join", bob))
