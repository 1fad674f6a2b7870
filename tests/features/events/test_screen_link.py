"""A private site's big screen shows a join link only in the browser that was given it."""

import pytest
import segno

from accounts.models import JoinLink
from tests.accounts.test_join_links import join, make
from tests.features.events.club import Club
from tests.people import ok
from tests.text import browser_of, words


@pytest.fixture
def club(settings, ada, bob):
    settings.PRIVATE = True
    return Club(ada, organisers=["bob"])


@pytest.fixture
def link(admin):
    return make(admin)


@pytest.fixture
def projector(club, link, bob):
    browser = browser_of(bob)
    answer = paste(browser, club, f" http://testserver{link.upper()}?next=/daily/ ")
    assert answer.url == f"/e/{club.code}/tv/"
    return browser


def paste(browser, club, link):
    return browser.post(f"/e/{club.code}/join-link/", {"link": link})


def shown(browser, club):
    return ok(browser.get(f"/e/{club.code}/join-link.json"))["link"]


def test_its_qr_code_takes_a_newcomer_to_the_event(club, link, projector):
    scanned = f"http://testserver{link}?next=/e/{club.code}/"

    assert shown(projector, club) == {
        "address": f"http://testserver{link}",
        "qr_code": segno.make_qr(scanned).svg_data_uri(light="white", omitsize=True),
    }
    assert join(scanned, "zoe").redirect_chain == [(f"/e/{club.code}/", 302)]


def test_no_other_browser_or_event_shows_it(club, link, projector, ada, bob, cy):
    assert paste(member := browser_of(cy), club, link).status_code == 403

    assert [shown(one, club) for one in (browser_of(ada), browser_of(bob), member)] == [None] * 3
    assert shown(projector, Club(bob)) is None


@pytest.mark.parametrize(
    "ended", [{"is_revoked": True}, {"uses": 30}, {"expires_at": "2020-01-01T00:00Z"}]
)
def test_a_link_that_stops_working_comes_down_and_is_refused(club, link, projector, ended):
    JoinLink.objects.update(**ended)

    assert shown(projector, club) is None
    assert "That link no longer works." in words(paste(projector, club, link).text)


@pytest.mark.parametrize("end", ["take_down", "step-down", "cancel"])
def test_it_comes_down_when_told_or_with_the_organiser_or_the_event(club, projector, ada, bob, end):
    if end == "take_down":
        projector.post(f"/e/{club.code}/join-link/", {"take_down": ""})
    else:
        ok(club.do(end, ada if end == "cancel" else bob))

    assert shown(projector, club) is None


def test_a_wrong_link_is_refused_and_the_right_one_stays(club, projector):
    page = paste(projector, club, f"http://testserver/e/{club.code}/")

    assert "That is not a join link of this site." in words(page.text)
    assert shown(projector, club)
