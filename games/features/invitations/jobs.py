"""Clearing old notices away."""

from datetime import timedelta

from emperor_site.common import steady
from emperor_site.common.processes import SideProcess
from games.background.jobs import TIDYING
from games.background.tasks import DatabaseThread
from games.models import Notice

KEPT_FOR = timedelta(days=90)
_CLEARED_AT_ONCE = 500


def clear_old_notices() -> bool:
    """Returns whether more may wait."""
    old = Notice.objects.filter(created_at__lt=steady.now() - KEPT_FOR)
    ids = list(old.values_list("pk", flat=True)[:_CLEARED_AT_ONCE])
    Notice.objects.filter(pk__in=ids).delete()
    return len(ids) == _CLEARED_AT_ONCE


async def tidy_up(database: DatabaseThread, process: SideProcess) -> bool:
    return await database.run(clear_old_notices)


JOBS = [(TIDYING, tidy_up)]
