"""Adds marking an event for announcements to its admin page."""

from functools import partial

from django.conf import settings
from django.contrib import admin
from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.admin.moderating import ModeratorAction
from games.features.events.admin import EventAdmin
from games.features.events.locking import lock_event, save_event
from games.models import Event


@transaction.atomic
def set_announced(event: Event, announced: bool) -> None:
    locked = lock_event(event.code)
    locked.announced = announced
    save_event(locked)


def _why_not_announce(event: Event) -> StrOrPromise:
    if not settings.ANNOUNCE_URLS:
        return _("This site has nowhere to announce it. Its operator can set EMPEROR_ANNOUNCE.")
    if event.is_over:
        return _("That event is over.")
    return _("That event is announced already.") if event.announced else ""


ANNOUNCE = ModeratorAction(
    "announce",
    _("Announce it"),
    effect=_(
        "The site's channels hear of each evening before its start, and of its result. "
        "Whoever reads them gets its link, and can join it."
    ),
    done=_("Marked the event for announcements."),
    perform=partial(set_announced, announced=True),
    why_not=_why_not_announce,
    conflict=lambda event, moderator: "",
    needs_reason=False,
)
STOP_ANNOUNCING = ModeratorAction(
    "stop-announcing",
    _("Stop announcing it"),
    effect=_("The site's channels hear no more of it. What they have been told stays there."),
    done=_("Stopped announcing the event."),
    perform=partial(set_announced, announced=False),
    why_not=lambda event: "" if event.announced else _("That event is not announced."),
    conflict=lambda event, moderator: "",
    needs_reason=False,
)

admin.site.unregister(Event)


@admin.register(Event)
class AnnouncedEventAdmin(EventAdmin):
    moderator_actions = [*EventAdmin.moderator_actions, ANNOUNCE, STOP_ANNOUNCING]
