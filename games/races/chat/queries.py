"""The chat that is loaded with a race."""

from collections.abc import Sequence

from django.db.models import QuerySet

from games.models import Mute, Race, Remark
from games.models.race import NEVER_SEALED, chain_of
from games.races.participants import private_before

CHAT_KEPT, EARLIER_CHAT_KEPT = 100, 30


def messages_of(race: Race, muted: Sequence[Mute]) -> list[Remark]:
    if not race.chat_version:
        return []
    return _latest(race.chat.all(), muted, CHAT_KEPT)


def earlier_messages_of(race: Race, muted: Sequence[Mute]) -> list[Remark]:
    """What was said in the races before it, less those that must stay private."""
    if not race.is_rematch:
        return []
    earlier = chain_of(race).filter(NEVER_SEALED, pk__lt=race.pk)
    messages = Remark.objects.filter(race__in=earlier.exclude(pk__in=private_before(race)))
    kept_out = race.kept_out.exclude(user=None).values("user")
    return _latest(messages.exclude(user__in=kept_out), muted, EARLIER_CHAT_KEPT)


def _latest(messages: QuerySet[Remark], muted: Sequence[Mute], count: int) -> list[Remark]:
    heard = messages.exclude(user__in=[mute.user_id for mute in muted if mute.user_id])
    return list(heard.order_by("-id")[:count])[::-1]
