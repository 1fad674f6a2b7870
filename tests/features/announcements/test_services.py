"""What reaches the services, which are all a mock on loopback."""

import io
import json
import logging
import os
import subprocess
import sys

import pytest
from apprise.plugins.discord import NotifyDiscord
from apprise.plugins.slack import NotifySlack
from apprise.plugins.telegram import NotifyTelegram
from django.core.exceptions import ImproperlyConfigured

from games.features.announcements import services, words
from games.features.announcements.services import Service, configured_services
from games.models import Event

DISCORD = f"discord://{'1' * 18}/{'t' * 64}"
SLACK = "slack://T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ"
TELEGRAM = "tgram://123456789:abcdefg_hijklmnop/100"
LINK = "https://cards.example.org/e/abcdefghjk/"


def told(url, text="Hello"):
    service = Service(1, url)
    service.tell(text)
    service.waiting.join()


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone ＠here <@123> <!channel>", "everyone here 123 channel"),
        ("@ada:matrix.org #room +4412345", "ada matrix·org room 4412345"),
        ("[a](https://b.example) www｡c。org", "a (https: b·example) www c org"),
        ("**a** _b_ ~c~ `d` ||e|| $f$ {g} \\h", "a b c d e f g h"),
        ("/ban :smile: <b>&#64;\u202e\nx", "ban smile: b & 64; x"),
        ("***", "?"),
        *[(name, name) for name in ("Zoë O'Neil-李 🎉", "St. Mary’s: R&D, 2nd (bot)!", "हिन्दी")],
    ],
)
def test_a_name_keeps_only_what_no_service_gives_a_meaning(name, shown):
    assert words.plain(name) == shown


@pytest.mark.parametrize(
    "url",
    [
        DISCORD,
        f"{DISCORD}?format=markdown",
        SLACK,
        f"{SLACK}?blocks=yes",
        TELEGRAM,
        f"{TELEGRAM}?format=markdown",
        "matrix://user:token@{address}?mode=matrix&format=markdown",
        "mmost://{address}/token",
    ],
)
def test_no_name_mentions_or_links_in_what_a_service_gets(url, channels, settings, monkeypatch):
    mock = f"http://{channels.address}"
    monkeypatch.setattr(NotifyDiscord, "notify_url", mock)
    monkeypatch.setattr(NotifySlack, "webhook_url", f"{mock}/slack")
    monkeypatch.setattr(NotifyTelegram, "notify_url", f"{mock}/bot")
    settings.PUBLIC_URL, settings.SITE_NAME = "https://cards.example.org", "@here *Cards*"
    event = Event(name="<!channel> [x](http://evil.example)", code="abcdefghjk")
    row = {"place": 1, "points": 1, "player": "guest~1", "name": "@everyone <@123>"}

    text = words.evening_is_over(event, [row], [row | {"name": "@room `evil.example`"}])
    told(url.format(address=channels.address), text)

    [(_, payload)] = channels.posts
    sent = json.dumps(payload, ensure_ascii=False).replace("\\\\", "").replace("&nbsp;", " ")
    assert [part for part in ("@", "<!", "*", "`", "](", "evil.", "mentions") if part in sent] == []
    assert "everyone 123" in sent
    assert LINK in sent


def test_a_service_that_hangs_holds_up_no_other(channels, monkeypatch):
    monkeypatch.setattr(services, "RETRY_AFTER", ())
    hanging = Service(1, f"json://{channels.address}/hangs?rto=600")
    hanging.tell("One")
    hanging.tell("Two")

    told(f"json://{channels.address}/works")

    assert "/works" in dict(channels.posts)
    assert hanging.waiting.unfinished_tasks == 2

    channels.released.set()
    hanging.waiting.join()  # or its thread would log its failures in a later test


@pytest.mark.parametrize(("path", "tries"), [("fails?rto=600", [3]), ("hangs?rto=0.5", [0, 1])])
def test_a_failure_is_retried_unless_it_may_have_arrived_and_is_logged_without_the_url(
    channels, monkeypatch, caplog, path, tries
):
    monkeypatch.setattr(services, "RETRY_AFTER", (0, 0))
    caplog.set_level(logging.DEBUG)
    log = io.StringIO()  # pytest's own also listens to loggers that pass nothing on
    monkeypatch.setattr(logging.root, "handlers", [logging.StreamHandler(log)])

    told(f"json://{channels.address}/s3cret/{path}")

    assert len(channels.posts) in tries
    assert "URL number 1 in EMPEROR_ANNOUNCE (JSON) did not accept" in log.getvalue()
    assert "s3cret" not in log.getvalue()


def test_what_has_waited_too_long_is_not_sent(channels, monkeypatch):
    monkeypatch.setattr(services, "STALE_SECONDS", -1)
    told(f"json://{channels.address}")
    assert channels.posts == []


@pytest.mark.parametrize("wrong", ["s3cret", "nosuch://s3cret", "tgram://s3cret", "json://[s3cret"])
def test_a_wrong_url_is_named_by_its_number(settings, wrong):
    settings.ANNOUNCE_URLS = ["json://127.0.0.1", wrong]
    with pytest.raises(ImproperlyConfigured, match="URL number 2 in EMPEROR_ANNOUNCE") as caught:
        configured_services()
    assert "s3cret" not in str(caught.value)


def run(tmp_path, urls, *arguments):
    variables = {"DJANGO_SETTINGS_MODULE": "emperor_site.settings", "EMPEROR_ANNOUNCE": urls}
    variables["EMPEROR_DATA_DIR"] = str(tmp_path)
    command = [sys.executable, "-c", *arguments]
    return subprocess.run(
        command,
        env=os.environ | variables,
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )


def test_a_wrong_url_stops_the_server_and_is_not_printed(tmp_path):
    main = "from emperor_site.cli import main; main()"
    ended = run(tmp_path, "tgram://s3cret", main, "serve", "--port", "0")
    assert ended.stderr.startswith("emperor: URL number 1 in EMPEROR_ANNOUNCE is not one")
    assert "s3cret" not in ended.stdout + ended.stderr


def test_a_site_that_announces_nothing_does_not_load_apprise(tmp_path):
    script = (
        "import django, sys; django.setup(); import games.worker; print('apprise' in sys.modules)"
    )
    assert run(tmp_path, "", script).stdout == "False\n"
