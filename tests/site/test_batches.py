"""Sockets that come in a crowd share their reads."""

import asyncio
import threading

import pytest
from django.contrib.auth import BACKEND_SESSION_KEY
from django.test import Client

from accounts.models import User
from accounts.sockets import SocketAuthentication
from emperor_site.common.batches import BatchedRead


def ask(reads, keys):
    async def together():
        return await asyncio.gather(*map(reads.get, keys), return_exceptions=True)

    return asyncio.run(together())


def test_those_who_ask_together_share_one_read():
    calls = []

    def read(keys):
        calls.append(sorted(keys))
        return {key: key.upper() for key in keys if key != "c"}

    assert ask(BatchedRead(read), "abac") == ["A", "B", "A", None]
    assert calls == [["a", "b", "c"]]


def test_a_large_crowd_is_read_a_hundred_at_a_time():
    reads = BatchedRead(lambda keys: dict.fromkeys(keys, len(keys)))

    assert ask(reads, map(str, range(230))) == [100] * 200 + [30] * 30


def test_when_a_read_fails_the_next_in_line_reads_for_the_rest():
    faults = [fault := OSError()]

    def read(keys):
        if faults:
            raise faults.pop()
        return {key: key.upper() for key in keys}

    assert ask(BatchedRead(read), "abc") == [fault, "B", "C"]


def test_nobody_is_answered_from_a_read_that_began_before_they_asked():
    stored, has_read, may_return = {"a": "old"}, threading.Event(), threading.Event()

    def read(keys):
        found = dict(stored)
        has_read.set()
        may_return.wait(30)
        return found

    async def overlap():
        reads = BatchedRead(read)
        first = asyncio.create_task(reads.get("a"))
        await asyncio.to_thread(has_read.wait, 30)
        stored["a"] = "new"
        asyncio.get_running_loop().call_soon(may_return.set)
        return await reads.get("a"), await first

    assert asyncio.run(overlap()) == ("new", "old")


@pytest.fixture
def identify(site):
    """The users whose sockets these browsers would open, all at once."""

    async def together(browsers):
        def scope_of(browser):
            cookie = f"sessionid={browser.cookies['sessionid'].value}"
            headers = {"host": "testserver", "origin": "http://testserver", "cookie": cookie}
            return {"headers": [(name.encode(), text.encode()) for name, text in headers.items()]}

        check = SocketAuthentication(None).identify
        found = await asyncio.gather(*(check(scope_of(browser)) for browser in browsers))
        return [credential and credential.user_id for credential in found]

    return lambda browsers: site.portal.call(together, browsers)


def test_each_session_in_a_crowd_is_checked_as_django_would(identify):
    users = [User.objects.create_user(name) for name in ("ada", "bob", "cy", "dee", "eve", "fay")]
    browsers = [Client() for _ in users]
    for browser, user in zip(browsers, users, strict=True):
        browser.force_login(user)
    User.objects.filter(username="bob").update(password="another")
    User.objects.filter(username="cy").update(is_active=False)
    browsers[3].session.delete()
    session = browsers[4].session
    session[BACKEND_SESSION_KEY] = "another.Backend"
    session.save()

    assert identify(browsers) == [users[0].pk, None, None, None, None, users[5].pk]
    signed_in = [one.get("/").wsgi_request.user.pk for one in browsers]
    assert signed_in == [users[0].pk, None, None, None, None, users[5].pk]
