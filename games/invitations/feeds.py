"""The socket of one's own inbox, which brings the notices that are new."""

from collections.abc import Collection, Mapping

from emperor_site.common.refusals import NotSignedIn
from games.live.feeds import Reading, Source

from .actions import FEED
from .queries import news, show

MOST_NEWS = 10


class Inboxes(Source):
    name, route = FEED, "me/inbox/"

    def key_for(self, user_id: int | None, **route: str) -> str:
        if user_id is None:
            raise NotSignedIn
        return str(user_id)

    def pulses(self, keys: Collection[str]) -> Mapping[str, object]:
        ids: dict[str, list[int]] = {key: [] for key in keys}
        for user, pk in news().filter(user__in=keys).values_list("user", "pk"):
            ids[str(user)].append(pk)
        return ids

    def read(self, key: str) -> Reading:
        fields = {"news": [show(notice) for notice in news().filter(user=int(key))[:MOST_NEWS]]}
        return Reading(lambda user: fields)


SOURCE = Inboxes()
