"""Bursts whose cost could grow with what came before: a person's games, rematches, or chat."""

import statistics
import time

from tests.benchmarks.clients import listening
from tests.benchmarks.targets import Door
from tests.people import PASSWORD
from tests.server import http

VOID_THE_CHEAT = """
import time
from accounts.models import User
from games.features.moderation.actions import void_results
from games.models import Game
void_results(User.objects.get(username="cheat"))
while Game.objects.filter(status="voided").count() < 300:
    time.sleep(0.5)
"""


def add_history(target, people, number, **options):
    """The code of the last race."""
    call = f"add_history({[one['player'] for one in people]}, {number}, **{options})"
    script = f"from tests.benchmarks.history import add_history; print({call})"
    return target.run("shell", "-c", script).stdout.split()[-1]


def member(target, username):
    person = target.post("accounts/", username=username, password=PASSWORD)
    return person | {"headers": {"Authorization": f"Token {person['token']}"}}


def veteran(target):
    """A guest in a browser, who has played 5,000 races and is in 20 events."""
    [guest], owner = target.browsers(1), member(target, "organiser")
    guest |= target.post("me/name/", guest, name="Veteran")
    add_history(target, [guest, owner], 5000)
    for _ in range(20):
        target.post(f"events/{target.post('events/', owner, name='Club')['code']}/join/", guest)
    return guest


def send_form(target, path, person, **fields):
    """Returns how long it took."""
    answer = http.post(target.url + path, data=fields, headers=person["headers"], timeout=120)
    assert answer.status_code == 302, answer.text
    return f"{answer.elapsed.total_seconds():.2f} s"


def veteran_signs_up(target):
    """A guest with 5,000 games signs up"""
    guest, passwords = veteran(target), {"password1": PASSWORD, "password2": PASSWORD}
    yield
    yield "it took " + send_form(target, "/accounts/signup/", guest, username="vera", **passwords)


def veteran_signs_in(target):
    """A guest with 5,000 games signs in to an account with 500"""
    guest = veteran(target)
    add_history(target, [member(target, "vera")], 500)
    credentials = {"username": "vera", "password": PASSWORD}
    yield
    yield "it took " + send_form(target, "/accounts/login/", guest, **credentials)


def voiding(target):
    """A cheat's 5,000 results are ordered void, and the first 300 are voided"""
    target.run("shell", "-c", "from tests.benchmarks.history import add_cheat; add_cheat(5000)")
    yield
    target.run("shell", "-c", VOID_THE_CHEAT)
    yield "the job goes on with the rest"


def long_series(target):
    """After 200 rematches of 64, each player joins the next and reads the series"""
    people, seconds = target.guests(64), []
    last = add_history(target, people, 200, as_rematches=True)
    yield
    for person in people:
        code = target.post(f"races/{last}/rematch/", person)["code"]
        start = time.monotonic()
        target.fetch(f"races/{code}/series/", person)
        seconds.append(time.monotonic() - start)
    first, median = 1000 * seconds[0], 1000 * statistics.median(seconds)
    yield f"the first read took {first:.0f} ms, and the median {median:.0f}"


def event_chat(target):
    """64 entrants say a line each in a full chat, while 500 pages follow the event"""
    code = target.post("events/", member(target, "organiser"), name="Club")["code"]
    people, route = target.guests(64), f"events/{code}/"
    for person in people:
        target.post(route + "join/", person)
        for _ in range(2):
            target.post(route + "chat/", person, text="Good evening, and good luck to all of you")
    with listening([Door(f"ws://127.0.0.1:{target.port}/ws/v1/{route}?chat=changes", {})] * 500):
        yield
        for person in people:
            target.post(route + "chat/", person, text="Ready when you are")
            time.sleep(0.1)
        yield "all have spoken"


BURSTS = [veteran_signs_up, veteran_signs_in, voiding, long_series, event_chat]
