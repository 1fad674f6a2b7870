"""The admin in a made-up language. Its log stays English."""

import re

import pytest
from django.contrib.admin.models import LogEntry

from tests import made_up_language
from tests.made_up_language import CODE, made_up

from .helpers import REPORTS, finished, game_of, reported, url


@pytest.fixture
def moderator(moderator, settings):
    made_up_language.add_to(settings)
    moderator.defaults["HTTP_ACCEPT_LANGUAGE"] = CODE
    return moderator


def test_an_action_is_confirmed_in_the_moderators_language_and_logged_in_english(moderator):
    report = reported(finished())

    page = moderator.post(url(report.game, "void"), {"reason": "A script."}, follow=True)
    moderator.post(url(reported(finished()), "dismiss"))

    assert made_up("Voided the result.") in page.text
    void, dismissal = LogEntry.objects.order_by("id")
    assert void.change_message == "Voided the result. A script."
    assert re.fullmatch(r"Dismissed Report \d+\.", dismissal.change_message)


def test_the_stored_reason_of_a_pace_report_is_translated(moderator):
    figures = {"decisions": 31, "ms": 9500, "others": 0}
    game_of(finished()).reports.create(source="pace", figures=figures)

    assert made_up("31 decisions in the first 9.5 s.") in moderator.get(REPORTS).text
