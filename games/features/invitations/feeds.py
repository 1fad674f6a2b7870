"""A user's inbox socket: their new notices, and as `call` a round that has begun for them."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Subquery

from accounts.models import User
from emperor_site.common.batches import BatchedRead
from emperor_site.common.database import many
from emperor_site.common.json_data import Json
from emperor_site.common.refusals import NotSignedIn
from games.live.feed import Feed, FieldsFor
from games.models import Notice, Race

from .actions import FEED
from .queries import new_notices, notices, seats_in_rounds, show_call, show_notice

MOST_NOTICES = 10


class Contents(NamedTuple):
    """The ids of what an inbox shows. They serve as its versions."""

    notices: list[int]
    race: int | None  # of a round that calls them


def contents_of(users: Collection[str]) -> dict[str, Contents]:
    new: dict[str, list[int]] = {user: [] for user in users}
    unseen = Exists(Notice.objects.filter(user=OuterRef("pk"), is_seen=False))
    newest_first = seats_in_rounds().filter(user=OuterRef("pk")).reverse()
    called = Subquery(newest_first.values("race")[:1])
    rows = User.objects.filter(pk__in=many("bigint", users)).values_list("pk", unseen, called)
    races = {user: race for user, _, race in rows}
    # Most have none, and the query for new ones takes several times as long to build.
    if with_unseen := [user for user, has_unseen, _ in rows if has_unseen]:
        for user, pk in new_notices().filter(user__in=with_unseen).values_list("user", "pk"):
            new[str(user)].append(pk)
    return {user: Contents(new[user][:MOST_NOTICES], races.get(int(user))) for user in users}


def read_inboxes(users: Collection[str]) -> dict[str, tuple[Contents, Json]]:
    """In at most four queries, since a round calls all of its players at once."""
    contents = contents_of(users)
    ids = [pk for one in contents.values() for pk in one.notices]
    news = {one.pk: show_notice(one) for one in notices().filter(pk__in=ids)} if ids else {}
    called = {one.race for one in contents.values() if one.race}
    races = Race.objects.filter(pk__in=called).select_related("round__event") if called else []
    calls: dict[int | None, Json] = {one.pk: show_call(one) for one in races}

    def fields_of(one: Contents) -> Json:
        return {
            "news": [news[pk] for pk in one.notices if pk in news],
            "call": calls.get(one.race),
        }

    return {user: (one, fields_of(one)) for user, one in contents.items()}


_inboxes = BatchedRead(read_inboxes)


class InboxFeed(Feed):
    kind = FEED
    reads_in_batches = True

    @classmethod
    def key_for(cls, user_id: int | None, **route: str) -> str:
        if user_id is None:
            raise NotSignedIn
        return str(user_id)

    @classmethod
    def read_versions(cls, keys: Collection[str]) -> dict[str, Contents]:
        return contents_of(keys)

    async def read(self) -> tuple[object, FieldsFor]:
        inbox = await _inboxes.get(self.key)
        assert inbox
        contents, fields = inbox
        return contents, lambda viewer: fields
