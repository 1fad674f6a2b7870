"""What the command and the admin say of the races that are under way."""

from datetime import timedelta
from math import ceil

from django.utils.translation import gettext, ngettext

from emperor_site.common import steady

from .queries import UnderWay

REMINDER = "Maintenance is on, so no race starts. To end it, run `emperor maintenance off`."


def describe(races: UnderWay) -> list[str]:
    if races.awaited:
        return _describe_the_wait(races)
    lines = [gettext("The running races have ended. The server can be stopped.")]
    if count := races.others:
        line = ngettext(
            "%(count)d game has no clock or nobody at it, and carries on after a restart.",
            "%(count)d games have no clock or nobody at them, and carry on after a restart.",
            count,
        )
        lines.append(line % {"count": count})
    return lines


def _describe_the_wait(races: UnderWay) -> list[str]:
    count = races.awaited
    line = ngettext("%(count)d race is running.", "%(count)d races are running.", count)
    lines = [line % {"count": count}]
    if races.last_end:
        minutes = max(1, ceil((races.last_end - steady.now()) / timedelta(minutes=1)))
        line = ngettext(
            "The wait is at most %(count)d minute.",
            "The wait is at most %(count)d minutes.",
            minutes,
        )
        lines.append(line % {"count": minutes})
    return lines
