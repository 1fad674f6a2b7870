"""An event with too many entrants to take each through the API."""

from accounts.actions import issue_token
from accounts.models import User
from emperor_site.common import steady
from games.engine import Move
from games.features.events.presence import AFTER_ACTIVITY
from games.models import Entrant, Event, Race, Seat
from games.races.locking import catch_up
from games.races.moves import NumberedMove, SentMoves, play_moves
from tests.features.events.club import Club
from tests.people import Person
from tests.vectors import moves_to


class Hall(Club):
    """Its entrants are the members p0, p1 and so on, dealt round its teams. Tests use numbers."""

    def __init__(self, owner, size, *, rules=None, **settings):
        super().__init__(owner, race_settings={"countdown": 0, **(rules or {})}, **settings)
        event, teams = Event.objects.get(code=self.code), settings.get("teams", [""])
        self.users = User.objects.bulk_create(
            User(username=f"p{n}", username_key=f"p{n}", name=f"p{n}") for n in range(size)
        )
        Entrant.objects.bulk_create(
            Entrant(
                event=event,
                team=teams[n % len(teams)],
                there_until=steady.now() + AFTER_ACTIVITY,
                **Entrant.fields_for(user),
            )
            for n, user in enumerate(self.users)
        )

    def person(self, n):
        return Person(f"p{n}", issue_token(self.users[n]))

    def race_of(self, n):
        return self.users[n].seats.latest("id").race.code

    def run_out_the_clock_of(self, n):
        """In that entrant's heat alone, at its fourth second. Nobody is told."""
        heat = Race.objects.filter(code=self.race_of(n))
        heat.update(**dict.fromkeys(["ends_at", "due_at"], heat.get().time_at(4000)))

    def finish_heat_of(self, n):
        """The code of that entrant's heat, which has ended while the others go on."""
        self.run_out_the_clock_of(n)
        assert self.owner.race(self.race_of(n))["status"] == "finished"
        return self.race_of(n)

    def reach(self, results):
        """By entrant: a score, and when they reached it, in milliseconds on the race clock."""
        seats = Seat.objects.filter(race__code__in=self.read("races")).select_related("race")
        races, sent = {seat.user_id: seat.race for seat in seats}, []
        for n, (score, ms) in results.items():
            user, race = self.users[n].pk, races[self.users[n].pk]
            moves = [NumberedMove(*one) for one in enumerate(map(Move.parse, moves_to(score)), 1)]
            sent.append(SentMoves(race.code, user, moves, [race.time_at(ms)] * len(moves)))
        assert [verdict.refusal for verdict in play_moves(sent)] == [None] * len(sent)
        for code in {one.code for one in sent}:
            catch_up(code)
