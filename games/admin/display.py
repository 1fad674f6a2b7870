"""How the admin writes times, links and secrets."""

from collections.abc import Iterable

from django.db.models import Model
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from games.models import Race, Seat

_NAMES_SHOWN = 4


def clock(ms: int) -> str:
    """A time on the race clock, such as 1:24.120."""
    sign = "-" if ms < 0 else ""  # only in a damaged log
    minutes, ms = divmod(abs(ms), 60_000)
    hours, minutes = divmod(minutes, 60)
    lead = f"{hours}:{minutes:02}" if hours else minutes
    return f"{sign}{lead}:{ms // 1000:02}.{ms % 1000:03}"


def link(row: Model, text: object = None) -> str:
    """A link to a row's page in the admin."""
    url = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])
    return format_html('<a href="{}">{}</a>', url, text or row)


def links(rows: Iterable[Model]) -> str:
    return format_html_join(", ", "{}", ([link(row)] for row in rows))


def secret(value: str, *, public: bool) -> str:
    return value if public else format_html('<em class="quiet">{}</em>', "Secret")


def site_link(race: Race) -> str:
    return format_html('<a href="{0}">{0}</a>', race.get_absolute_url())


def players(seats: Iterable[Seat]) -> str:
    names = [seat.name for seat in seats]
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(names[:_NAMES_SHOWN]) + more


def player_links(seats: Iterable[Seat]) -> str:
    """Each seat's name, leading to its account unless that has been deleted."""
    names = (link(seat.user, seat.name) if seat.user else seat.name for seat in seats)
    return format_html_join(", ", "{}", ([name] for name in names))
