"""Which worker's clock takes a race's next step."""

import asyncio

from django.db import connections

from emperor_site.common.threads import shared_thread
from games.background.jobs import Scheduler
from games.background.tasks import cancel_all
from games.models import Race


def test_a_race_with_no_socket_here_is_left_to_other_workers_for_one_round(
    transactional_db, ada, bob, clock
):
    here, elsewhere = (person.start(countdown=5) for person in (ada, bob))
    clock.advance(seconds=5)

    def running():
        return set(Race.objects.filter(status="running").values_list("code", flat=True))

    async def two_rounds():
        scheduler, seen = Scheduler([], {here}.__contains__), []
        await cancel_all(scheduler.tasks)
        for _ in range(2):
            await scheduler._advance_due_races()
            seen.append(await shared_thread.run(running))
        await shared_thread.run(connections.close_all)
        return seen

    assert asyncio.run(two_rounds()) == [{here}, {here, elsewhere}]
