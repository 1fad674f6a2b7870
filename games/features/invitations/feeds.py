"""A user's inbox socket: their new notices, and as `call` a round that has begun for them."""

from collections.abc import Collection, Mapping

from emperor_site.common.refusals import NotSignedIn
from games.live.feed import Feed, FieldsFor

from .actions import FEED
from .queries import new_notices, seats_in_rounds, show_call, show_notice

MOST_NOTICES = 10


class InboxFeed(Feed):
    kind = FEED

    @classmethod
    def key_for(cls, user_id: int | None, **route: str) -> str:
        if user_id is None:
            raise NotSignedIn
        return str(user_id)

    @classmethod
    def read_versions(cls, keys: Collection[str]) -> Mapping[str, object]:
        ids: dict[str, list[int]] = {key: [] for key in keys}
        for user, pk in new_notices().filter(user__in=keys).values_list("user", "pk"):
            ids[str(user)].append(pk)
        for user, pk in seats_in_rounds().filter(user__in=keys).values_list("user", "pk"):
            ids[str(user)].append(-pk)  # negative, to differ from any notice's id
        return ids

    def read_fields(self, versions: object) -> FieldsFor:
        user = int(self.key)
        notices = new_notices().filter(user=user)[:MOST_NOTICES]
        seat = seats_in_rounds().filter(user=user).select_related("race__round__event").last()
        fields = {"news": list(map(show_notice, notices)), "call": seat and show_call(seat)}
        return lambda reader: fields
