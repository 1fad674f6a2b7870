"""A month of the calendar."""

from calendar import Calendar
from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.utils.formats import get_format
from django.utils.translation import gettext_lazy as _

from emperor_site.common.refusals import NotFound


class Day(NamedTuple):
    date: date
    has_deals: bool
    is_played: bool
    is_won: bool


def chosen_month(typed: str, first: date, today: date) -> date:
    """Its first day. Raises NotFound unless it has a day from `first` to `today`."""
    try:
        year, number = map(int, typed.split("-")) if typed.strip() else (today.year, today.month)
        month = date(year, number, 1)
    except (ValueError, OverflowError):
        text = _("That is not a month. Write it like %(example)s.")
        raise NotFound(text, example=f"{today:%Y-%m}") from None
    if month > today:
        raise NotFound(_("That month has not come yet."))
    if month < first.replace(day=1):
        raise NotFound(_("The daily deals go back to %(day)s."), day=first.isoformat())
    return month


def month_of(month: date, played: Mapping[date, bool], first: date, today: date) -> dict[str, Any]:
    """`played` says whether each day played was won. In `weeks`, other months' days are None."""
    # Django counts weekdays from Sunday, and Python from Monday.
    calendar = Calendar((int(get_format("FIRST_DAY_OF_WEEK")) - 1) % 7)
    weeks = calendar.monthdatescalendar(month.year, month.month)
    days = {
        day: Day(day, first <= day <= today, day in played, played.get(day, False))
        for week in weeks
        for day in week
        if day.month == month.month
    }
    earlier, later = month - timedelta(days=1), max(days) + timedelta(days=1)
    return {
        "month": month,
        "weekdays": weeks[0],
        "weeks": [[days.get(day) for day in week] for week in weeks],
        "played": sum(day.is_played for day in days.values()),
        "won": sum(day.is_won for day in days.values()),
        "earlier": earlier if earlier >= first else None,
        "later": later if later <= today else None,
    }
