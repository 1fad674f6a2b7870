"""The circumstances of a game in a round whose heats share one deal."""

import pytest

from games.features.fair_play.circumstances import Kind, Weight
from games.races.moves import resign
from tests.features.events.small_heats import SmallHeats
from tests.features.fair_play.places import in_browser
from tests.features.fair_play.test_circumstances import PLAY, RUSH, findings, weights
from tests.people import Person

pytestmark = pytest.mark.usefixtures("known_deal")

HOME = "203.0.113.1"


def round_of(owner, clock, *places, second_plays=PLAY):
    """Four guests, each at an address and in a browser. The second, in another heat, goes first."""
    people = [in_browser(Person.guest(f"G{n}"), *place) for n, place in enumerate(places)]
    club = SmallHeats(owner, *people, race_settings={"countdown": 0, "watch": "open"})
    club.start()
    for n, moves in {1: second_plays, 0: PLAY, 2: ["draw"], 3: ["draw"]}.items():
        clock.advance(seconds=1)
        people[n].play(club.race_of(people[n]), moves)
    for person in people:
        resign(club.race_of(person), person.user)
    return people[0], club.race_of(people[0])


def elsewhere(*numbers):
    return [(f"198.51.100.{n}", f"browser {n}") for n in numbers]


@pytest.mark.parametrize("moves", [PLAY, RUSH])
def test_a_stranger_in_another_heat_is_no_circumstance_and_boards_are_not_open(ada, clock, moves):
    assert weights(*round_of(ada, clock, *elsewhere(1, 2, 3, 4), second_plays=moves)) == []


def test_a_second_seat_in_another_heat_is_found(ada, clock):
    one_browser = [(HOME, "theirs")] * 2

    game = round_of(ada, clock, *one_browser, *elsewhere(3, 4), second_plays=RUSH)

    assert weights(*game) == [(Kind.SCOUT, Weight.STRONG), (Kind.SAME_BROWSER, Weight.STRONG)]


def test_a_hall_is_counted_over_all_its_heats(ada, clock):
    game = round_of(ada, clock, *[(HOME, f"{n}") for n in range(4)], second_plays=RUSH)

    assert [(one.weight, one.sentence) for one in findings(*game)] == [
        (Weight.POSSIBLE, "Of the 4 players, 4 were at G0's address, as at a school or a club.")
    ]


def test_a_shared_browser_stands_out_in_a_hall(ada, clock):
    game = round_of(ada, clock, *[(HOME, browser) for browser in "aabc"])

    assert weights(*game)[0] == (Kind.SAME_BROWSER, Weight.STRONG)
