"""Clearing old notices away."""

from datetime import timedelta

from emperor_site.common import steady
from games.background.jobs import hourly
from games.models import Notice

KEPT_FOR = timedelta(days=90)
_CLEARED_AT_ONCE = 500


def clear_old_notices() -> bool:
    """Returns whether more may wait."""
    old = Notice.objects.filter(created_at__lt=steady.now() - KEPT_FOR)
    ids = list(old.values_list("pk", flat=True)[:_CLEARED_AT_ONCE])
    Notice.objects.filter(pk__in=ids).delete()
    return len(ids) == _CLEARED_AT_ONCE


JOBS = [hourly(clear_old_notices)]
