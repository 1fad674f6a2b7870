"""Scripted guests for an event on a running server: `python -m tests.benchmarks.guests --help`.

They come through the door, pick a team, play every round that seats them, and watch the final.
They stay until the evening is over. The server must be on 127.0.0.1.
"""

import argparse
import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from math import inf
from random import Random
from urllib.parse import urlsplit

from tests.benchmarks.entrants import Entrant, Habits
from tests.benchmarks.targets import Api

AT_THE_DOOR = 20  # at once
PACE = 1.2  # seconds a move. Each guest's own is up to a third more or less
GIVE_UP = 0.1  # the share of them who stop within 40 moves
FIRST_NAMES = """
    Ada Amir Bea Carlos Chen Dara Elif Emma Femi Greta Hana Ivan Jo Kofi Lena Liam Maya Mei Noor Olu
    Omar Priya Quinn Rosa Sam Sofia Tariq Uma Viktor Wanjiru Xavier Yuki Zoë
""".split()  # noqa: SIM905
SURNAMES = """
    Abara Berg Costa Dubois Eze Fischer García Haddad Ito Jones Kim Lindqvist Mbeki Novak O'Neill
    Patel Quist Rossi Singh Tanaka Usman Varga Wong Xu Yilmaz Zhang Ahmed Brown Cohen Diaz Evans
""".split()  # noqa: SIM905
NAMES = [" ".join(name) for name in product(FIRST_NAMES, SURNAMES)]


async def let_in(api, code, count, pace=PACE):
    """So many entrants, with their pages open. Some are namesakes."""
    random, loop = Random(count), asyncio.get_running_loop()
    teams = json.loads(api.fetch(f"events/{code}/?lists=short"))["teams"]

    def join(name, team):
        api.ask(f"/e/{code}/")
        token = api.post("guests/", name=name, event=code)["token"]
        person = {"headers": {"Authorization": f"Token {token}"}}
        api.post(f"events/{code}/join/?lists=short", person, team=team)
        return person

    async def come():
        name, team = random.choice(NAMES), random.choice(teams or [None])
        patience = random.randrange(10, 40) if random.random() < GIVE_UP else inf
        habits = Habits(pace * random.uniform(2 / 3, 4 / 3), patience)
        entrant = Entrant(api, code, await loop.run_in_executor(door, join, name, team), habits)
        await entrant.arrive()
        return entrant

    with ThreadPoolExecutor(AT_THE_DOOR) as door:
        return await asyncio.gather(*(come() for _ in range(count)))


async def attend(api, code, count, pace):
    entrants = await let_in(api, code, count, pace)
    print(f"{count} have joined.", flush=True)
    await asyncio.gather(*(entrant.stay() for entrant in entrants))
    await asyncio.gather(*(entrant.leave() for entrant in entrants))
    print(f"The evening is over. They played {sum(len(one.rounds) for one in entrants)} games.")


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks.guests", description=__doc__)
    parser.add_argument("url", type=urlsplit, help="such as http://127.0.0.1:8000")
    parser.add_argument("code", help="the event's")
    parser.add_argument("count", type=int, help="1 to 1,000")
    parser.add_argument("--pace", type=float, default=PACE, help="seconds a move, on average")
    given = parser.parse_args()
    if given.url.hostname not in ("127.0.0.1", "localhost") or given.url.scheme != "http":
        parser.error("The server must be on http://127.0.0.1.")
    if not 1 <= given.count <= 1000:
        parser.error("An event takes 1 to 1,000 entrants.")
    asyncio.run(attend(Api(given.url.port or 80), given.code, given.count, given.pace))


if __name__ == "__main__":
    main()
