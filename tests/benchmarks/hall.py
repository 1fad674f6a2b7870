"""A hall's evening, from the door to the final: two rounds in teams, a big screen and a desk."""

import asyncio
import gc
import json
import statistics
import time
from collections import defaultdict

from tests.benchmarks.clients import listening, p99_ms
from tests.benchmarks.entrants import Follower
from tests.benchmarks.guests import let_in
from tests.benchmarks.long_pasts import member
from tests.benchmarks.targets import peak_memory
from tests.server import script_to_stock

ROUNDS, FINALISTS, TARGET = 2, 8, 10
# At the guests' paces, the first win comes after 35 s, and a quarter of them run out of time.
RACE = {"target": TARGET, "winnable": True, "countdown": 10, "time_limit": 60}
EVENT = {"name": "Hall", "rounds": ROUNDS, "pause": 10, "final": FINALISTS, "race_settings": RACE}
TEAMS = [f"Year {number}" for number in range(6, 14)]
AT_REST, SETTLING, WINDOW = 6, 4, 10  # seconds
LONGEST_EVENING = 900


def evening(target, size):
    """Meanwhile 200 others make 100 moves a second, in games that outlast it."""
    target.run("shell", "-c", script_to_stock(target=TARGET, count=ROUNDS + 1))
    owner = member(target, "organiser")
    code = target.post("events/", owner, teams=TEAMS, **EVENT)["code"]
    others = [door for _ in range(50) for door in target.race()[0]]
    with listening(others, per_second=0.5) as moves, peak_memory(target) as megabytes:
        time.sleep(1 + AT_REST)
        cpu, opened_at = target.cpu_seconds(), time.time()
        entrants, started_at = asyncio.run(_attend(target, code, owner, size))
        cpu, seconds = target.cpu_seconds() - cpu, time.time() - opened_at
    _check_tables(json.loads(target.fetch(f"events/{code}/")), size)

    rounds = [one for entrant in entrants for one in entrant.rounds]
    late = [one.board_at - one.starts_at for one in rounds]
    means, worst = zip(*(_rates(entrant.received) for entrant in entrants), strict=True)
    print(
        f"  In {seconds:.0f} s, with {cpu:.0f} s of CPU and at most {max(megabytes):.0f} MB. "
        f"All were in after {started_at - opened_at:.0f} s and {target.refusals} refusals.\n"
        f"  Boards came {statistics.median(late):.2f} s after the clock's start in the median, and "
        f"{max(late):.2f} s at worst.\n"
        f"  An entrant's sockets took {statistics.mean(means) / 1000:.1f} kB/s, and "
        f"{max(worst) / 1000:.1f} in anyone's worst {WINDOW} s.\n"
        "  Others' ack p99, and the longest, in ms:"
    )
    offset = time.time() - time.monotonic()
    for phase, spans in _phases(opened_at, started_at, rounds).items():
        waits = [wait for sent, wait in moves if any(a <= sent + offset < b for a, b in spans)]
        print(f"    {phase}: {p99_ms(waits)}, {1000 * max(waits):.0f}", flush=True)


async def _attend(target, code, owner, size):
    screen, desk = Follower(target, code), Follower(target, code, owner, lists="changes")
    gc.disable()  # this process's own pauses would count as the server's
    try:
        async with asyncio.timeout(LONGEST_EVENING):
            await asyncio.gather(screen.arrive(), desk.arrive())
            entrants = await let_in(target, code, size)
            started_at, pages = time.time(), [screen, desk, *entrants]
            start = asyncio.to_thread(target.post, f"events/{code}/start/?lists=short", owner)
            await asyncio.gather(start, *(page.stay() for page in pages))
            await asyncio.sleep(SETTLING)
            await asyncio.gather(*(page.leave() for page in pages))
    finally:
        gc.enable()
    return entrants, started_at


def _check_tables(event, size):
    rows = event["standings"]
    assert event["status"] == "finished"
    assert sum(None not in row["by_round"] for row in rows) == size
    assert sum(row["final_place"] is not None for row in rows) >= FINALISTS
    assert len(event["team_standings"]) == len(TEAMS)


def _rates(received):
    """Bytes a second: over the evening, and in the worst window."""
    seconds = range(min(received), max(received) + 1)
    most = max(sum(received[first + n] for n in range(WINDOW)) for first in seconds)
    return received.total() / len(seconds), most / WINDOW


def _phases(opened_at, started_at, rounds):
    """By name, its spans of time. A round is made up to 2 s before its first player hears of it."""
    phases = defaultdict(list)
    phases["at rest"].append((opened_at - AT_REST, opened_at))
    phases["the door"].append((opened_at, started_at))
    for number in range(1, ROUNDS + 1):
        _, called, starts, _, over = zip(
            *(one for one in rounds if one.number == number), strict=True
        )
        under_way, last_third = min(starts) + 2, (min(starts) + 2 * min(over)) / 3
        phases["a round's start"].append((min(called) - 2, under_way))
        phases["play"].append((under_way, last_third))
        phases["the finishes"].append((last_third, min(over) - 1))
        phases["scoring"].append((min(over) - 1, max(over) + SETTLING))
    final = [one for one in rounds if one.number > ROUNDS]
    phases["the final"].append((final[0].called_at - 2, final[0].race_ended_at + SETTLING))
    return phases
