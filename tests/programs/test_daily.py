"""A program may play the daily deals, outside their tables."""

import pytest

from games.models import Seat
from tests.results import finish_daily
from tests.text import browser_of, section, table_in

pytestmark = pytest.mark.usefixtures("known_deal")


def test_a_programs_try_takes_no_place_and_is_not_counted(ada, hal, clock):
    finish_daily(hal, clock, 60, format_name="sprint")
    finish_daily(ada, clock, 0, format_name="sprint")

    page = browser_of(ada).get("/daily/")

    assert table_in(page, "table") == ["1st Ada 0 \u2013"]
    assert "1 in the table" in section(page, "sprint-emperor")
    assert "You are" not in section(browser_of(ada).get("/"), "daily-sprint")


@pytest.mark.parametrize(("path", "panel"), [("/", "daily-sprint"), ("/daily/", "sprint-emperor")])
def test_a_program_sees_its_result_and_why_it_has_no_place(hal, clock, path, panel):
    finish_daily(hal, clock, 0, format_name="sprint")

    said = section(browser_of(hal).get(path), panel)

    assert "No cards home Programs are not in the table." in said
    assert "You are" not in said


def test_a_deal_that_a_program_has_played_sets_no_personal_best(ada, hal, clock):
    for person in (hal, ada):
        finish_daily(person, clock, 60)

    assert dict(Seat.objects.values_list("player", "records")) == {"hal": ["best"], "ada": []}
