"""What a place, and a shared one, adds to a rating."""

from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import places
from games.features.ratings import actions as ratings


def test_joint_winners_share_the_gains_of_first_and_second():
    def gained(ranks):
        return [round(40 * mu) for mu, _ in ratings.gains([(25, 25 / 3)] * 8, ranks)]

    assert gained([1, 2, 3, 4, 5, 6, 7, 8]) == [92, 77, 60, 39, 12, -23, -76, -181]
    assert gained([1, 1, 3, 4, 5, 6, 7, 8]) == [85, 85, 60, 39, 12, -23, -76, -181]
    assert gained([1] * 8) == [0] * 8


@st.composite
def fields(draw):
    """Skills and places, drawn from so few that there are equals and ties."""
    skills = draw(st.lists(st.tuples(st.floats(0, 50), st.floats(1, 9)), min_size=1, max_size=3))
    players = st.tuples(st.sampled_from(skills), st.integers(0, 5))
    field = draw(st.lists(players, min_size=2, max_size=12))
    return [skill for skill, _ in field], places((best, 0) for _, best in field)


@settings(max_examples=200)
@given(fields())
def test_among_equals_a_better_place_never_gains_less_and_a_tie_gains_the_same(field):
    skills, ranks = field
    gained = ratings.gains(skills, ranks)

    for one, other in permutations(range(len(skills)), 2):
        if skills[one] == skills[other] and ranks[one] == ranks[other]:
            assert gained[one] == gained[other]
        elif skills[one] == skills[other] and ranks[one] < ranks[other]:
            assert gained[one][0] > gained[other][0]
    assert ratings.gains(skills[::-1], ranks[::-1]) == gained[::-1]


def test_in_a_tie_the_weaker_player_gains_what_the_stronger_loses():
    (stronger, _), (weaker, _) = ratings.gains([(30, 5), (20, 5)], [1, 1])

    assert weaker == pytest.approx(-stronger)
    assert weaker > 0
