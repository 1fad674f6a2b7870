"""The real server beside the textbook design: `python -m tests.benchmarks.server [WORK…]`."""

import asyncio
import statistics
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

import httpx

from tests.benchmarks.clients import Crowd, p99_ms
from tests.benchmarks.targets import Emperor, Textbook, UnderUvicorn
from tests.people import PASSWORD
from tests.services.programs import PostgreSQL, Redis


def players_of(target, races):
    return [door for _ in range(races) for door in target.race()[0]]


async def measure(target, doors, *, timing_progress=False, **pace):
    """The crowd after its play, and the server's CPU for each move, in µs."""
    async with Crowd(timing_progress=timing_progress).connected(doors) as crowd:
        before, start = target.cpu_seconds(), time.monotonic()
        await crowd.play(**pace)
        crowd.moves_a_second = round(len(crowd.acks) / (time.monotonic() - start))
        await crowd.settle()
        return crowd, round(1e6 * (target.cpu_seconds() - before) / len(crowd.acks))


def compare(title, folders, work, environment=dict, kinds=(Textbook, Emperor, UnderUvicorn)):
    print(title)
    costs = []
    for kind in kinds:
        with kind(next(folders), **environment()) as target:
            crowd, cost = asyncio.run(work(target))
        costs.append(cost)
        figures = (
            f"{cost} µs a move, {crowd.moves_a_second} moves/s, ack p99 {p99_ms(crowd.acks)} ms"
        )
        figures += f", progress p99 {p99_ms(crowd.progress)} ms" if crowd.progress else ""
        figures += f", {costs[0] / cost:.1f} times less CPU" if len(costs) > 1 else ""
        print(f"  {kind.name}: {figures}", flush=True)


async def play_flat_out(target):
    # Emperor plays whole games. The textbook's moves all cost the same, and would take minutes.
    seconds = 8 if isinstance(target, Textbook) else None
    return await measure(target, players_of(target, 50), seconds=seconds)


def flat_out(folders):
    compare("200 players flat out, SQLite", folders, play_flat_out)


def flat_out_on_postgresql(folders):
    with PostgreSQL() as postgresql, Redis() as redis:
        services = lambda: {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url}  # noqa: E731
        compare("200 players flat out, PostgreSQL and Redis", folders, play_flat_out, services)


def audience(folders):
    async def work(target):
        players, spectator = target.race()
        return await measure(target, players + [spectator] * 500, per_second=2, seconds=10)

    compare("A race of four at 2 moves a second each, with 500 spectators", folders, work)


def latency(folders):
    async def work(target):
        doors = players_of(target, 125)
        return await measure(target, doors, timing_progress=True, per_second=2, seconds=20)

    compare("500 players at 2 moves a second", folders, work)


def memory(folders):
    async def sockets(target):
        doors = players_of(target, 250)
        before = target.megabytes()
        async with Crowd().connected(doors) as crowd:
            await crowd.play(per_second=1, seconds=3)
            print(f"  {1000 * (target.megabytes() - before) / len(doors):.0f} kB a player's socket")

    async def races(target):
        pairs = [target.guests(2) for _ in range(50)]
        for done in range(50, 2001, 50):
            doors = [door for pair in pairs for door in target.race(pair)[0]]
            async with Crowd().connected([d._replace(moves=d.moves[:20]) for d in doors]) as crowd:
                await crowd.play()
                for door in doors:
                    url = door.url.replace("ws:", "http:").replace("/ws/", "/api/") + "resign/"
                    target.client.post(url, headers=door.headers).raise_for_status()
            if done % 500 == 0:
                print(f"  {target.megabytes():.0f} MB after {done} finished races", flush=True)

    print("Memory")
    for work in (sockets, races):
        with Emperor(next(folders)) as target:
            asyncio.run(work(target))


def scale(folders):
    def median_ms(request):
        answers = (request().raise_for_status() for _ in range(15))
        return round(1000 * statistics.median(answer.elapsed.total_seconds() for answer in answers))

    print("With more stored races: µs of CPU a move, and the median ms of pages")
    with (
        Emperor(next(folders)) as target,
        httpx.Client(base_url=target.url, trust_env=False) as admin,
    ):
        target.create_superuser("admin", PASSWORD)
        token = admin.get("/admin/login/").cookies["csrftoken"]
        admin.post(
            "/admin/login/",
            data={"username": "admin", "password": PASSWORD, "csrfmiddlewaretoken": token},
        )
        total = 0
        for more in (10_000, 90_000):
            for _ in range(more // 10_000):
                script = "from tests.benchmarks.history import add_races; add_races(10_000)"
                target.run("shell", "-c", script)
            total += more
            _, cost = asyncio.run(measure(target, players_of(target, 10)))
            paths = ["/", *(f"/admin/games/{model}/" for model in ("race", "game", "deal"))]
            pages = ", ".join(f"{path} {median_ms(lambda p=path: admin.get(p))}" for path in paths)
            print(f"  {total} races: a move {cost}, {pages}", flush=True)


WORK = {
    work.__name__: work
    for work in (flat_out, flat_out_on_postgresql, audience, latency, memory, scale)
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(WORK):
        sys.exit(f"There is no benchmark {', '.join(unknown)}. Choose from: {', '.join(WORK)}.")
    with tempfile.TemporaryDirectory(prefix="emperor-bench-") as scratch:
        folders = (Path(scratch, str(number)) for number in count())
        for name in sys.argv[1:] or WORK:
            WORK[name](folders)
