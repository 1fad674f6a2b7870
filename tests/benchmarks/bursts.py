"""Bursts of real use. Each is set up, yields, happens, and yields what its own people got."""

import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
from websockets.asyncio.client import connect

from tests.benchmarks.clients import SOCKET_OPTIONS, Crowd, listening
from tests.benchmarks.entrants import attend
from tests.benchmarks.targets import WON_GAMES
from tests.people import PASSWORD
from tests.server import http, wait_until

WON = WON_GAMES[0]
# Django's own parameters, with which the first release hashed: 100 MB each.
OLD_MEMBERS = """
from django.contrib.auth.hashers import Argon2PasswordHasher as Old
from accounts.models import User
hashed = Old().encode({password!r}, Old().salt())
for n in range({number}):
    User(username=f"old{{n}}", password=hashed).save()
"""
POOLED_DEALS = """
from games.models import Deal
for pk in (-2, -1):  # the lowest is dealt first
    deal = Deal.proven("emperor", *{proof!r}, "easy")
    deal.pk, deal.pooled = pk, True
    deal.save()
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


def event_of_64(target):
    """An event of 64 runs two rounds, and every page goes into each and back"""
    owner = target.post("accounts/", username="organiser", password=PASSWORD)
    owner["headers"] = {"Authorization": f"Token {owner['token']}"}
    sprint = {"target": 20, "winnable": True, "countdown": 10}
    code = target.post("events/", owner, name="Club", rounds=2, pause=20, race_settings=sprint)[
        "code"
    ]
    target.run("shell", "-c", POOLED_DEALS.format(proof=[WON[key] for key in ("seed", "moves")]))
    people = target.browsers(64)
    for person in people:
        target.post(f"events/{code}/join/", person)
    yield
    asyncio.run(
        attend(target, code, people, begin=lambda: target.post(f"events/{code}/start/", owner))
    )
    standings = json.loads(target.fetch(f"events/{code}/"))["standings"]
    assert [all(row["by_round"]) for row in standings] == [True] * 64
    yield "all have the final table"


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
    *(finish_of_8, finish_of_64, long_game, sign_ups, old_sign_ins, ghosts, hints, stops, bots),
    *(event_of_64, return_of_sockets),
]
