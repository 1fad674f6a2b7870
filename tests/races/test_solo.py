"""Play solo, and New deal."""

import pytest

from games.features.maintenance.actions import turn_on
from games.models import Race
from tests.deals import offer_deal
from tests.people import ok, refusal
from tests.reading import snapshot_in
from tests.results import WON, begin_daily, finish

CHOICES = {"variant": "forty-thieves", "undo": "free", "time_limit": 600, "target": 40}


def chosen(race, *names):
    return {name: race[name] for name in names}


def tap_play_solo(member):
    """The code of its game, which has the deal of the vector "won"."""
    code = member.post("/solo/", {"winnable": "on"}).url.split("/")[2]
    offer_deal()
    return code


def test_one_tap_gives_an_easy_winnable_deal_with_starting_over(member, ada):
    race = ada.race(tap_play_solo(member))

    assert chosen(race, "status", "deal_grade", "restarts", "undo", "time_limit") == {
        "status": "running",
        "deal_grade": "easy",
        "restarts": True,
        "undo": "safe",
        "time_limit": None,
    }


def test_the_form_begins_as_forgiving_and_can_say_no(member):
    form = member.get("/solo/").context["form"]
    assert [form[name].value() for name in ("winnable", "grade", "restarts")] == [
        True,
        "easy",
        True,
    ]

    sent = {"variant": "emperor", "winnable": "on", "grade": ""}
    race = snapshot_in(member.post("/solo/", sent, follow=True))["race"]

    assert chosen(race, "grade", "restarts") == {"grade": None, "restarts": False}


@pytest.mark.parametrize(
    ("first", "records"),
    [([], ["best", "fastest"]), (["draw", "restart"], [])],
)
def test_it_sets_records_unless_its_player_starts_over(member, ada, first, records):
    code = tap_play_solo(member)

    ada.play(code, [*first, *WON["moves"]])

    race = ada.race(code)
    assert (race["aided"], race["standings"][0]["records"]) == (False, records)


def test_a_new_deal_ends_the_game_and_has_the_same_choices(ada):
    old = ada.start(seats=1, countdown=0, **CHOICES)
    ada.play(old, ["draw"])

    new = ok(ada.do("new-deal", old))

    ended = ada.race(old)
    assert (ended["status"], ended["standings"][0]["status"]) == ("finished", "resigned")
    assert chosen(new, "status", *CHOICES) == {"status": "running", **CHOICES}
    assert new["commitment"] != ended["commitment"]


def test_a_game_that_a_new_deal_ends_keeps_its_record(member, ada):
    code = tap_play_solo(member)
    ada.play(code, WON["moves"][:60])

    new = ok(ada.do("new-deal", code))

    assert ada.race(code)["standings"][0]["records"] == ["best"]
    assert chosen(new, "grade", "restarts") == {"grade": "easy", "restarts": True}


def test_untouched_games_are_left_neither_unfinished_nor_among_the_results(ada):
    code = ada.start(seats=1, seed="sample 6")
    ada.play(code, ada.game(code)["offers"]["autoplay"])

    for _ in range(3):
        code = ok(ada.do("new-deal", code))["code"]

    assert [seat.race.code for seat in ada.user.seats.filter(race__finished_at=None)] == [code]
    assert not ada.user.seats.results().exists()


def test_after_a_chosen_seed_the_new_deal_is_a_secret_easy_one(ada):
    code = finish((ada, 5), seats=1, seed=WON["seed"], restarts=True)

    new = ok(ada.do("new-deal", code))

    assert (new["seed_chosen"], new["winnable"], new["grade"]) == (False, True, "easy")


def test_a_new_deal_from_practice_is_a_game_that_counts(ada):
    source = finish((ada, 5), seats=1, seed=WON["seed"])
    practice = ok(ada.do("practice", source, player="ada", seq=3))["code"]

    new = ok(ada.do("new-deal", practice))

    assert ada.race(practice)["status"] == "cancelled"
    assert (new["head_start"], new["undo"], new["aided"]) == (None, "safe", False)


@pytest.mark.usefixtures("known_deal")
def test_a_new_deal_gives_no_second_try_at_the_daily_deal(ada, clock):
    code = begin_daily(ada, clock)

    new = ok(ada.do("new-deal", code))

    again = ok(ada.post("daily/"))
    assert (again["code"], again["status"]) == (code, "finished")
    assert (new["daily"], new["time_limit"], new["restarts"]) == (None, None, True)


def test_only_the_player_of_a_game_of_one_seat_gets_a_new_deal(ada, bob):
    solo, race = ada.start(seats=1), ada.start(bob)

    assert refusal(bob.do("new-deal", solo)) == (403, "not_seated")
    assert refusal(ada.do("new-deal", race)) == (403, "not_allowed")
    assert [one.status for one in Race.objects.all()] == ["running", "running"]


def test_the_game_goes_on_if_no_other_can_start(ada):
    code = ada.start(seats=1)
    ada.play(code, ["draw"])
    turn_on("Back soon")

    assert refusal(ada.do("new-deal", code))[1] == "maintenance"
    assert ada.play(code, ["draw"])["seq"] == 2
