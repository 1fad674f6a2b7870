import asyncio
import re
from urllib.parse import urlencode

import pytest
from channels.testing import HttpCommunicator
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.utils.http import urlsafe_base64_encode

from accounts.models import User
from emperor_site import environment
from emperor_site.asgi import pages_and_api
from emperor_site.common import limits
from emperor_site.proxies import behind_proxies
from tests.people import PASSWORD, Person
from tests.server import free_port, wait_until

RESET, SITE, NEW = "/accounts/reset/", "https://cards.example.org", "queen of wands 9"


@pytest.fixture
def mail(settings, ada, mailoutbox):
    """The outbox comes after `ada`, because setting up the database replaces it."""
    settings.SENDS_MAIL, settings.PUBLIC_URL, settings.ALLOWED_HOSTS = True, SITE, ["*"]
    User.objects.update(email="ada@example.org")
    return mailoutbox


def ask(email="ada@example.org", **headers):
    return Client(headers=headers).post(RESET, {"email": email}, follow=True)


def link_in(mail):
    return re.search(r"\S+/reset/\S+", wait_until(lambda: mail)[0].body)[0]


def use(link, password=NEW):
    client = Client()
    form = client.get(link, follow=True).request["PATH_INFO"]
    return client.post(form, {"new_password1": password, "new_password2": password}, follow=True)


def test_a_mailed_link_sets_the_password_once_and_ends_sessions_and_tokens(mail, ada, member):
    ask(" ADA@example.org ")

    assert "Your password is changed" in use(link_in(mail)).text

    assert (ada.get("races/").status_code, member.get("/accounts/").status_code) == (401, 302)
    assert "That link does not work" in use(link_in(mail), "another one 55").text
    assert User.objects.get().check_password(NEW)


@pytest.fixture
def locked_out(settings, ada, bob):
    """The status of a sign-in, after ten wrong passwords each for Ada and Bob."""
    settings.AXES_ENABLED = True

    def sign_in(username, password):
        return Person().post("tokens/", username=username, password=password).status_code

    for username in ["ADA", "bob"] * 10:
        sign_in(username, "wrong")
    assert sign_in("ada", PASSWORD) == 429
    return sign_in


def test_a_reset_lifts_the_lockout_of_that_account_alone(mail, locked_out):
    ask()
    use(link_in(mail))

    assert (locked_out("ada", NEW), locked_out("bob", PASSWORD)) == (200, 429)


def test_a_password_changed_in_another_browser_lifts_the_lockout(member, locked_out):
    form = {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW}
    member.post("/accounts/password/", form)

    assert locked_out("ada", NEW) == 200


def test_a_password_set_by_an_admin_lifts_the_lockout(client, locked_out):
    client.force_login(User.objects.create_superuser("root"))
    page = f"/admin/accounts/user/{User.objects.get(username='Ada').pk}/password/"
    client.post(page, {"password1": NEW, "password2": NEW, "usable_password": "true"})

    assert locked_out("ada", NEW) == 200


def test_an_expired_link_does_not_work(mail, settings):
    ask()
    settings.PASSWORD_RESET_TIMEOUT = -1

    assert "That link does not work" in use(link_in(mail)).text


def test_a_weak_password_is_refused_and_the_link_still_works(mail, ada):
    ask()

    assert "too common" in use(link_in(mail), "password").text
    assert ada.get("races/").status_code == 200
    assert "Your password is changed" in use(link_in(mail)).text


def test_the_link_leads_to_the_site_whatever_host_was_asked(mail):
    ask(host="stranger.example")

    assert link_in(mail).startswith(f"{SITE}/accounts/reset/")
    assert "stranger" not in mail[0].message().as_string()


@pytest.mark.django_db(transaction=True)
def test_a_root_path_from_the_client_steers_neither_the_link_nor_the_redirect(mail):
    secret = "a" * 32
    body = urlencode({"email": "ada@example.org", "csrfmiddlewaretoken": secret}).encode()
    headers = [
        (b"host", b"cards.example.org"),
        (b"origin", SITE.encode()),
        (b"cookie", f"csrftoken={secret}".encode()),
        (b"content-type", b"application/x-www-form-urlencoded"),
    ]

    async def post():
        request = HttpCommunicator(behind_proxies(pages_and_api), "POST", RESET, body, headers)
        request.scope["root_path"] = ".elsewhere.invalid"  # as Daphne-Root-Path sets it
        return await request.get_response(timeout=30)

    assert dict(asyncio.run(post())["headers"])[b"Location"] == b"/accounts/login/"
    assert link_in(mail).startswith(f"{SITE}/accounts/reset/")


def test_the_page_does_not_tell_who_has_an_account(mail, bob):
    User.objects.filter(username="bob").update(email="bob@example.org", is_active=False)

    for name in ("nobody", "bob", "ada"):
        assert "If an account has that address" in ask(f"{name}@example.org").text

    assert [letter.to for letter in wait_until(lambda: mail)] == [["ada@example.org"]]


def test_a_look_alike_address_gets_no_link(mail):
    """PostgreSQL takes a dotless i for a dotted one when it ignores letter case."""
    User.objects.update(email="mike@mail.example.org")

    ask("mike@maıl.example.org")
    ask("mike@mail.example.org")

    assert [letter.to for letter in wait_until(lambda: mail)] == [["mike@mail.example.org"]]


def test_each_link_goes_only_to_the_address_that_its_account_has(mail, bob):
    User.objects.filter(username="bob").update(email="Ada@example.org")

    ask()

    wait_until(lambda: len(mail) == 2)
    assert {letter.to[0]: re.findall(r"/reset/(\w+)/", letter.body) for letter in mail} == {
        user.email: [urlsafe_base64_encode(str(user.pk).encode())] for user in User.objects.all()
    }


def test_other_spellings_of_an_address_share_its_limit(mail, throttled):
    throttled(limits.RESET_MAILS)

    spellings = ["cy@miss.org", "cy@miſs.org", "cy@misſ.org", "cy@miſſ.org"]
    assert [ask(spelling).status_code for spelling in spellings] == [200, 200, 200, 429]


def test_one_mailbox_is_not_flooded_and_one_address_floods_nobody(mail, throttled):
    throttled(limits.RESET_MAILS)
    throttled(limits.RESETS)

    assert [ask("cy@example.org").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert [ask(f"{n}@example.org").status_code for n in range(17)] == [200] * 16 + [429]


def test_a_mail_server_that_is_down_is_logged(mail, settings, caplog):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()

    assert ask().status_code == 200

    wait_until(lambda: "could not be mailed" in caplog.text)
    assert "/reset/" not in caplog.text


def test_without_mail_the_page_says_to_ask_the_admin(client, db):
    assert "Ask its admin" in client.get(RESET).text
    assert "Ask its admin" in ask().text


@pytest.mark.parametrize("uid", ["MQ", "!", "OTk5OTk5OTk5OTk5OTk5OTk5OTk5OTk5", "AA"])
def test_a_made_up_link_does_not_work(ada, client, uid):
    assert "That link does not work" in client.get(f"{RESET}{uid}/a-b/").text


@pytest.mark.parametrize(
    ("url", "parts"),
    [
        ("smtp://localhost", ("localhost", 25, "", "", False, False)),
        ("SMTPS://u:p@Mail.example.org/", ("mail.example.org", 465, "u", "p", False, True)),
        ("smtp+tls://u%40x:p%2F+@host:2525", ("host", 2525, "u@x", "p/+", True, False)),
    ],
)
def test_the_mail_url_is_read(monkeypatch, url, parts):
    monkeypatch.setenv("EMPEROR_MAIL_URL", f" {url}?from=a+b@example.org ")

    names = ["HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_TLS", "USE_SSL"]
    expected = {f"EMAIL_{name}": part for name, part in zip(names, parts, strict=True)}
    assert environment.mail(SITE) == expected | {"DEFAULT_FROM_EMAIL": "a+b@example.org"}
    with pytest.raises(ImproperlyConfigured, match="needs EMPEROR_URL"):
        environment.mail("")


@pytest.mark.parametrize(
    "url",
    [
        "smtps://u:hush@host",
        "smtp://u:hush@host?from=a@example.org",
        "smtps://u@host?from=a@example.org",
        "http://host?from=a@example.org",
        "smtps://host:hush?from=a@example.org",
        "smtps://host/path?from=a@example.org",
        "smtps://host?to=a@example.org",
        "smtps://host?from=a@example.org&tls=0",
        "smtps://?from=a@example.org",
    ],
)
def test_a_wrong_mail_url_is_refused_without_its_password(monkeypatch, url):
    monkeypatch.setenv("EMPEROR_MAIL_URL", url)

    with pytest.raises(ImproperlyConfigured, match="EMPEROR_MAIL_URL must be like") as refusal:
        environment.mail(SITE)
    assert "hush" not in str(refusal.value)
