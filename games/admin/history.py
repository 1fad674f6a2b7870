"""A row's history: what admins did to it, and to related rows.

An action is logged once, on the row that it was taken on. Like any log, it is kept in English.
"""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import CharField, Model, Q, QuerySet
from django.db.models.functions import Cast
from django.http import HttpRequest
from django.utils.html import format_html

from games.models import Race, Remark
from games.models.race import sealed_now

from . import display

_REMOVED, _REMOVED_HELD_BACK = "Removed a remark.", "Removed a spectator's remark."


def may_view(request: HttpRequest, model: type[Model]) -> bool:
    return admin.site.get_model_admin(model).has_view_permission(request)


def entries(
    request: HttpRequest, row: Model, related: Sequence[QuerySet[Any]]
) -> QuerySet[LogEntry]:
    type_of = ContentType.objects.get_for_model
    found = Q(content_type=type_of(row), object_id=str(row.pk))
    for rows in related:
        if may_view(request, rows.model):
            ids = rows.order_by().values(as_text=Cast("pk", CharField()))
            found |= Q(content_type=type_of(rows.model), object_id__in=ids)
    return LogEntry.objects.filter(found).select_related("user", "content_type").order_by("id")


def removal_of(message: Remark) -> str:
    """The log's text for a removed chat message. `text_of` knows it by its first sentence."""
    opening = _REMOVED_HELD_BACK if message.aside else _REMOVED
    author = message.user.username if message.user else message.player
    return f"{opening} {message.name} ({author}) said: “{message.text}”"


def text_of(request: HttpRequest, entry: LogEntry) -> str:
    """The entry's text, unless it quotes a chat message that this admin may not read."""
    text = entry.get_change_message()
    if not (opening := next(filter(text.startswith, (_REMOVED, _REMOVED_HELD_BACK)), None)):
        return text
    is_secret = not may_view(request, Remark)
    if not is_secret and entry.content_type == ContentType.objects.get_for_model(Race):
        hiding = sealed_now() | raced_by(request) if opening == _REMOVED_HELD_BACK else sealed_now()
        is_secret = Race.objects.filter(hiding, pk=entry.object_id).exists()
    return format_html("{} {}", opening, display.secret(text, public=False)) if is_secret else text


def raced_by(request: HttpRequest) -> Q:
    """The races that this admin is still in, whose held-back messages they must not see."""
    return Q(seating__user=request.user.pk, finished_at=None)
