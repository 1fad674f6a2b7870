"""The solver's work: deals, bots' games and reviews. It is done in other processes."""

import asyncio

from games.bots.jobs import claim_bot, script_bot
from games.deals.jobs import offer_deal, variant_awaited, variant_lacking
from games.engine import secret_seed
from games.reviews.jobs import advance_review, claim_review
from games.solver import jobs

from .processes import SideProcess
from .tasks import DatabaseThread

LOOK_EVERY = 0.3
# Live races come first, then what somebody is waiting for, and then the rest.
URGENT, IDLE = 10, 19


class Solving:
    """Each method does one job if there is one, and else waits a little."""

    def __init__(self, thread: DatabaseThread) -> None:
        self._run = thread.run
        self._for_deals, self._for_bots = SideProcess(URGENT), SideProcess(URGENT)
        self._for_the_rest = SideProcess(IDLE)

    def stop(self) -> None:
        for process in (self._for_deals, self._for_bots, self._for_the_rest):
            process.stop()

    async def find_an_awaited_deal(self) -> None:
        if variant := await self._run(variant_awaited):
            await self._try_a_deal(variant, self._for_deals)
        else:
            await asyncio.sleep(LOOK_EVERY)

    async def think_for_a_bot(self) -> None:
        if job := await self._run(claim_bot):
            line = await self._for_bots.run(
                jobs.bot_game, job.rules, job.seed, job.level, job.seat_id
            )
            await self._run(script_bot, job, line)
        else:
            await asyncio.sleep(LOOK_EVERY)

    async def review_or_fill_the_pool(self) -> None:
        if job := await self._run(claim_review):
            line = await self._for_the_rest.run(jobs.win_after, job.rules, job.seed, job.log)
            await self._run(advance_review, job, line)
        elif variant := await self._run(variant_lacking):
            await self._try_a_deal(variant, self._for_the_rest)
        else:
            await asyncio.sleep(3 * LOOK_EVERY)

    async def _try_a_deal(self, variant: str, process: SideProcess) -> None:
        seed = secret_seed()
        await self._run(offer_deal, variant, seed, await process.run(jobs.prove, variant, seed))
