"""Practice on a past day's deal."""

import pytest

from accounts.models import User
from games.features.moderation.actions import cancel_race
from games.features.moderation.admin.conflicts import in_race
from games.features.user_data.actions import delete_account
from games.models import Daily, Deal, Race
from games.races.formats import SPRINT
from tests.admin.helpers import url
from tests.deals import FOR_A_SPRINT, stock_pool
from tests.people import ok, refusal, rows
from tests.reading import links_in
from tests.results import WON, begin_daily, finish_daily
from tests.text import browser_of, section, table_in

pytestmark = pytest.mark.usefixtures("known_deal")
PLAYED = "2027-03-10"


def practise(person, day=PLAYED, **more):
    return person.post("daily/practice/", day=day, **more)


@pytest.fixture
def bobs_try(bob, clock):
    """It was yesterday."""
    code = finish_daily(bob, clock, moves=20)
    clock.advance(days=1)
    return code


def test_practice_is_on_the_days_deal_with_starting_over_and_no_clock(ada, bobs_try):
    race = ok(practise(ada))

    assert race["commitment"] == ada.race(bobs_try)["commitment"]
    assert (race["daily"], race["head_start"], race["time_limit"]) == (PLAYED, 0, None)
    assert ada.play(race["code"], ["draw", "restart"])["seq"] == 2


def test_winning_in_practice_counts_for_nothing(ada, bobs_try):
    code = ok(practise(ada))["code"]

    assert ada.play(code, WON["moves"])["status"] == "won"

    assert rows(ada.race(code), "records") == [("ada", [])]
    profile = ok(ada.get("players/ada/"))
    assert (profile["games"], profile["wins"], profile["bests"]) == (0, 0, {})
    page = browser_of(ada).get("/daily/", {"day": PLAYED})
    assert (table_in(page), page.context["streak"]) == (["1st bob 1 0:00.0"], 0)
    assert section(page, "deal-emperor") == "Emperor 1 in the table Practise"
    assert in_race(Race.objects.get(code=bobs_try), ada.user) == ""


def test_practice_under_way_is_returned_and_one_that_is_over_is_not(bob, bobs_try):
    first, again = (ok(practise(bob))["code"] for _ in range(2))
    bob.do("resign", first)

    assert first == again
    assert ok(practise(bob))["code"] not in (first, bobs_try)


def test_practice_that_was_cancelled_before_it_had_a_deal_is_not_returned(ada):
    cancel_race(first := ok(practise(ada, "2027-03-01"))["code"])

    assert ok(practise(ada, "2027-03-01"))["code"] != first


def test_trying_again_keeps_the_day_and_its_ghost_can_be_raced(ada, bobs_try):
    again = ok(ada.do("practice/again", ok(practise(ada))["code"]))
    ada.do("resign", again["code"])

    assert again["daily"] == PLAYED
    assert ada.post("races/", ghosts=again["code"]).status_code == 201


def test_a_day_that_nobody_played_gets_one_deal_for_all_who_practise(client, ada, bob, cy):
    codes = [ok(practise(each, "2027-03-01", format="sprint"))["code"] for each in (ada, bob)]
    stock_pool(**FOR_A_SPRINT, count=2)
    codes.append(ok(practise(cy, "2027-03-01", format="sprint"))["code"])

    races = Race.objects.filter(code__in=codes)
    assert set(races.values_list("status", "deal", "target")) == {
        ("running", Daily.objects.get().deal_id, SPRINT.settings["target"])
    }
    assert Deal.objects.filter(pooled=True).count() == 1
    assert "?day=2027-03-01" not in links_in(client.get("/daily/"))


@pytest.mark.parametrize(
    ("day", "code", "reason"),
    [
        (PLAYED, "sealed", "Today's deal can be practised once the day is over (UTC)."),
        ("2027-03-11", "not_allowed", "That day has not come yet."),
        ("9999-12-31", "not_allowed", "That day has not come yet."),
        ("2026-03-09", "not_allowed", "The daily deals go back to 2026-03-10."),
        ("2027-02-30", "invalid", "day: Date has wrong format."),
        (7, "invalid", "day: Date has wrong format."),
        (None, "invalid", "day: This field may not be null."),
    ],
)
def test_a_day_that_cannot_be_practised_is_refused_with_the_reason(ada, day, code, reason):
    answer = practise(ada, day).json()

    assert (answer["code"], answer["message"][: len(reason)]) == (code, reason)
    assert (Daily.objects.count(), Race.objects.count()) == (0, 0)


def test_practice_goes_back_a_year_or_to_the_sites_oldest_daily_deal(ada, clock):
    assert practise(ada, "2026-03-10").status_code == 200
    clock.advance(days=400)

    assert practise(ada, "2026-03-11").status_code == 200
    assert refusal(practise(ada, "2026-03-09")) == (403, "not_allowed")


def test_a_try_that_runs_past_midnight_keeps_only_its_own_deal_from_practice(ada, bob, clock):
    clock.advance(hours=11, minutes=50)
    code = begin_daily(bob, clock)
    clock.advance(minutes=29)
    bob.do("resign", code)

    assert refusal(practise(ada)) == (403, "sealed")
    assert practise(ada, format="sprint").status_code == 200
    clock.advance(minutes=1)
    assert practise(ada).status_code == 200


def test_so_does_a_try_that_still_waits_for_its_deal(ada, clock):
    clock.advance(hours=11, minutes=59, seconds=59)
    ok(ada.post("daily/"))
    clock.advance(seconds=2)

    assert refusal(practise(ada)) == (403, "sealed")


def test_a_visitor_practises_with_one_tap_or_is_told_why_not(client, bobs_try):
    refused = client.post("/daily/practice/", {"day": "2027-03-12"}, follow=True)
    assert "That day has not come yet." in refused.text
    assert User.objects.count() == 1

    answer = client.post("/daily/practice/", {"day": PLAYED, "variant": "emperor"})

    race = Race.objects.get(head_start=0)
    assert (answer.url, race.host.is_guest) == (f"/r/{race.code}/", True)


def test_practice_is_no_rival_when_an_account_is_deleted(ada, bob, cy, bobs_try):
    practise(ada)
    cys = ok(practise(cy))["code"]

    delete_account(ada.user)
    delete_account(bob.user)

    assert [race.code for race in Race.objects.all()] == [cys]


def test_practice_does_not_hide_a_past_deal_from_the_admin(admin, ada, bobs_try):
    practise(ada)

    assert WON["seed"] in admin.get(url(Daily.objects.get().deal)).text
