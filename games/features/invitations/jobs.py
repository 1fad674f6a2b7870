from datetime import timedelta

from emperor_site.common import steady
from games.background.jobs import hourly
from games.models import Notice

KEPT_FOR = timedelta(days=90)
_CLEARED_AT_ONCE = 500


def clear_old_notices() -> bool:
    """Returns whether there may be more to delete."""
    old = Notice.objects.filter(created_at__lt=steady.now() - KEPT_FOR)
    deleted, _ = Notice.objects.filter(pk__in=old.values("pk")[:_CLEARED_AT_ONCE]).delete()
    return deleted == _CLEARED_AT_ONCE


JOBS = [hourly(clear_old_notices)]
