"""One chat for a whole event: what is said between its rounds, and in them."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from emperor_site.common.refusals import NotAllowed
from games.chat import actions as in_a_race
from games.chat.hooks import CHAT_KEPT, EARLIER_CHAT_KEPT
from games.live.feeds import announce_change
from games.models import Entrant, Entry, Event, Race, Remark, Round

from .locking import FEED, find_event, lock_event


def say(code: str, user: User, text: str) -> None:
    """While a round is on, it is said there, where those who are playing get no asides."""
    event = find_event(code)
    if race := event.open_race:
        in_a_race.say(race.code, user, text)
        return
    with transaction.atomic():
        event = lock_event(code)
        require_welcome(event.code, user)
        text = in_a_race.allowed_text(user, text)
        event.chat.create(text=text, aside=False, **Remark.fields_for(user))
        save_chat(event)


def save_chat(event: Event) -> None:
    """Store and announce a change to a locked event's chat."""
    event.chat_version += 1
    event.save(update_fields=["chat_version"])
    announce_change(FEED, event.code)


def require_welcome(code: str, user: User) -> None:
    if _kept_out(code).filter(user=user).exists():
        raise NotAllowed("The organiser is keeping you out of this event. You can still watch.")


def remarks_in(event: Event) -> QuerySet[Remark]:
    return Remark.objects.filter(Q(event=event) | Q(race__in=event.played.values("race")))


def latest_remarks(event: Event) -> list[Remark]:
    return _latest(remarks_in(event), event, CHAT_KEPT)


def earlier_remarks(played: Round, race: Race) -> list[Remark]:
    """For the page of a round: what was said before it."""
    before = remarks_in(played.event).filter(created_at__lt=race.created_at)
    return _latest(before, played.event, EARLIER_CHAT_KEPT)


def heard_while_playing(remarks: Sequence[Remark], race: Race) -> list[Remark]:
    """What is said elsewhere meanwhile could give its cards away, as an aside could."""
    return [
        remark
        for remark in remarks
        if remark.created_at < race.created_at or (remark.race_id == race.pk and not remark.aside)
    ]


def _latest(remarks: QuerySet[Remark], event: Event, count: int) -> list[Remark]:
    heard = remarks.exclude(user__in=_kept_out(event.code).values("user"))
    return list(heard.order_by("-id")[:count])[::-1]


def _kept_out(code: str) -> QuerySet[Entrant]:
    return Entrant.objects.filter(event__code=code, entry=Entry.KEPT_OUT).exclude(user=None)
