"""Undoing a flood. One script can fill an event with guests, so one request can empty it again."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Kind, User
from accounts.names import username_key
from emperor_site.common import steady
from emperor_site.common.refusals import NotFound
from games.models import Entry, Event
from games.models.event import JOINED

from .actions import require_not_over
from .chat import reload_round
from .locking import save_event
from .organising import lock_own_event
from .presence import AFTER_PAGE_SEEN


@transaction.atomic
def keep_out_since(code: str, user: User, player: str) -> Event:
    """Keep out this guest and those who came later. Newcomers then need a yes. For organisers.

    Members stay, and so do the later guests who have played or have the event open.
    """
    event = lock_own_event(code, user)
    require_not_over(event)
    guests = event.people.filter(entry__in=JOINED, user__kind=Kind.GUEST)
    if (first := guests.filter(user__username_key=username_key(player)).first()) is None:
        raise NotFound(_("That player is not a guest in this event."))
    later = guests.filter(pk__gt=first.pk).exclude(scores__counts=True)
    absent = later.exclude(socket_seen_at__gt=steady.now() - AFTER_PAGE_SEEN)
    unwanted = [first.pk, *absent.values_list("pk", flat=True)]
    event.people.filter(pk__in=unwanted).update(entry=Entry.KEPT_OUT)
    reload_round(event)
    return save_event(event)
