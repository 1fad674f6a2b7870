"""Two sites on one host, whose cookies a browser keeps in one jar."""

import asyncio
from unittest.mock import patch

import pytest
from django.db import OperationalError

from emperor_site.cookie_names import naming_cookies


def pass_through(cookies="", *, read=lambda: "1a2b", kind="http"):
    """The scope that Django gets, and what the browser gets of Django's answer."""
    seen, sent = {}, []

    async def django(scope, receive, send):
        seen.update(scope)
        headers = [(b"Set-Cookie", b'messages="a=b"; Path=/'), (b"Location", b"/?a=b")]
        await send({"type": "http.response.start", "headers": headers})

    async def send(message):
        sent.append(message)

    scope = {"type": kind, "headers": [(b"cookie", cookies.encode())]}
    with patch("emperor_site.cookie_names.site_id", read):
        asyncio.run(naming_cookies(django)(scope, None, send))
    return seen, sent


@pytest.mark.parametrize(
    ("sent", "seen"),
    [
        ("sessionid_1a2b=ours; sessionid_ffff=theirs", b"sessionid=ours"),
        ("sessionid_1a2b=ours; sessionid=theirs", b"sessionid=ours"),
        ("sessionid=old; csrftoken=old", b"sessionid=old; csrftoken=old"),
        ('messages=theirs; nameless; messages_1a2b="a=b"', b'messages="a=b"'),
        ("messages=theirs", b""),
    ],
)
def test_django_is_given_this_sites_cookies(sent, seen):
    assert pass_through(sent)[0]["headers"] == [(b"cookie", seen)]


def test_every_cookie_that_is_set_has_the_sites_id():
    [answer] = pass_through()[1]

    assert answer["headers"] == [
        (b"Set-Cookie", b'messages_1a2b="a=b"; Path=/'),
        (b"Location", b"/?a=b"),
    ]


def test_nobody_is_treated_as_signed_out_while_the_id_cannot_be_read():
    def fail():
        raise OperationalError

    assert pass_through(read=fail)[0]["busy"]
    assert pass_through(read=fail, kind="websocket") == ({}, [{"type": "websocket.close"}])
