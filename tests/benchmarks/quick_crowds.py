"""A crowd presses Race now at one instant.

A browser posts the form, loads the race's page, and opens two sockets: the race's and the inbox's.
A client of the API becomes a guest, asks for a seat, and opens the race's socket.
"""

import asyncio
import json
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from functools import partial
from http.cookies import SimpleCookie

from tests.benchmarks.entrants import following

PEOPLE = 300
CSRF = "t" * 32
# It prints their cookies.
CLIMBERS = """
import json
from django.test import Client
from accounts.models import User
from games.models import LadderRating
cookies = []
for number in range({people}):
    member = User.objects.create_user(f"climber{{number}}")
    LadderRating.objects.create(user=member, rating=1500, sigma=80, races=30)
    (browser := Client()).force_login(member)
    cookies.append("sessionid=" + browser.cookies["sessionid"].value)
print(json.dumps(cookies))
"""
STOCK_SPRINTS = """
from games.races.dealing import SPRINTS_FOR_A_HALL
from tests.deals import FOR_A_SPRINT, stock_pool
stock_pool(**FOR_A_SPRINT, count=9 * SPRINTS_FOR_A_HALL)  # as the default pool keeps
"""


def press(target, cookie):
    """The race's code, and the headers of whoever is now signed in and has loaded its page."""
    cookies = SimpleCookie(f"csrftoken={CSRF}; {cookie}")

    def headers():
        sent = "; ".join(f"{name}={one.value}" for name, one in cookies.items())
        return {"Cookie": sent, "Origin": target.url}

    answer, content = target.ask("/quick/", {"headers": headers() | {"X-CSRFToken": CSRF}}, "")
    assert answer.status == 302, content
    for line in answer.headers.get_all("Set-Cookie", []):
        cookies.load(line)
    page = answer.headers["Location"]
    target.fetch(page, {"headers": headers()})
    return page.split("/")[2], headers()


def ask_the_api(target):
    [guest] = target.guests(1)
    return target.post("quick/", guest)["code"], guest["headers"]


def all_race(target, ways_in, grade):
    async def race(way_in, threads, sockets):
        loop, url = asyncio.get_running_loop(), f"ws://127.0.0.1:{target.port}/ws/v1"
        code, headers = await loop.run_in_executor(threads, way_in)
        view = await sockets.enter_async_context(following(f"{url}/races/{code}/", headers))
        if "Cookie" in headers:
            await sockets.enter_async_context(following(f"{url}/me/inbox/", headers))
        seated = time.monotonic() - start
        await view.until(lambda view: view["game"])
        assert view["race"]["deal_grade"] == grade
        return seated, time.monotonic() - start, code

    async def everyone():
        with ThreadPoolExecutor(len(ways_in)) as threads:
            async with AsyncExitStack() as sockets:
                return await asyncio.gather(*(race(one, threads, sockets) for one in ways_in))

    yield
    start = time.monotonic()
    seated, racing, codes = zip(*asyncio.run(everyone()), strict=True)
    yield (
        f"all {len(racing)} have their board, in {len(set(codes))} races: after "
        f"{statistics.median(racing):.1f} s in the median, and {max(racing):.1f} s at worst. "
        f"The last was seated and connected after {max(seated):.1f} s"
    )


def newcomers(target):
    """300 newcomers press Race now"""
    yield from all_race(target, [partial(press, target, "")] * PEOPLE, "easy")


def climbers(target):
    """300 people who are high on the ladder press Race now"""
    made = target.run("shell", "-v0", "-c", CLIMBERS.format(people=PEOPLE))
    ways_in = [partial(press, target, cookie) for cookie in json.loads(made.stdout)]
    yield from all_race(target, ways_in, "medium")


def api_clients(target):
    """300 newcomers ask the API for a quick race"""
    yield from all_race(target, [partial(ask_the_api, target)] * PEOPLE, "easy")


BURSTS = [newcomers]
# Each with whether the pool has its sprints.
ON_A_NEW_SITE = [(api_clients, False), (newcomers, False), (climbers, True), (climbers, False)]
