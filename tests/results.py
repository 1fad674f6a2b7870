"""Quick ways to a past: finished races, and tries at the daily deal."""

from games.races.moves import resign
from tests.deals import FOR_A_SPRINT, offer_deal
from tests.people import ok
from tests.vectors import vector

WON = vector("won")


def finish(*people_and_moves, **settings):
    """A finished race, in which each has played so many moves of the winning line."""
    [host, *others] = [person for person, _ in people_and_moves]
    code = host.start(*others, **settings)
    for person, count in people_and_moves:
        _play_and_stop(person, code, count)
    return code


def begin_daily(person, clock, format_name="full"):
    code = ok(person.post("daily/", format=format_name))["code"]
    offer_deal(**FOR_A_SPRINT if format_name == "sprint" else {})
    clock.advance(seconds=3)
    return code


def finish_daily(person, clock, moves=0, seconds=0, format_name="full"):
    code = begin_daily(person, clock, format_name)
    clock.advance(seconds=seconds)
    _play_and_stop(person, code, moves)
    return code


def _play_and_stop(person, code, count):
    if not count or person.play(code, WON["moves"][:count])["status"] == "playing":
        resign(code, person.user)
