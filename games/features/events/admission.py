"""Who may join an event, talk in it and read its chat."""

from datetime import datetime

from django.db.models import Min, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from emperor_site.common.refusals import NotAllowed
from games.models import Entrant, Entry, Event, Remark


def needs_approval(event: Event) -> bool:
    """Whether newcomers wait for the organiser. Someone kept out could come back as a guest."""
    return event.owner_id is not None and kept_out(event).exists()


def must_wait(event: Event, user: User) -> bool:
    return needs_approval(event) and user.pk not in participants(event)


def require_not_kept_out(event: Event, user: User) -> None:
    if kept_out(event).filter(user=user).exists():
        raise NotAllowed(_("The organiser is keeping you out of this event. You can still watch."))


def require_may_talk(event: Event, user: User) -> None:
    require_not_kept_out(event, user)
    if must_wait(event, user):
        raise NotAllowed(_("Join the event first. You can chat once the organiser has let you in."))


def chat_readers(event: Event) -> set[int] | None:
    """The ids of those who may read the chat, or None if anyone with the event's code may.

    The code is not enough once someone is kept out, or a listed round has made it public.
    """
    is_closed = kept_out(event).exists() or public_since(event)
    return participants(event) if is_closed else None


def public_since(event: Event) -> datetime | None:
    """When the event's first listed round let anyone find it. Earlier chat is then hidden."""
    listed = event.played.filter(race__listed=True)
    since: datetime | None = listed.aggregate(at=Min("race__created_at"))["at"]
    return since


def participants(event: Event) -> set[int]:
    """The ids of the organiser, entrants and chat authors, unless they wait or are kept out."""
    entries = dict(event.people.values_list("user", "entry"))
    speakers = messages_in(event).order_by().values_list("user", flat=True).distinct()
    return {
        user
        for user in (event.owner_id, *entries, *speakers)
        if user and entries.get(user) not in (Entry.KEPT_OUT, Entry.WAITING)
    }


def kept_out(event: Event) -> QuerySet[Entrant]:
    """Includes deleted accounts, or deleting one would be a way back in."""
    return event.people.filter(entry=Entry.KEPT_OUT)


def messages_in(event: Event) -> QuerySet[Remark]:
    return Remark.objects.filter(Q(event=event) | Q(race__in=event.played.values("race")))
