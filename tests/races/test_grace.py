"""How long the others have after the first win."""

import pytest

from games.models import Race
from tests.people import ok, refusal
from tests.vectors import moves_to

FORM = {"variant": "emperor", "undo": "safe", "watch": "masked", "seats": 8, "countdown": 5}
FORM |= {"time_limit": 900, "target": 104}

pytestmark = pytest.mark.usefixtures("known_deal")


@pytest.mark.parametrize(
    ("settings", "seconds"),
    [({}, 60), ({"grace": None}, 900), ({"grace": 45}, 45), ({"grace": 3600}, 900)],
)
def test_a_win_leaves_the_others_their_grace_within_the_clock(ada, bob, clock, settings, seconds):
    code = ada.start(bob, target=2, **settings)
    ada.play(code, moves_to(2))

    clock.advance(seconds=seconds - 1)
    assert ada.race(code)["status"] == "running"
    clock.advance(seconds=1)
    assert ada.race(code)["status"] == "finished"


def test_with_no_grace_the_first_win_ends_the_race(ada, bob):
    code = ada.start(bob, target=2, grace=0)
    ada.play(code, moves_to(2))
    assert [row["status"] for row in ada.race(code)["standings"]] == ["won", "timed_out"]


def test_a_bad_grace_is_refused(ada):
    for grace in (-1, 3601, "60", 1.5, True):
        answer = ada.post("races/", grace=grace)
        assert (refusal(answer), list(answer.json()["fields"])) == ((400, "invalid"), ["grace"])


@pytest.mark.parametrize(
    ("made", "changed", "grace"),
    [
        ({}, {}, 180),
        ({"grace": 60}, {}, 60),
        ({"grace": None}, {}, None),
        ({}, {"grace": 60}, 60),
        ({"grace": 60}, {"grace": "usual"}, 180),
    ],
)
def test_only_the_usual_grace_follows_a_change_of_format(ada, made, changed, grace):
    code = ada.host(target=24, **made)
    assert ok(ada.change(code, format="book", **changed))["grace"] == grace


@pytest.mark.parametrize(
    ("settings", "grace"), [({}, 180), ({"grace": None}, None), ({"grace": 0}, 0)]
)
def test_a_rematch_keeps_the_grace_as_it_was_chosen(ada, bob, settings, grace):
    code = ada.start(bob, target=2, **settings)
    for person in (ada, bob):
        ok(person.do("resign", code))

    rematch = ok(ada.do("rematch", code))["code"]

    assert ok(ada.change(rematch, target=104))["grace"] == grace


@pytest.mark.parametrize(
    ("sent", "seconds"),
    [({}, 180), ({"grace": ""}, 180), ({"grace": "none"}, None), ({"grace": 0}, 0)],
)
def test_the_form_sets_the_grace(member, sent, seconds):
    member.post("/new/", FORM | sent)
    assert Race.objects.get().seconds_after_a_win == seconds


def test_a_refused_form_that_left_the_grace_out_offers_the_usual(member):
    assert '<option value="" selected>The usual' in member.post("/new/", FORM | {"seats": 0}).text


@pytest.mark.parametrize("chosen", [None, 0, 60])
def test_a_host_goes_back_to_the_usual_grace(ada, bob, chosen):
    code = ada.host(bob, target=24, seats=3, grace=chosen)
    assert ada.race(code)["grace_chosen"]

    race = ok(ada.change(code, grace=" Usual "))

    assert (race["grace"], race["grace_chosen"]) == (60, False)
    ok(bob.do("ready", code, ready=True))
    assert [row["ready"] for row in ok(ada.change(code, grace="usual"))["standings"]][1]
    assert ok(ada.change(code, target=104))["grace"] == 180
