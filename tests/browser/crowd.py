"""An event's other entrants, too many to take through the API. It runs in a server's shell."""

from accounts.models import User
from emperor_site.common import steady
from games.engine import Move
from games.features.events.presence import AFTER_ACTIVITY
from games.models import Entrant, Event, GameStatus, Seat
from games.races.moves import NumberedMove, SentMoves, play_moves, resign
from tests.vectors import moves_to


def enter(code, size):
    """They are called P0, P1 and so on, and are dealt round its teams."""
    event = Event.objects.get(code=code)
    teams, keys = event.teams or [""], [f"{code}-{n}" for n in range(size)]
    users = User.objects.bulk_create(
        User(username=key, username_key=key, name=f"P{n}") for n, key in enumerate(keys)
    )
    there_until = steady.now() + AFTER_ACTIVITY
    Entrant.objects.bulk_create(
        Entrant(
            event=event,
            team=teams[n % len(teams)],
            there_until=there_until,
            **Entrant.fields_for(user),
        )
        for n, user in enumerate(users)
    )


def reach(race, bests):
    """In the round that this race is a heat of, each of them gets so many cards home, in turn."""
    seats = _playing().filter(race__round__races__code=race).select_related("race", "game")
    by_name = {seat.name: seat for seat in seats}
    for name, best in bests.items():
        seat = by_name[name]
        moves = [NumberedMove(*one) for one in enumerate(map(Move.parse, moves_to(best)), 1)]
        moves = moves[seat.game.seq :]
        sent = SentMoves(seat.race.code, seat.user_id, moves, [steady.now()] * len(moves))
        assert play_moves([sent])[0].refusal is None


def stop(race):
    """All who still play in this race. They count as present, or after 30 s they are no-shows."""
    _playing().filter(race__code=race).update(seen_at=steady.now())
    for seat in _playing().filter(race__code=race).select_related("user"):
        resign(race, seat.user)


def _playing():
    return Seat.objects.filter(game__status=GameStatus.PLAYING)
