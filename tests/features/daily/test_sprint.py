"""The daily sprint, beside the day's full game."""

import re
from html import unescape

import pytest
from django.template import RequestContext, Template

from games.features.moderation.actions import void_game
from games.features.moderation.admin.conflicts import in_race
from games.features.user_data.actions import claim_races
from games.models import Daily, Deal, Game, Race
from games.races.formats import SPRINT
from tests.deals import offer_deal
from tests.people import Person, ok, refusal
from tests.reading import links_in
from tests.results import begin_daily, finish_daily
from tests.text import browser_of, section, table_in, words
from tests.vectors import moves_to, vector

pytestmark = pytest.mark.usefixtures("known_deal")
LINE, CLOCK = SPRINT.settings["target"], SPRINT.settings["time_limit"]
TO_THE_LINE = len(moves_to(LINE))
SPRINTS_PAGE = "/daily/?variant=emperor&format=sprint"


def on_the_front_page(rf, person):
    request = rf.get("/")
    request.user = person.user
    tags = Template("{% load daily %}{% daily_sprint %} Streak {% daily_streak %}")
    return words(tags.render(RequestContext(request)))


def test_a_sprint_is_one_try_at_a_medium_deal_of_its_own(ada, bob, clock):
    full, sprint = begin_daily(ada, clock), begin_daily(ada, clock, "sprint")
    race = ada.race(sprint)

    assert (race["target"], race["time_limit"], race["deal_grade"]) == (LINE, CLOCK, "medium")
    assert (race["daily"], ada.race(full)["target"]) == ("2027-03-10", 104)
    assert ok(ada.post("daily/", format=" Sprint "))["code"] == sprint
    assert ok(ada.post("daily/", format="full"))["code"] == full
    codes = [sprint, ok(bob.post("daily/", format="sprint"))["code"], full]
    own, bobs, of_the_full_game = (Race.objects.get(code=code).deal for code in codes)
    assert own == bobs != of_the_full_game


def test_a_sprint_waits_for_a_deal_that_is_proven_to_its_line_and_medium(ada):
    offer_deal("medium")
    offer_deal("easy", LINE)

    code = ok(ada.post("daily/", format="sprint"))["code"]
    assert ada.race(code)["commitment"] is None

    offer_deal("medium", LINE)
    assert ada.race(code)["starts_at"]


def test_a_sprint_has_no_starting_over_even_against_its_ghosts(ada, clock):
    code = begin_daily(ada, clock, "sprint")
    ada.play(code, ["draw"])

    assert refusal(ada.do("moves", code, seq=2, move="restart"))[1] == "illegal_move"
    ada.do("resign", code)
    assert ada.post("races/", ghosts=code, restarts=True).json()["fields"] == {
        "restarts": ["A daily deal has no starting over."]
    }


def test_no_other_format_has_a_daily_deal(ada, client):
    answer = ada.post("daily/", format="book")

    assert answer.json()["fields"] == {"format": ["Must be one of: sprint, full."]}
    page = client.post("/daily/", {"format": "book"})
    assert (page.status_code, "is a sprint or a full game." in page.text) == (404, True)
    assert Daily.objects.count() == 0


def test_a_days_sprint_keeps_its_line_and_clock_when_the_format_changes(
    client, ada, bob, clock, monkeypatch
):
    begin_daily(ada, clock, "sprint")
    monkeypatch.setitem(SPRINT.settings, "target", 3)
    monkeypatch.setitem(SPRINT.settings, "time_limit", 60)

    same_day = ok(bob.post("daily/", format="sprint"))
    assert (same_day["target"], same_day["time_limit"]) == (LINE, CLOCK)
    assert f"Send {LINE} cards home" in section(client.get("/daily/"), "sprint-emperor")
    clock.advance(days=1)
    next_day = ok(bob.post("daily/", format="sprint"))
    assert (next_day["target"], next_day["time_limit"]) == (3, 60)


@pytest.mark.parametrize(("finished", "other"), [("sprint", "full"), ("full", "sprint")])
def test_finishing_one_format_does_not_unseal_the_other(ada, bob, clock, finished, other):
    codes = {
        format_name: finish_daily(ada, clock, format_name=format_name)
        for format_name in (finished, other)
    }

    finish_daily(bob, clock, format_name=finished)

    assert ok(bob.get(f"races/{codes[finished]}/record/"))["seed"] is None
    assert refusal(bob.get(f"races/{codes[other]}/record/")) == (403, "sealed")
    assert refusal(bob.post("races/", ghosts=codes[other])) == (403, "sealed")


def test_a_challenge_on_a_sealed_sprint_leads_to_that_sprint(client, ada, clock):
    code = finish_daily(ada, clock, format_name="sprint")

    assert SPRINTS_PAGE in map(unescape, links_in(client.get(f"/r/{code}/ghosts/")))


def test_each_format_has_its_own_table_and_the_page_leads_with_the_sprints(client, ada, bob, clock):
    finish_daily(ada, clock, moves=20)
    finish_daily(ada, clock, moves=30, seconds=5, format_name="sprint")
    finish_daily(bob, clock, moves=TO_THE_LINE, seconds=200, format_name="sprint")

    for path in ("/daily/", SPRINTS_PAGE):
        assert table_in(client.get(path)) == ["1st bob Won 3:20.0", "2nd Ada 4 0:05.0"]
    assert table_in(client.get("/daily/?variant=emperor")) == ["1st Ada 1 0:00.0"]
    assert f"2 in the table 4 of {LINE}" in section(
        browser_of(ada).get("/daily/"), "sprint-emperor"
    )


def test_only_the_readers_own_try_puts_another_variants_sprint_first(client, ada, clock):
    game = vector("won", "forty-thieves")
    deal = Deal.proven(
        game["variant"], game["seed"], moves_to(LINE, game["variant"]), "medium", LINE
    )
    deal.pooled = True
    deal.save()
    code = ok(ada.post("daily/", variant="forty-thieves", format="sprint"))["code"]
    clock.advance(seconds=3)
    ok(ada.do("resign", code))

    assert "Play the sprint" in section(client.get("/daily/"), "sprint-emperor")
    assert "No cards home" in section(browser_of(ada).get("/daily/"), "sprint-forty-thieves")


def test_a_sprints_result_is_shared_with_a_link_to_the_sprint(ada, clock):
    finish_daily(ada, clock, moves=TO_THE_LINE, seconds=125, format_name="sprint")

    [line] = re.findall("<textarea.*>(.*)</textarea>", browser_of(ada).get("/daily/").text)

    assert words(line) == (
        f"Daily Emperor sprint 2027-03-10 ■■■■■■■■ {LINE}/{LINE} in 2:05.0 "
        f"http://testserver{SPRINTS_PAGE}"
    )


def test_a_day_counts_once_for_the_streak_in_either_format(ada, clock):
    finish_daily(ada, clock, format_name="sprint")
    clock.advance(days=1)
    finish_daily(ada, clock, format_name="sprint")
    finish_daily(ada, clock)

    assert browser_of(ada).get("/daily/").context["streak"] == 2


def test_another_persons_sprint_does_not_make_the_full_deal_known(ada, bob, clock):
    finish_daily(bob, clock, format_name="sprint")

    finish_daily(ada, clock, moves=60)

    assert ok(ada.get("players/ada/"))["bests"] == {"emperor": 16}


def test_a_guests_sprint_moves_to_a_member_who_has_played_only_the_full_game(ada, clock):
    guest = Person.guest("Gil")
    finish_daily(ada, clock)
    second_try, sprint = (
        finish_daily(guest, clock, format_name=each) for each in ("full", "sprint")
    )

    claim_races(guest.user, ada.user)

    assert ok(ada.post("daily/", format="sprint"))["code"] == sprint
    assert [seat.race.code for seat in guest.user.seats.all()] == [second_try]


def test_a_moderator_has_a_conflict_only_in_the_format_that_they_played(ada, bob, clock):
    codes = [
        finish_daily(ada, clock, format_name=format_name) for format_name in ("sprint", "full")
    ]
    finish_daily(bob, clock, format_name="sprint")

    assert [in_race(Race.objects.get(code=code), bob.user) for code in codes] == [
        "You have played in that daily deal.",
        "",
    ]


def test_one_tap_starts_a_visitors_sprint(client, db):
    answer = client.post("/daily/", {"format": "sprint"})

    race = Race.objects.get()
    assert (answer.url, race.variant, race.target) == (f"/r/{race.code}/", "emperor", LINE)


def test_the_front_page_gets_play_then_continue_then_the_result_and_place(rf, ada, bob, clock):
    finish_daily(bob, clock, moves=30, seconds=9, format_name="sprint")
    assert "Play today’s sprint Calendar Streak 0" in on_the_front_page(rf, ada)

    code = begin_daily(ada, clock, "sprint")
    assert "its clock runs on. Continue" in on_the_front_page(rf, ada)

    clock.advance(seconds=10)
    ada.play(code, moves_to(4))
    ada.do("resign", code)
    assert on_the_front_page(rf, ada) == (
        f"Daily sprint 4 of {LINE} in 0:10.0 You are 2nd of 2. Today’s table Calendar Streak 1"
    )
    assert "You are 1st of 2." in on_the_front_page(rf, bob)

    void_game(Game.objects.get(race__code=code))
    assert "so it does not count. Today’s table" in on_the_front_page(rf, ada)
