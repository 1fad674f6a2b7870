"""How the admin writes times, links and secrets."""

from collections.abc import Callable, Iterable, Sequence, Sized
from datetime import datetime
from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model
from django.template.defaultfilters import date
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.timezone import localtime

from accounts.models import User
from games.models import Game, Seat
from games.models.seat import Person
from games.races.namesakes import marks_with_every_guest

_SHOWN = 4

Row = TypeVar("Row", bound=Model)
Someone = TypeVar("Someone", bound=Person)


def clock(ms: int) -> str:
    """A time on the race clock, such as 1:24.120."""
    sign = "-" if ms < 0 else ""  # only in a damaged log
    minutes, ms = divmod(abs(ms), 60_000)
    hours, minutes = divmod(minutes, 60)
    lead = f"{hours}:{minutes:02}" if hours else minutes
    return f"{sign}{lead}:{ms // 1000:02}.{ms % 1000:03}"


def day_and_time(at: datetime | None) -> str:
    """In UTC, and as a search takes its day."""
    return date(localtime(at), "Y-m-d H:i") if at else "-"


def url(row: Model, view: str = "change") -> str:
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_{view}", args=[row.pk])


def list_url(model: type[Model]) -> str:
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")


def link(row: Model, text: object = None) -> str:
    return format_html('<a href="{}">{}</a>', url(row), text or row)


def links(rows: Sequence[Model]) -> str:
    shown = format_html_join(", ", "{}", ([link(row)] for row in rows[:_SHOWN]))
    return format_html("{}{}", shown, _more(rows))


def secret(value: str, *, public: bool) -> str:
    return value if public else format_html('<em class="quiet">{}</em>', "Secret")


def players(seats: Iterable[Seat]) -> str:
    names = [_seated(seat, name) for seat, name in with_names(seats)]
    return ", ".join(names[:_SHOWN]) + _more(names)


def account(user: User) -> str:
    return f"{user.name} ({user.username})"


def game(game: Game) -> str:
    return f"{players(game.seats.all())} in {game.race}"


def player_links(people: Iterable[Person]) -> str:
    """Each name, leading to its account if there is one."""
    names = (link(one.user, name) if one.user else name for one, name in with_names(people))
    return format_html_join(", ", "{}", ([name] for name in names))


def with_names(people: Iterable[Someone]) -> list[tuple[Someone, str]]:
    """Each with their name, and the number by which players tell namesakes apart."""
    people = list(people)
    marks = marks_with_every_guest(people)
    return [(one, f"{one.name} {marks.get(one.player, '')}".rstrip()) for one in people]


def _seated(seat: Seat, name: str) -> str:
    """With today's username, if they played as a guest or under another one."""
    if seat.is_ghost:
        return f"{name} (ghost)"
    if seat.user and seat.user.player != seat.player:
        return f"{name} ({seat.user.username})"
    return name


def _more(items: Sized) -> str:
    return f" and {len(items) - _SHOWN} more" if len(items) > _SHOWN else ""


def column(
    model: type[Row], title: str, show: Callable[[Row], str], ordering: str | None = None
) -> Any:
    """A column of a list, or a line of a page, that is worked out from a row of `model`."""
    return staticmethod(admin.display(lambda row: show(row), description=title, ordering=ordering))
