"""Quick races whose results a test chooses."""

from games.features.ladder.rating import LOWEST_SIGMA
from games.models import LadderRating, Script
from games.races.moves import resign
from tests.deals import FOR_A_GENTLE_RACE, FOR_A_SPRINT, stock_pool
from tests.people import ok
from tests.vectors import moves_to

BEHIND, AHEAD = 8, 15  # cards, against the bots' 10


def stock_both_formats():
    stock_pool(**FOR_A_GENTLE_RACE)
    stock_pool(**FOR_A_SPRINT)


def settle(person, rating, races=20):
    LadderRating.objects.create(user=person.user, rating=rating, sigma=LOWEST_SIGMA, races=races)


def quick(person):
    return ok(person.post("quick/"))


def begin(clock, *people):
    """The code of a running quick race, in which each bot will send 10 cards home."""
    stock_both_formats()
    [code] = {quick(person)["code"] for person in people}
    clock.advance(seconds=15)
    people[0].race(code)
    steps = [(100 * number, move) for number, move in enumerate(moves_to(10), start=1)]
    Script.objects.filter(seat__race__code=code).update(moves=steps, ending_ms=steps[-1][0])
    clock.advance(seconds=3)
    return code


def climb(clock, *people_and_cards):
    """The code of a finished quick race, in which each has sent so many cards home and resigned."""
    code = begin(clock, *(person for person, _ in people_and_cards))
    for person, cards in people_and_cards:
        person.race(code)
        if cards:
            person.play(code, moves_to(cards))
        resign(code, person.user)
    assert person.race(code)["status"] == "finished"
    return code


def ladder(person):
    return ok(person.get(f"players/{person.user.player}/"))["ladder"]
