import logging
import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.core import serializers
from django.test import Client

from accounts import actions
from accounts.models import JoinLink, User
from emperor_site.common import limits
from emperor_site.common.refusals import NotAllowed
from emperor_site.logs import WithoutSecrets
from games.features.user_data.actions import delete_account
from games.features.user_data.download import personal_data
from tests.features.events.club import Club
from tests.people import PASSWORD, Person
from tests.text import browser_of, table_in, words

LINKS = "/admin/accounts/joinlink/"


@pytest.fixture(autouse=True)
def _private(settings):
    settings.PRIVATE = True


def make(admin, **fields):
    page = admin.post(f"{LINKS}add/", {"name": "Year 9", "max_uses": 30, **fields}, follow=True)
    return re.search(r'id="join-link"[^>]* value="http://testserver([^"]+)"', page.text)[1]


def join(link, username, browser=None):
    form = {"username": username, "password1": PASSWORD, "password2": PASSWORD}
    return (browser or Client()).post(link, form, follow=True)


def test_a_link_takes_a_newcomer_to_the_event_that_it_leads_to(admin, ada):
    event = f"/e/{Club(ada).code}/"
    link = make(admin, leads_to=f" http://testserver{event[:-1]} ")

    page = join(link, "zoe")

    assert (page.redirect_chain, page.status_code) == ([(event, 302)], 200)
    assert "Works" in (row := table_in(admin.get(LINKS))[0])
    assert "1 of 30" in row
    joined = admin.get("/admin/accounts/user/", {"join_link": JoinLink.objects.get().pk})
    assert [user.username for user in joined.context["cl"].result_list] == ["zoe"]


@pytest.mark.parametrize(("asked", "reached"), [("/daily/", "/daily/"), ("//else.example/", "/")])
def test_next_is_followed_within_the_site(admin, asked, reached):
    assert join(f"{make(admin)}?next={asked}", "zoe").redirect_chain == [(reached, 302)]


@pytest.mark.parametrize(
    "typed", ["https://else.example/x", "nonsense", "//[", "/accounts/join/a/"]
)
def test_a_link_leads_only_to_a_page_of_the_site(admin, typed):
    page = admin.post(f"{LINKS}add/", {"name": "Year 9", "max_uses": 30, "leads_to": typed})

    assert "not a page of this site" in page.text


def test_the_link_is_shown_once_and_is_in_no_table_or_log(admin):
    link = make(admin)
    key = link.split("/")[-2]
    join(link, "zoe")

    assert key not in admin.get(f"{LINKS}{JoinLink.objects.get().pk}/made/").text
    for model in apps.get_models():
        assert key not in serializers.serialize("json", model.objects.all())
    line = logging.makeLogRecord({"msg": f"Failed: {link} ?next={link.replace('/', '%2F')}"})
    assert key not in WithoutSecrets().format(line)


def test_a_link_works_in_capitals_and_with_a_full_stop_behind_it(admin, client):
    key = make(admin).split("/")[-2]

    assert "Join Emperor" in client.get(f"/accounts/join/{key.upper()}/.", follow=True).text


def test_a_hall_on_one_address_counts_against_the_link(admin, throttled):
    link = make(admin, max_uses=limits.SIGN_UPS.burst + 1)
    throttled(limits.SIGN_UPS)
    limits.SIGN_UPS.spend("127.0.0.1", limits.SIGN_UPS.burst)

    assert join(link, "zoe").redirect_chain == [("/", 302)]


def test_neither_looking_nor_a_mistake_takes_a_place(admin, client):
    link = make(admin, max_uses=1)

    client.get(link)
    assert "taken" in join(link, "root").text

    assert join(link, "zoe").redirect_chain == [("/", 302)]


@pytest.mark.parametrize("end", ["is used up", "has expired", "was revoked"])
def test_a_link_that_has_ended_says_why_and_tells_no_username(admin, clock, end):
    tomorrow = f"{clock.now + timedelta(days=1):%Y-%m-%dT%H:%M}"
    link = make(admin, max_uses=1 if end == "is used up" else 2, expires_at=tomorrow)
    join(link, "zoe")
    if end == "has expired":
        clock.advance(days=1)
    elif end == "was revoked":
        admin.post(LINKS, {"action": "revoke", "_selected_action": JoinLink.objects.get().pk})

    pages = [join(link, name) for name in ("zoe", "yan")]

    assert [page.status_code for page in pages] == [410, 410]
    assert words(pages[0].text) == words(pages[1].text)
    assert f"It {end}." in words(pages[0].text)
    assert [user.username for user in User.objects.filter(is_active=True, is_staff=False)] == [
        "zoe"
    ]


def test_the_last_place_goes_to_one_of_two_who_saw_it_free(admin):
    make(admin, max_uses=1)
    first, second = JoinLink.objects.get(), JoinLink.objects.get()
    actions.sign_up("zoe", PASSWORD, link=first)

    with pytest.raises(NotAllowed):
        actions.sign_up("yan", PASSWORD, link=second)

    assert not User.objects.filter(username="yan").exists()


def test_a_member_who_comes_back_by_a_used_up_link_signs_in_and_goes_on(admin, client):
    link = make(admin, max_uses=1, leads_to="/daily/")
    join(link, "zoe")

    sign_in = client.get(link).context["login_url"]
    page = client.post(sign_in, {"username": "zoe", "password": PASSWORD}, follow=True)

    assert page.redirect_chain[-1] == ("/daily/", 302)


def test_a_guest_from_before_joins_and_keeps_their_games(admin, settings):
    settings.PRIVATE = False
    guest = Person.guest("Gil")
    browser, code = browser_of(guest), guest.start(seats=1)
    settings.PRIVATE = True

    join(make(admin), "gil", browser)

    assert guest.game(code)["status"] == "playing"


def test_a_link_also_opens_a_site_whose_sign_up_is_closed(admin, settings):
    settings.PRIVATE, settings.SIGNUP = False, "closed"

    assert join(make(admin), "zoe").context["user"].username == "zoe"


def test_the_download_names_the_link_and_either_can_be_deleted_without_the_other(admin):
    link = make(admin, max_uses=2)
    for name in ("zoe", "yan"):
        join(link, name)
    zoe = User.objects.get(username="zoe")
    assert personal_data(zoe)["account.json"]["join_link"] == "Year 9"

    delete_account(zoe)
    assert JoinLink.objects.get().state == "used_up"
    admin.post(f"{LINKS}{JoinLink.objects.get().pk}/delete/", {"post": "yes"})

    assert not JoinLink.objects.exists()
    assert User.objects.get(username="yan").join_link is None


def test_a_moderator_cannot_make_links(moderator):
    assert moderator.post(f"{LINKS}add/", {"name": "Mine", "max_uses": 1}).status_code == 403
