"""A row's history: what admins did to it, and to the rows that share its story.

An action is logged once, on the row that it was taken on. The pages gather those lines.
"""

from collections.abc import Mapping, Sequence, Set
from typing import Any, NamedTuple

from django.contrib.admin.models import LogEntry
from django.contrib.auth import get_permission_codename
from django.contrib.contenttypes.models import ContentType
from django.db.models import CharField, Model, Q, QuerySet
from django.db.models.functions import Cast
from django.utils.html import format_html

from accounts.models import User
from games.models import Race, Remark
from games.models.race import sealed_now

from . import display

_REMOVED, _REMOVED_HELD_BACK = "Removed a remark.", "Removed a spectator's remark."


class Line(NamedTuple):
    entry: LogEntry
    text: str


def may_view(reader: User, model: type[Model]) -> bool:
    options = model._meta
    codenames = (get_permission_codename(action, options) for action in ("view", "change"))
    return any(reader.has_perm(f"{options.app_label}.{codename}") for codename in codenames)


def entries(row: Model, relatives: Sequence[QuerySet[Any]], reader: User) -> QuerySet[LogEntry]:
    found = Q(content_type=ContentType.objects.get_for_model(row), object_id=str(row.pk))
    for rows in relatives:
        if may_view(reader, rows.model):
            ids = rows.order_by().values(as_text=Cast("pk", CharField()))
            found |= Q(
                content_type=ContentType.objects.get_for_model(rows.model), object_id__in=ids
            )
    return LogEntry.objects.filter(found).select_related("user", "content_type").order_by("id")


def removal_of(message: Remark) -> str:
    """The line for its race. It begins with what `lines` needs to know, which no user writes."""
    opening = _REMOVED_HELD_BACK if message.aside else _REMOVED
    author = message.user.username if message.user else message.player
    return f"{opening} {message.name} ({author}) said: “{message.text}”"


def lines(entries: Sequence[LogEntry], reader: User) -> list[Line]:
    of_a_race = ContentType.objects.get_for_model(Race)
    ids = [entry.object_id for entry in entries if entry.content_type == of_a_race]
    races = Race.objects.filter(pk__in=ids)
    unheard = races.filter(sealed_now()) if may_view(reader, Remark) else races
    hidden = {
        _REMOVED: {str(race.pk) for race in unheard},
        _REMOVED_HELD_BACK: {str(race.pk) for race in [*unheard, *races.filter(raced_by(reader))]},
    }
    return [
        Line(entry, _text(entry, hidden if entry.content_type == of_a_race else {}))
        for entry in entries
    ]


def _text(entry: LogEntry, hidden: Mapping[str, Set[str]]) -> str:
    """A removed message stays as secret as it was, and so does the reason, which may quote it."""
    message = entry.get_change_message()
    for opening, race_ids in hidden.items():
        if message.startswith(opening) and entry.object_id in race_ids:
            return format_html("{} {}", opening, display.secret(message, public=False))
    return message


def raced_by(reader: User) -> Q:
    """The races that the reader is still in, whose spectators' messages they must not see."""
    return Q(seating__user=reader, finished_at=None)
