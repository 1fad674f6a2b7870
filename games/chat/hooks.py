"""The chat is loaded with its race, and sent in snapshots and as it changes."""

from collections.abc import Sequence

from django.db.models import QuerySet

from games.models import Mute, Race, Remark
from games.models.race import chain_of

CHAT_KEPT, EARLIER_CHAT_KEPT = 100, 30


def _chat(race: Race, muted: Sequence[Mute]) -> list[Remark]:
    if not race.chat_version:
        return []
    return _latest(race.chat.all(), muted, CHAT_KEPT)


def _earlier_chat(race: Race, muted: Sequence[Mute]) -> list[Remark]:
    """What was said in the races before it, as far as that gives nothing away."""
    if not race.series:
        return []
    earlier = chain_of(race).filter(pk__lt=race.pk, daily=None)
    remarks = Remark.objects.filter(
        race__in=earlier.filter(listed=True) if race.listed else earlier
    )
    if race.starts_at:  # or a spectator could pass on cards there
        remarks = remarks.filter(created_at__lt=race.starts_at)
    kept_out = race.kept_out.exclude(user=None).values("user")
    return _latest(remarks.exclude(user__in=kept_out), muted, EARLIER_CHAT_KEPT)


def _latest(remarks: QuerySet[Remark], muted: Sequence[Mute], count: int) -> list[Remark]:
    heard = remarks.exclude(user__in=[mute.user_id for mute in muted if mute.user_id])
    return list(heard.order_by("-id")[:count])[::-1]
