"""`format` among an event's `race_settings`."""

from games.races.formats import SPRINT
from tests.deals import FOR_A_SPRINT, stock_pool
from tests.features.events.club import Club
from tests.features.events.open_form import OpenForm
from tests.people import ok

OLD_SPRINT = {"target": 20, "winnable": True, "restarts": True, "time_limit": 300}


def test_rounds_are_played_in_the_events_format(ada):
    stock_pool(**FOR_A_SPRINT)
    club = Club(ada, ada, race_settings={"format": "sprint", "time_limit": 90})

    race = ada.race(club.start())

    assert club.read("race_settings") == SPRINT.settings | {"format": "sprint", "time_limit": 90}
    assert (race["format"], race["time_limit"], race["deal_grade"]) == ("sprint", 90, "medium")


def test_an_event_with_a_null_format_takes_on_none_at_its_next_change(ada):
    club = Club(ada, race_settings={"format": None, "restarts": True})

    ok(club.change(rounds=5))

    assert club.read("race_settings") == {"format": None, "restarts": True}


def test_an_events_format_follows_what_the_form_changes(ada, member):
    club = Club(ada, race_settings={"format": "sprint"})

    OpenForm(member, f"/e/{club.code}/change/").save(format="book")

    shown = club.read("race_settings")
    assert (shown["format"], shown["target"], shown["grade"]) == ("book", 104, None)


def test_an_event_with_a_shorter_sprint_keeps_it_through_other_changes(ada, member):
    stock_pool("easy", 20)
    club = Club(ada, ada, race_settings=OLD_SPRINT)

    ok(club.change(rounds=5))
    OpenForm(member, f"/e/{club.code}/change/").save(name="Late night")

    assert club.read("name", "race_settings") == ("Late night", OLD_SPRINT)
    assert ada.race(club.start())["deal_grade"] == "easy"
