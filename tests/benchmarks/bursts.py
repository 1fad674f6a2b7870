"""Bursts of real use. Each is set up, yields, happens, and yields what its own people got."""

import asyncio
import json
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
from websockets.asyncio.client import connect

from tests.benchmarks import long_pasts, quick_crowds
from tests.benchmarks.clients import SOCKET_OPTIONS, Crowd, listening
from tests.benchmarks.entrants import Entrant, at_the_event
from tests.benchmarks.targets import WON_GAMES
from tests.people import PASSWORD
from tests.server import http, script_to_stock, wait_until
from tests.vectors import moves_to, vector

WON = WON_GAMES[0]
# Django's own parameters, with which the first release hashed: 100 MB each.
OLD_MEMBERS = """
from django.contrib.auth.hashers import Argon2PasswordHasher as Old
from accounts.models import User
hashed = Old().encode({password!r}, Old().salt())
for n in range({number}):
    User(username=f"old{{n}}", password=hashed).save()
"""
# Signing up would spend minutes on hashing. It prints the events' codes and the entrants' sessions.
EVENTS = """
import json
from django.test import Client
from accounts.models import User
from games.features.events.actions import join_event
from games.features.events.forms import COUNTDOWN
from games.features.events.settings import create_event
from games.models import Deal
for pk in range(-{events} * 2, 0):  # the lowest is dealt first
    deal = Deal.proven("emperor", *{proof!r}, "easy", {target})
    deal.pk, deal.pooled = pk, True
    deal.save()
sprint = dict(target={target}, winnable=True, countdown=COUNTDOWN)
sessions = dict()
for number in range({events}):
    members = [User.objects.create_user(f"member{{number}}.{{n}}") for n in range(64)]
    code = create_event(members[0], name="Club", rounds=2, pause=10, race_settings=sprint).code
    for member in members:
        join_event(code, member)
        (browser := Client()).force_login(member)
        sessions.setdefault(code, []).append(browser.cookies["sessionid"].value)
print(json.dumps(sessions))
"""
ALL_DUE_SOON = """
from datetime import timedelta
from django.utils import timezone
from games.models import Event
soon = timezone.now() + timedelta(seconds=10)  # once the others have been timed at rest
Event.objects.update(starts_at=soon, due_at=soon)
"""
ROUND_TARGET = 10
UNTIL_ASSESSED = """
import time
from games.models import Assessment
while Assessment.objects.count() < 64:
    time.sleep(0.25)
"""


def at_once(function, items):
    items = list(items)
    with ThreadPoolExecutor(len(items)) as threads:
        return list(threads.map(function, items))


def played(target, players, moves, **settings):
    """A running race in which everyone has made `moves`: its code, its players, and their doors."""
    people = target.guests(players)
    code = target.start_race(people, seed=WON["seed"], seats=players, **settings)
    doors = [target.door(code, person, moves) for person in people]
    asyncio.run(Crowd.catch_up(doors))
    return code, people, doors


def finish(target, players, spectators):
    code, people, doors = played(target, players, WON["moves"][:-1])
    with listening(doors + [target.door(code)] * spectators):
        yield
        last = {"seq": len(WON["moves"]), "move": WON["moves"][-1]}
        at_once(lambda person: target.post(f"races/{code}/moves/", person, **last), people)
        pages = [f"races/{code}/{route}/" for route in ("replay", "series")]
        at_once(target.fetch, pages * (players + spectators))
    yield "every page has the replay and the series"


def finish_of_8(target):
    """A race of 8 with 20 spectators finishes"""
    return finish(target, 8, 20)


def finish_of_64(target):
    """A race of 64 finishes"""
    return finish(target, 64, 0)


def assessing(target):
    """A race of 64 full games finishes, and all are assessed"""
    target.run("shell", "-c", script_to_stock())
    with ThreadPoolExecutor() as threads:
        assessed = threads.submit(target.run, "shell", "-c", UNTIL_ASSESSED)
        people, (*moves, last) = target.guests(64), vector("won")["moves"]
        code = target.start_race(people, seats=64, winnable=True)
        asyncio.run(Crowd.catch_up([target.door(code, person, moves) for person in people]))
        yield
        win = {"seq": len(moves) + 1, "move": last}
        at_once(lambda person: target.post(f"races/{code}/moves/", person, **win), people)
        assessed.result()
    yield "each has its assessment"


def long_game(target):
    """30 reads of one's own finished game of 9,500 moves"""
    code, [person], _ = played(target, 1, ["draw", "undo"] * 4750, undo="free")
    target.post(f"races/{code}/resign/", person)
    target.restart()
    yield
    at_once(lambda _: target.fetch(f"races/{code}/game/", person), range(30))
    yield "all have it"


def sign_ups(target):
    """400 sign up at once"""
    yield
    at_once(lambda n: target.post("accounts/", username=f"new{n}", password=PASSWORD), range(400))
    yield "all are in"


def old_sign_ins(target):
    """400 sign in at once, with the first release's hashes"""
    target.run("shell", "-c", OLD_MEMBERS.format(password=PASSWORD, number=400))
    yield
    at_once(lambda n: target.post("tokens/", username=f"old{n}", password=PASSWORD), range(400))
    yield "all are in"


def ghosts(target):
    """25 races against 64 ghosts each are made and stopped"""
    source, _, _ = played(target, 64, WON["moves"])
    people = target.guests(25)
    yield
    races = at_once(lambda one: (target.start_race([one], ghosts=source, seats=1), one), people)
    answers = at_once(lambda race: target.post(f"races/{race[0]}/resign/", race[1]), races)
    assert {answer["status"] for answer in answers} == {"finished"}
    yield "all have their results"


def hints(target):
    """110 ask for a hint at once"""
    games = [
        (target.start_race([one], seed=WON["seed"], seats=1), one) for one in target.guests(110)
    ]
    doors = [target.door(*game, WON["moves"][: 2 * n]) for n, game in enumerate(games, 1)]
    asyncio.run(Crowd.catch_up(doors))
    yield
    at_once(lambda game: target.post(f"races/{game[0]}/hint/", game[1]), games)
    yield "all have one"


def stops(target):
    """64 players stop one by one"""
    code, people, doors = played(target, 64, WON["moves"][:100])
    with listening(doors):
        yield
        for person in people:
            target.post(f"races/{code}/resign/", person)
            time.sleep(0.1)
    yield "all have stopped"


def bots(target):
    """50 races of 7 bots start"""
    races = [(target.post("races/", one, countdown=0)["code"], one) for one in target.guests(50)]
    for code, host in races:
        for level in ["easy", "fair", "strong"] * 2 + ["strong"]:
            target.post(f"races/{code}/bots/", host, level=level)
    yield
    at_once(lambda race: target.post(f"races/{race[0]}/start/", race[1]), races)
    for code, _ in races:
        while not all(
            row["seq"]
            for row in json.loads(target.fetch(f"races/{code}/"))["standings"]
            if row["kind"] == "bot"
        ):
            time.sleep(0.25)
    yield "every bot has begun"


def events_of_64(target, events):
    """By code, the members of events that wait for their organisers, who are each one's first."""
    proof = [vector("won")["seed"], moves_to(ROUND_TARGET)]
    script = EVENTS.format(events=events, target=ROUND_TARGET, proof=proof)
    sessions = json.loads(target.run("shell", "-v0", "-c", script).stdout)
    headers = {"X-CSRFToken": (csrf := "t" * 32), "Origin": target.url}
    return {
        code: [{"headers": headers | {"Cookie": f"csrftoken={csrf}; sessionid={k}"}} for k in keys]
        for code, keys in sessions.items()
    }


def event_of_64(target):
    """An event of 64 runs two rounds, and every page goes into each and back"""
    [(code, people)] = events_of_64(target, 1).items()
    with at_the_event([Entrant(target, code, person) for person in people]) as all_begin:
        yield
        evening = all_begin(Entrant.stay)
        target.post(f"events/{code}/start/", people[0])
        evening.result()
        standings = json.loads(target.fetch(f"events/{code}/"))["standings"]
        assert [all(row["by_round"]) for row in standings] == [True] * 64
        yield "all have the final table"


def crowd_start(target):
    """Eight events of 64 members begin a round at one instant"""
    events = events_of_64(target, 8)
    entrants = [Entrant(target, code, person) for code in events for person in events[code]]
    with at_the_event(entrants) as all_begin:
        entering = all_begin(Entrant.enter_round)
        target.run("shell", "-c", ALL_DUE_SOON)
        yield
        early, waited, late = zip(*entering.result(), strict=True)
        yield (
            f"all {len(late)} have their board: {statistics.median(late):.2f} s after the clock's "
            f"start in the median, and {max(late):.2f} s at worst. The last had connected "
            f"{min(early):.1f} s before it, and no countdown waited over {max(waited):.1f} s"
        )


def return_of_sockets(target):
    """500 sockets return after a restart"""
    doors = [door for _ in range(125) for door in target.race(target.browsers(4))[0]]
    asyncio.run(Crowd.catch_up([door._replace(moves=door.moves[:100]) for door in doors]))
    target.restart()

    async def come_back(door):
        socket = await connect(door.url, additional_headers=door.headers, **SOCKET_OPTIONS)
        assert f'"you":"{door.player}"' in await socket.recv()
        return socket

    async def all_come_back():
        return await asyncio.gather(*map(come_back, doors))

    yield
    with asyncio.Runner() as runner:
        sockets = runner.run(all_come_back())
        yield "all have a snapshot"
    assert len(sockets) == 500


def locked_row(target):
    """One race's row is locked for 8 s, while its 8 players move and talk"""
    code, people, doors = played(target, 8, [])

    def move(door):
        asyncio.run(Crowd.catch_up([door._replace(moves=WON["moves"][:3])]))

    def talk(person):
        target.post(f"races/{code}/chat/", person, text="Anyone there?")

    yield
    with ThreadPoolExecutor(16) as threads:
        with psycopg.connect(target.environment["DATABASE_URL"]) as database:
            database.execute("SELECT 1 FROM games_race WHERE code = %s FOR UPDATE", [code])
            waiting = [threads.map(move, doors), threads.map(talk, people)]
            time.sleep(8)
        assert [len(list(answers)) for answers in waiting] == [8, 8]
    yield "their moves and chat messages are stored"


def silence(target, postgresql):
    """How long until a move is refused, `/healthz` fails, and play goes on after the silence."""
    _, _, [door] = played(target, 1, [])

    async def answer_to_a_move(socket):
        await socket.send(json.dumps({"type": "move", "seq": 1, "move": "draw"}))
        while (frame := json.loads(await socket.recv()))["type"] not in ("ack", "error"):
            pass
        return frame.get("code", "ack")

    async def measure():
        socket = await connect(door.url, additional_headers=door.headers, **SOCKET_OPTIONS)
        await socket.recv()
        with postgresql.frozen():
            start = time.monotonic()
            assert await asyncio.wait_for(answer_to_a_move(socket), 60) == "unavailable"
            refused = time.monotonic() - start
            wait_until(lambda: http.get(f"{target.url}/healthz").status_code == 503)
            reported = time.monotonic() - start
            await asyncio.sleep(5)
        start = time.monotonic()
        while (answer := await answer_to_a_move(socket)) != "ack":
            assert answer == "unavailable"
            await asyncio.sleep(0.1)
        return refused, reported, time.monotonic() - start

    return asyncio.run(measure())


BURSTS = [
    *long_pasts.BURSTS,
    *quick_crowds.BURSTS,
    *(finish_of_8, finish_of_64, long_game, sign_ups, old_sign_ins, ghosts, hints, stops, bots),
    *(assessing, event_of_64, crowd_start, return_of_sockets),
]
