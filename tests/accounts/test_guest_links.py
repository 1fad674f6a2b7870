"""A guest takes their seat to another browser."""

import re
from datetime import timedelta

import pytest
from django.test import Client

from accounts import guest_links
from accounts.models import User
from tests.people import PASSWORD, Person, rows
from tests.reading import links_in
from tests.text import browser_of

PAGE = "/accounts/guest/link/"


@pytest.fixture
def zoe(db):
    return Person.guest("Zoë")


@pytest.fixture
def chat_app(zoe):
    return browser_of(zoe)


def link_from(browser, **query):
    return browser.get(PAGE, query).context["link"]


def confirm(browser, link):
    hidden = re.findall('name="(recipient)" value="(.*?)"', browser.get(link).text)
    return browser.post(link, dict(hidden), follow=True)


def who(browser):
    user = browser.get("/rules/").context["user"]
    return user.player if user.is_authenticated else None


def test_the_link_makes_another_browser_the_same_guest_and_leads_on(zoe, chat_app, client):
    race = f"/r/{zoe.host()}/"
    link = link_from(chat_app, next=race)

    assert confirm(client, link).redirect_chain == [(race, 302)]
    assert who(client) == who(chat_app) == zoe.player
    assert client.get(link).url == race


def test_a_preview_changes_nothing_and_one_use_ends_the_link(zoe, chat_app):
    link, preview, first, second = link_from(chat_app), Client(), Client(), Client()

    assert (preview.head(link).status_code, preview.get(link).status_code) == (200, 200)
    assert Client(enforce_csrf_checks=True).post(link).status_code == 403
    confirm(first, link)

    assert "That link does not work" in confirm(second, link).text
    assert [who(preview), who(first), who(second)] == [None, zoe.player, None]


def test_a_link_ends_with_its_time(chat_app, client, monkeypatch):
    link = link_from(chat_app)
    monkeypatch.setattr(guest_links, "LIFETIME", timedelta(seconds=-1))

    assert client.post(link).status_code == 410


@pytest.mark.parametrize(
    ("way", "form"),
    [
        ("signup", {"username": "zoe", "password1": PASSWORD, "password2": PASSWORD}),
        ("login", {"username": "ada", "password": PASSWORD}),
    ],
)
def test_becoming_a_member_ends_the_link_and_the_guests_other_browsers(ada, chat_app, way, form):
    other = Client()
    confirm(other, link_from(chat_app))
    link = link_from(chat_app)

    chat_app.post(f"/accounts/{way}/", form)

    assert (Client().post(link).status_code, who(other)) == (410, None)


def test_a_link_opens_no_other_guest_and_no_suspended_one(zoe, chat_app, client):
    link = link_from(chat_app)
    own, other = (User.objects.get(username=p.player).pk for p in (zoe, Person.guest("Dee")))

    for pk in (other, "9" * 30):
        assert client.post(link.replace(f"/link/{own}/", f"/link/{pk}/")).status_code == 410
    User.objects.update(is_active=False)
    assert client.post(link).status_code == 410


def test_a_link_leads_to_no_other_site(chat_app, client):
    link = link_from(chat_app, next="https://elsewhere.invalid/")

    assert "elsewhere" not in link
    assert client.post(f"{link}?next=//elsewhere.invalid/").url == "/"


def test_a_next_too_long_for_a_qr_code_is_left_out(chat_app):
    assert "?" not in link_from(chat_app, next="/" + "x" * 1500)


@pytest.mark.parametrize("arrive", [Person.member, Person.guest])
def test_someone_signed_in_keeps_their_games_and_gains_the_guests(zoe, chat_app, arrive):
    dee = arrive("Dee")
    own, brought, browser = dee.host(), zoe.host(), browser_of(dee)
    link = link_from(chat_app, next=f"/players/{zoe.player}/")
    assert "you are already <strong><bdi>Dee" in browser.get(link).text

    page = confirm(browser, link)

    assert page.redirect_chain == [(f"/players/{dee.player}/", 302)]
    assert "The games of Zoë are now yours." in page.text
    assert [rows(dee.race(code)) for code in (own, brought)] == [[(dee.player,)]] * 2
    assert (who(browser), Client().post(link).status_code) == (dee.player, 410)


def test_a_game_that_cannot_be_brought_stays_with_the_first_browser(zoe, chat_app, ada, member):
    ada.start(zoe)

    assert "but for races" in confirm(member, link_from(chat_app)).text
    assert who(chat_app) == zoe.player


def test_a_guest_who_had_no_name_takes_the_one_that_they_bring(chat_app):
    nameless = Person.guest("Guest 123")

    confirm(browser_of(nameless), link_from(chat_app))

    assert User.objects.get(username=nameless.player).name == "Zoë"


def test_a_page_drawn_before_someone_signed_in_asks_again(zoe, chat_app, member):
    code, link = zoe.host(), link_from(chat_app)

    assert "you are already" in member.post(link, follow=True).text
    assert (who(member), rows(zoe.race(code))) == ("ada", [(zoe.player,)])


def test_only_a_guest_is_offered_a_link(zoe, chat_app, member, client):
    for page in ("/accounts/", f"/players/{zoe.player}/"):
        assert f"{PAGE}?next=/players/{zoe.player}/" in links_in(chat_app.get(page))
    assert "no-store" in chat_app.get(PAGE)["Cache-Control"]
    assert [b.get(PAGE, {"next": "/rules/"}).url for b in (member, client)] == ["/rules/"] * 2
