"""A race against ghosts tells their players how it went. A front page shows what is pending."""

from collections.abc import Sequence

from accounts.models import User
from games.models import Race, Seat
from games.races.hooks import RaceHooks

from . import actions, queries

ON_THE_FRONT_PAGE = 3


class Hooks(RaceHooks):
    def on_finish(self, race: Race, people: Sequence[Seat]) -> None:
        if race.ghosts:
            actions.tell_of_ghost_race(race, race.ghosts, people)

    def on_hand_over(self, guest: User, member: User) -> None:
        if guest != member:
            actions.hand_over(guest, member)

    def personal_data(self, user: User) -> dict[str, object]:
        inbox = queries.notices().filter(user=user)
        return {
            "inbox.json": [queries.show(notice) for notice in inbox],
            "blocked.json": queries.blocked_by(user),
        }

    def front_page(self, user: User) -> dict[str, object]:
        notices = [queries.show(notice) for notice in queries.pending(user)[:ON_THE_FRONT_PAGE]]
        return {"invitations/pending.html": notices} if notices else {}
