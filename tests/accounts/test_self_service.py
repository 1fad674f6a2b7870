import json
import re

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client

from accounts.models import Token, User
from emperor_site.common import limits
from games.features.daily.actions import play_daily
from games.models import Daily, Deal, Race
from tests.people import PASSWORD, Person, ok, rows
from tests.races.helpers import resign_all
from tests.reading import download, links_in

ACCOUNT, GAMES = "/accounts/", "/accounts/games.zip"
EMAIL, DELETE = "/accounts/email/", "/accounts/delete/"


def new_key(client):
    return re.search('id="key" value="(.*?)"', client.post(ACCOUNT, follow=True).text)[1]


def works(key):
    return Person(token=key).get("races/").status_code == 200


def records_in(archive):
    return [name for name in archive.namelist() if not name.startswith("account/")]


@pytest.mark.parametrize("path", [ACCOUNT, GAMES, EMAIL, DELETE])
def test_a_visitor_is_sent_to_sign_in(client, db, path):
    assert client.get(path).url == f"/accounts/login/?next={path}"


def test_a_token_is_shown_once_and_works_until_it_is_revoked(member):
    first, second = new_key(member), new_key(member)
    page = member.get(ACCOUNT)
    assert (first in page.text, second in page.text) == (False, False)
    assert "no-store" in page["Cache-Control"]

    member.post(f"/accounts/tokens/{Token.objects.get(digest=Token.digest_of(first)).pk}/revoke/")
    assert (works(first), works(second)) == (False, True)
    member.post("/accounts/tokens/revoke/")
    assert not works(second)


def test_reloading_the_page_of_a_new_token_makes_no_other(member):
    before = Token.objects.count()

    made = member.post(ACCOUNT)
    pages = [member.get(made.url).text for _ in range(2)]

    assert ["Your new token" in page for page in pages] == [True, False]
    assert Token.objects.count() == before + 1


def test_a_token_on_its_way_is_not_stored_nor_shown_to_the_next_user(member, bob):
    member.post(ACCOUNT)
    key, _ = member.session[f"shown once at {ACCOUNT}"]
    assert works(key)
    assert key not in str(list(Session.objects.values()))

    member.force_login(User.objects.get(username="bob"))

    assert key not in member.get(ACCOUNT).text


def test_nobody_revokes_the_tokens_of_another(member, bob):
    member.post(f"/accounts/tokens/{Token.objects.get(user__username='bob').pk}/revoke/")
    member.post("/accounts/tokens/revoke/")

    assert member.post(f"/accounts/tokens/{'9' * 30}/revoke/").status_code == 302
    assert bob.get("races/").status_code == 200


def test_tokens_are_paged(member):
    for _ in range(10):
        new_key(member)

    assert "?page=2#tokens" in links_in(member.get(ACCOUNT))
    assert len(member.get(ACCOUNT, {"page": 2}).context["tokens"]) == 1
    assert len(member.get(ACCOUNT, {"page": "\0"}).context["tokens"]) == 10


def test_each_downloaded_record_verifies(member, ada, bob, tmp_path, capsys):
    race = ada.start(bob, seed="friday night")
    ada.play(race, ["draw", "draw"])
    shared = ada.start(bob, together=True)
    bob.play(shared, ["draw"])
    codes = [resign_all(race, ada, bob), resign_all(shared, ada)]

    archive = download(member)

    assert [name[-15:-5] for name in records_in(archive)] == codes
    for name in records_in(archive):
        call_command("verify", archive.extract(name, tmp_path))
    assert "'ada': resigned, best 0, 2 moves" in capsys.readouterr().out


def test_a_download_has_no_record_unfinished_cancelled_or_of_others(member, ada, bob):
    ada.host()
    resign_all(ada.start(bob), ada)
    ok(ada.do("leave", ada.host()))
    resign_all(bob.start(), bob)

    assert records_in(download(member)) == []


def test_a_daily_try_can_be_downloaded_once_its_day_is_over(member, ada, clock):
    deal = Deal.of("of the day")
    deal.save()
    Daily.objects.create(day=clock.now.date(), variant="emperor", deal=deal, sealed_until=clock.now)
    code = play_daily(User.objects.get(), "emperor").code
    clock.advance(seconds=5)
    resign_all(code, ada)
    assert records_in(download(member)) == []

    clock.advance(days=1)

    archive = download(member)
    assert json.loads(archive.read(*records_in(archive)))["seed"] == "of the day"


def test_downloads_are_limited(member, throttled):
    throttled(limits.ARCHIVES)

    assert [member.get(GAMES).status_code for _ in range(4)] == [200, 200, 200, 429]


@pytest.mark.parametrize(
    ("typed", "password", "stored"),
    [
        ("\ufeff Ada@Example.ORG ", PASSWORD, "ada@example.org"),
        ("", PASSWORD, ""),
        ("ada@example.org", "wrong", "old@example.org"),
        ("ada@example.org\nBcc: bob@example.org", PASSWORD, "old@example.org"),
    ],
)
def test_an_e_mail_address_is_changed_with_the_password(member, typed, password, stored):
    User.objects.update(email="old@example.org")

    member.post(EMAIL, {"email": typed, "password": password})

    assert User.objects.get().email == stored


def test_a_guest_has_no_e_mail_address(guest):
    assert EMAIL not in links_in(guest.get(ACCOUNT))
    assert guest.post(EMAIL, {"email": "zoe@example.org"}).status_code == 403


def test_a_password_cannot_be_guessed_through_a_signed_in_browser(member, throttled):
    throttled(limits.CONFIRMATIONS)

    statuses = [member.post(DELETE, {"password": "wrong"}).status_code for _ in range(11)]

    assert statuses == [200] * 10 + [429]
    assert User.objects.count() == 1


def test_deleting_an_account_keeps_results_and_removes_chat(member, ada, bob):
    code = ada.start(bob, rated=True)
    ada.play(code, ["draw"])
    for person in (ada, bob):
        ok(person.do("chat", code, text=f"I am {person.player}"))
    resign_all(code, ada, bob)
    heard = Race.objects.get().chat_version

    assert (
        "Your account is deleted" in member.post(DELETE, {"password": PASSWORD}, follow=True).text
    )

    results = [(row["name"], row["seq"]) for row in bob.race(code)["standings"]]
    assert results == [("Former player", 1), ("bob", 0)]
    race = Race.objects.get()
    assert ([message.text for message in race.chat.all()], race.chat_version - heard) == (
        ["I am bob"],
        1,
    )
    assert (ada.get("races/").status_code, member.get(ACCOUNT).status_code) == (401, 302)


def test_nobody_waits_for_a_deleted_player_or_loses_a_shared_board(member, ada, bob):
    lobby, running = ada.host(bob), ada.start(bob)
    counting, alone = ada.start(bob, countdown=60), ada.start(countdown=60)
    shared = ada.start(bob, together=True)

    member.post(DELETE, {"password": PASSWORD})

    assert rows(bob.race(lobby)) == rows(bob.race(counting)) == [("bob",)]
    assert bob.race(alone)["status"] == "cancelled"
    assert [row["status"] for row in bob.race(running)["standings"]] == ["resigned", "playing"]
    assert bob.play(shared, ["draw"])["status"] == "playing"


def test_a_guest_just_confirms(guest):
    assert 'type="password"' not in guest.get(DELETE).text
    assert User.objects.count() == 1

    guest.post(DELETE)

    assert User.objects.count() == 0


def test_a_moderator_cannot_erase_their_history_by_leaving(member):
    User.objects.update(is_staff=True)

    assert member.post(DELETE, {"password": PASSWORD}).status_code == 403
    assert DELETE not in links_in(member.get(ACCOUNT))


@pytest.mark.parametrize(
    ("mode", "offered"), [("open", {"signup", "guest"}), ("guests", {"guest"}), ("closed", set())]
)
def test_the_pages_offer_only_the_signup_options_that_are_open(guest, settings, mode, offered):
    settings.SIGNUP = mode
    pages = {way: Client().get(f"/accounts/{way}/") for way in ("login", "signup", "guest")}

    text = "".join(page.text for page in [*pages.values(), guest.get(ACCOUNT)])

    assert set(re.findall('href="/accounts/(signup|guest)/[?"]', text)) == offered
    assert {way for way, page in pages.items() if page.status_code == 200} == {"login", *offered}
