"""The real server beside the textbook design: `emperor bench [WORK…]`."""

import asyncio
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path

import httpx

from tests.benchmarks import bursts, quick_crowds
from tests.benchmarks.clients import Crowd, listening, p99_ms
from tests.benchmarks.hall import evening
from tests.benchmarks.spectator import spectator
from tests.benchmarks.targets import Emperor, Team, Textbook, UnderUvicorn, peak_memory
from tests.people import PASSWORD
from tests.server import cookie_of
from tests.services.programs import PostgreSQL, Redis


class Site:
    """Makes servers, each with a new database."""

    def __init__(self, scratch, postgresql=None, redis=None):
        self.postgresql, self._redis = postgresql, redis
        self._folders = (Path(scratch, str(number)) for number in count())

    def server(self, kind=Emperor, **environment):
        if self.postgresql:
            environment = {"REDIS_URL": self._redis.url, "SECRET_KEY": "shared", **environment}
            environment.setdefault("DATABASE_URL", self.postgresql.new_database())
        return kind(next(self._folders), **environment)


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


def compare(title, site, work, kinds=(Textbook, Emperor)):
    print(title)
    costs = []
    for kind in kinds:
        with site.server(kind) as target:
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


def flat_out(site):
    compare("200 players flat out", site, play_flat_out)


def under_uvicorn(site):
    compare("200 players flat out", site, play_flat_out, (Textbook, UnderUvicorn))


def light(site):
    async def work(target):
        return await measure(target, players_of(target, 10), per_second=1, seconds=15)

    compare("40 players at a move a second", site, work)


def audience(site):
    async def work(target):
        players, watcher = target.race()
        return await measure(target, players + [watcher] * 500, per_second=2, seconds=10)

    compare("A race of four at 2 moves a second each, with 500 spectators", site, work)


def latency(site):
    async def work(target):
        doors = players_of(target, 125)
        return await measure(target, doors, timing_progress=True, per_second=3, seconds=20)

    compare("500 players at 3 moves a second", site, work)


def memory(site):
    async def sockets(target):
        doors = players_of(target, 250)
        before = target.megabytes()
        async with Crowd().connected(doors) as crowd:
            await crowd.play(per_second=1, seconds=3)
            print(f"  {1000 * (target.megabytes() - before) / len(doors):.0f} kB a player's socket")

    async def races(target):
        pairs = [target.guests(2) for _ in range(50)]
        for done in range(50, 3001, 50):
            doors = [door for pair in pairs for door in target.race(pair)[0]]
            async with Crowd().connected([d._replace(moves=d.moves[:20]) for d in doors]) as crowd:
                await crowd.play()
                for door in doors:
                    code = door.url.split("/")[-2]
                    target.post(f"races/{code}/resign/", {"headers": door.headers})
            if done % 500 == 0:
                print(f"  {target.megabytes():.0f} MB after {done} finished races", flush=True)

    print("Memory")
    for work in (sockets, races):
        with site.server() as target:
            asyncio.run(work(target))


def scale(site):
    def median_ms(request):
        answers = (request().raise_for_status() for _ in range(15))
        return round(1000 * statistics.median(answer.elapsed.total_seconds() for answer in answers))

    print("With more stored races: µs of CPU a move, and the median ms of pages")
    with (
        site.server() as target,
        httpx.Client(base_url=target.url, trust_env=False) as admin,
    ):
        target.create_superuser("admin", PASSWORD)
        token = cookie_of("csrftoken", admin.get("/admin/login/").cookies)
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


def burst(happening, site):
    """What 100 others, at a move a second each, feel of it."""
    has_a_pool = happening.__name__ in ("sign_ups", "old_sign_ins", "event_of_64")
    with site.server(EMPEROR_POOL="9" if has_a_pool else "0") as target:
        others, steps = players_of(target, 25), happening(target)
        next(steps)
        with listening(others, per_second=1) as moves, peak_memory(target) as peak:
            time.sleep(6)
            target.refusals, start = 0, time.monotonic()
            outcome, end = next(steps), time.monotonic()
            time.sleep(2)
        steps.close()
    at_rest = [wait for sent, wait in moves if start - 5 < sent < start - 0.2]
    during = [wait for sent, wait in moves if start - 0.2 <= sent < end + 1]
    print(
        f"{happening.__doc__}\n  Others' ack p99: {p99_ms(during)} ms, at rest {p99_ms(at_rest)}, "
        f"longest {1000 * max(during):.0f}. After {end - start:.1f} s and {target.refusals} "
        f"refusals, {outcome}. At most {max(peak):.0f} MB.",
        flush=True,
    )


def hall(site):
    """With PostgreSQL, also twice as many on two workers."""
    print("An event of 500 on one worker")
    with site.server() as target:
        evening(target, 500)
    if site.postgresql:
        print("An event of 1,000 on two workers")
        with site.server(partial(Team, size=2)) as team:
            evening(team, 1000)


def race_now(site):
    print("On a site that has just started, with a pool of the default size")
    for crowd, is_stocked in quick_crowds.ON_A_NEW_SITE:
        with site.server() as target:
            next(steps := crowd(target))
            if is_stocked:
                target.run("shell", "-c", quick_crowds.STOCK_SPRINTS)
            del target.environment["EMPEROR_POOL"]
            target.restart()
            outcome = next(steps)
        pool = "it has its sprints" if is_stocked else "it is empty"
        print(f"  {crowd.__doc__}, and {pool}. After {target.refusals} refusals, {outcome}.")


def at_rest(site):
    with site.server(EMPEROR_POOL="9") as target, peak_memory(target) as samples:
        time.sleep(60)
    print(
        "A new site's first minute, while its pool of deals fills\n"
        f"  Median {statistics.median(samples):.0f} MB, and at most {max(samples):.0f} MB."
    )


def silence(site):
    with site.server() as target:
        refused, reported, resumed = bursts.silence(target, site.postgresql)
    print(
        f"PostgreSQL goes silent\n  `unavailable` after {refused:.1f} s, and /healthz fails by "
        f"{reported:.1f} s. Play goes on {resumed:.1f} s after it is back."
    )


def workers(site):
    async def work(team):
        doors = players_of(team, 25 * team.size)
        return await measure(team, doors, timing_progress=True, per_second=1, seconds=10)

    print("100 players for each worker, at a move a second, wherever the port sends them")
    for size in (1, 2, 3):
        with site.server(partial(Team, size=size)) as team:
            crowd, cost = asyncio.run(work(team))
        print(
            f"  {size}: {cost} µs a move, ack p99 {p99_ms(crowd.acks)} ms, "
            f"progress p99 {p99_ms(crowd.progress)} ms",
            flush=True,
        )
    one_worker_among_busy_ones(site)


def one_worker_among_busy_ones(site):
    def doors(races, sources):
        return [one._replace(source=sources.pop()) for one in players_of(team, races)]

    def show(load):
        time.sleep(2)
        before = [sum(worker.cpu_times()[:2]) for worker in sources]
        time.sleep(8)
        used = [sum(w.cpu_times()[:2]) - was for w, was in zip(sources, before, strict=True)]
        print(f"  {load}: {', '.join(f'{1000 * cpu / 8:.0f}' for cpu in used)}", flush=True)

    with site.server(partial(Team, size=3)) as team:
        sources = team.sources(900)
        print(f"900 connections go to three workers: {[len(its) for its in sources.values()]}")
        first, second, third = sources.values()
        mixed = [source for pair in zip(second, third, strict=False) for source in pair]
        print("Their ms of CPU a second. The first has 100 players or none, the others 300 or none")
        show("All idle")
        with ExitStack() as others:
            with listening(doors(25, first), per_second=1):
                show("Only the first is loaded")
                others.enter_context(listening(doors(75, mixed), per_second=2))
                show("All are")
            show("Only the others are")


def first_start(site):
    server, seconds = site.server(), []
    for _ in range(2):
        start = time.monotonic()
        with server:
            seconds.append(time.monotonic() - start)
    print("Until it answers\n  The first start: {:.1f} s. The second: {:.1f} s.".format(*seconds))


LOADS = [light, flat_out, latency, audience, spectator, under_uvicorn]
LOADS += [first_start, race_now, hall, at_rest, memory, scale]
WORK = {work.__name__: work for work in LOADS}
WORK |= {one.__name__: partial(burst, one) for one in bursts.BURSTS}
ONLY_ON_POSTGRESQL = {
    "locked_row": partial(burst, bursts.locked_row),
    "silence": silence,
    "workers": workers,
}


def main(names, on_postgresql):
    work = WORK | ONLY_ON_POSTGRESQL if on_postgresql else WORK
    work_of = {name: [work[name]] for name in work}
    work_of["bursts"] = [work[one.__name__] for one in bursts.BURSTS]
    if unknown := set(names) - set(work_of):
        sys.exit(
            f"There is no benchmark {', '.join(unknown)}. Choose from: {', '.join(work_of)}, "
            f"and with --postgresql: {', '.join(ONLY_ON_POSTGRESQL)}."
        )
    with ExitStack() as held:
        scratch = held.enter_context(tempfile.TemporaryDirectory(prefix="emperor-bench-"))
        services = [held.enter_context(kind()) for kind in (PostgreSQL, Redis) if on_postgresql]
        site = Site(scratch, *services)
        for name in names or work:
            for one in work_of[name]:
                one(site)
