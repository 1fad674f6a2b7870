"""Who may join an event, talk in it and read its chat."""

from datetime import datetime

from django.db.models import Min, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from emperor_site.common.refusals import NotAllowed
from games.models import Entrant, Entry, Event, Race, Remark


def needs_approval(event: Event) -> bool:
    """Whether newcomers wait for an organiser. Someone kept out could come back as a guest."""
    return (event.approval or kept_out(event).exists()) and bool(organisers_of(event))


def organisers_of(event: Event) -> set[int]:
    """The ids of the owner, and of the members who share the desk."""
    return set(filter(None, [event.owner_id, *event.organisers.values_list("pk", flat=True)]))


def must_wait_to_enter(event: Event, user: User) -> bool:
    """With `approval` the list is closed, also to those who have spoken or were once on it."""
    if not needs_approval(event) or event.people.filter(user=user, entry=Entry.ENTERED).exists():
        return False
    return user.pk not in (organisers_of(event) if event.approval else participants(event))


def require_not_kept_out(event: Event, user: User) -> None:
    if kept_out(event).filter(user=user).exists():
        raise NotAllowed(_("The organiser is keeping you out of this event. You can still watch."))


def require_may_talk(event: Event, user: User) -> None:
    require_not_kept_out(event, user)
    if needs_approval(event) and user.pk not in participants(event):
        raise NotAllowed(_("Join the event first. You can chat once the organiser has let you in."))


def chat_readers(event: Event) -> set[int] | None:
    """The ids of those who may read the chat, or None if anyone with the event's code may.

    The code is not enough once entry needs a yes, or a listed round has made it public.
    """
    is_closed = event.approval or kept_out(event).exists() or public_since(event)
    return participants(event) if is_closed else None


def public_since(event: Event) -> datetime | None:
    """When the event's first listed round let anyone find it. Earlier chat is then hidden."""
    listed = races_of(event).filter(listed=True)
    since: datetime | None = listed.aggregate(at=Min("created_at"))["at"]
    return since


def participants(event: Event) -> set[int]:
    """The ids of the organisers, entrants and chat authors, unless they wait or are kept out."""
    entries = dict(event.people.values_list("user", "entry"))
    speakers = messages_in(event).order_by().values_list("user", flat=True).distinct()
    return {
        user
        for user in (*organisers_of(event), *entries, *speakers)
        if user and entries.get(user) not in (Entry.KEPT_OUT, Entry.WAITING)
    }


def kept_out(event: Event) -> QuerySet[Entrant]:
    """Includes deleted accounts, or deleting one would be a way back in."""
    return event.people.filter(entry=Entry.KEPT_OUT)


def messages_in(event: Event) -> QuerySet[Remark]:
    return Remark.objects.filter(Q(event=event) | Q(race__in=races_of(event)))


def races_of(event: Event) -> QuerySet[Race]:
    return Race.objects.filter(round__event=event)
