"""The socket of one's own inbox, which brings new notices, and a call to a round that has begun."""

from collections.abc import Collection, Mapping

from emperor_site.common.refusals import NotSignedIn
from games.live.feeds import Reading, Source

from .actions import FEED
from .queries import new_notices, seats_in_rounds, show_call, show_notice

MOST_NEWS = 10


class Inboxes(Source):
    name, route = FEED, "me/inbox/"

    def key_for(self, user_id: int | None, **route: str) -> str:
        if user_id is None:
            raise NotSignedIn
        return str(user_id)

    def pulses(self, keys: Collection[str]) -> Mapping[str, object]:
        ids: dict[str, list[int]] = {key: [] for key in keys}
        for user, pk in new_notices().filter(user__in=keys).values_list("user", "pk"):
            ids[str(user)].append(pk)
        for user, pk in seats_in_rounds().filter(user__in=keys).values_list("user", "pk"):
            ids[str(user)].append(-pk)
        return ids

    def read(self, key: str) -> Reading:
        call = seats_in_rounds().filter(user=int(key)).select_related("race__round__event").last()
        fields = {
            "news": [
                show_notice(notice) for notice in new_notices().filter(user=int(key))[:MOST_NEWS]
            ],
            "call": call and show_call(call),
        }
        return Reading(lambda user: fields)


SOURCE = Inboxes()
