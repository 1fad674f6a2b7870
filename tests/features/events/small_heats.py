"""An event whose heats seat two, so that four people show what a hall would."""

from unittest.mock import patch

from games.races import heats
from games.races.moves import resign
from tests.features.events.club import Club
from tests.people import store_moves
from tests.vectors import moves_to


class SmallHeats(Club):
    """Of four entrants, the first and the third share a heat."""

    def start(self):
        with patch.object(heats, "MOST_SEATS", 2):
            return super().start()

    def race_of(self, person):
        return person.user.seats.latest("id").race.code

    def play(self, bests):
        for person, best in bests.items():
            if best:
                store_moves(self.race_of(person), person.user, moves_to(best), first=1)
            resign(self.race_of(person), person.user)
