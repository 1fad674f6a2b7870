"""How the admin shows times, links, names and secrets."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model
from django.template.defaultfilters import date
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from accounts.models import User
from emperor_site.common.bidi import isolate
from games.models import Game, Round, Seat
from games.models.seat import Person
from games.races.names import full_name
from games.races.namesakes import marks_with_every_guest

_MOST_LISTED = 4

Row = TypeVar("Row", bound=Model)
Someone = TypeVar("Someone", bound=Person)


def column(
    model: type[Row],
    title: StrOrPromise,
    show: Callable[[Row], object],
    ordering: str | None = None,
) -> Any:
    """A method with `@admin.display`, in one line. `model` only gives `show` its type."""

    def shown(row: Row) -> object:
        return "-" if (value := show(row)) is None else value  # a row's page would print "None"

    return staticmethod(admin.display(shown, description=title, ordering=ordering))


def time_column(title: StrOrPromise, field: str) -> Any:
    """A time in UTC, whose date can be pasted into a search."""
    time_of = attrgetter(field.replace("__", "."))

    def show(row: Model) -> str | None:
        return time_of(row) and date(localtime(time_of(row)), "Y-m-d H:i")

    return column(Model, title, show, field)


def clock(ms: int) -> str:
    """A time on the race clock, such as 1:24.120."""
    sign = "-" if ms < 0 else ""  # only in a damaged log
    minutes, ms = divmod(abs(ms), 60_000)
    hours, minutes = divmod(minutes, 60)
    lead = f"{hours}:{minutes:02}" if hours else minutes
    return f"{sign}{lead}:{ms // 1000:02}.{ms % 1000:03}"


def url(row: Model, view: str = "change") -> str:
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_{view}", args=[row.pk])


def link(row: Model, text: object = None) -> str:
    return format_html('<a href="{}">{}</a>', url(row), text or row)


def links(rows: Sequence[Model]) -> str:
    return mark_safe(_first_few(rows, link))


def secret(value: str, *, public: bool) -> str:
    return value if public else format_html('<em class="quiet">{}</em>', _("Secret"))


def account(user: User) -> str:
    return f"{user.name} ({user.username})"


def players(seats: Iterable[Seat]) -> str:
    return _first_few([_player(seat, name) for seat, name in with_names(seats)], str)


def game(game: Game) -> str:
    return _("%(players)s in %(race)s") % {"players": players(game.seats.all()), "race": game.race}


def round_name(played: Round) -> str:
    if played.is_final:
        return _("Final of evening %(evening)d") % {"evening": played.evening}
    return _("Round %(number)d of evening %(evening)d") % {
        "number": played.number,
        "evening": played.evening,
    }


def player_links(people: Iterable[Person]) -> str:
    """Each name, linked to its account if there is one."""
    names = ([link(one.user, name) if one.user else name] for one, name in with_names(people))
    return format_html_join(", ", "{}", names)


def with_names(people: Iterable[Someone]) -> list[tuple[Someone, str]]:
    """Each with their name, and the number or tag that tells namesakes apart."""
    people = list(people)
    marks = marks_with_every_guest(people)
    return [(one, full_name(one, marks.get(one.player, ""))) for one in people]


def _player(seat: Seat, name: str) -> str:
    """With today's username, if they played as a guest or under another one."""
    if seat.user and seat.user.player != seat.player:
        return f"{name} ({isolate(seat.user.username)})"
    return name


def _first_few(items: Sequence[Any], show: Callable[[Any], str]) -> str:
    names, count = ", ".join(map(show, items[:_MOST_LISTED])), len(items) - _MOST_LISTED
    if count <= 0:
        return names
    text = ngettext("%(names)s and %(count)d more", "%(names)s and %(count)d more", count)
    return text % {"names": names, "count": count}
