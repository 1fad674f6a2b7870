"""When assessments open a report."""

import re

import pytest

from accounts.actions import transfer_games
from accounts.models import User
from games.engine.pace import Pace
from games.features.fair_play import queries
from games.features.fair_play.measures import Measures, measure
from games.features.moderation.actions import void_game
from games.models import Game, Report
from games.races.moves import resign
from games.solver.foresight import Foresight
from tests.admin.helpers import REPORTS, table_rows, url
from tests.people import Person, rows
from tests.results import WON, finish
from tests.vectors import moves_to

from .helpers import assess_all

pytestmark = pytest.mark.usefixtures("known_deal")

UNHURRIED, SCRIPTED, EMPTY = Pace(40, 90_000), Pace(40, 3000), Pace(11, 90_000)


def foresight_of(deviations):
    return Foresight(excess=100 * deviations, variance=100**2)


@pytest.fixture
def play(bob, clock):
    """A game against Bob that is assessed as told."""

    def play(person, deviations=0, pace=UNHURRIED, *, assess=True, **settings):
        clock.advance(seconds=1)
        code = finish((person, 12), (bob, 0), **settings)
        if assess:
            assess_all(lambda *game: Measures(foresight_of(deviations), [], pace))
        return Game.objects.get(race__code=code, seats__user=person.user)

    return play


def flags():
    found = Report.objects.order_by("pk")
    return [(one.source, one.game, one.closed_at is None) for one in found]


def dismiss(moderator):
    moderator.post(url(Report.objects.get(closed_at=None), "dismiss"))


def test_games_add_up_to_one_report_of_the_most_telling_which_changes_nothing(moderator, ada, play):
    games = [play(ada, deviations) for deviations in (1, 3, 2)]
    assert flags() == []

    play(ada, 1)
    play(ada, 3)

    assert flags() == [("foresight", games[1], True)]
    [row] = table_rows(moderator.get(REPORTS))
    assert "Foresight had reached 3.5 after 4 games." in row
    assert rows(ada.race(games[1].race.code), "status", "place")[0] == ("ada", "resigned", 1)
    assert User.objects.get(username="Ada").is_active


def test_each_player_has_a_sum_and_a_flag_of_their_own(ada, cy, play):
    play(ada, 3)
    play(cy, 3)
    assert flags() == []

    play(ada, 2)
    play(cy, 2)

    assert Report.objects.count() == 2


def test_after_a_dismissal_only_new_games_make_a_case(moderator, ada, play):
    first = play(ada, 9)
    dismiss(moderator)

    second = play(ada, 3)
    assert flags() == [("foresight", first, False)]

    play(ada, 2)
    assert flags() == [("foresight", first, False), ("foresight", second, True)]


def test_only_recent_games_count(ada, play, monkeypatch):
    monkeypatch.setattr(queries, "RECENT_GAMES", 2)
    play(ada, -9)
    play(ada, 3)
    assert flags() == []

    play(ada, 2)

    assert len(flags()) == 1


def test_empty_games_neither_thin_the_evidence_nor_push_it_out(ada, play, monkeypatch):
    monkeypatch.setattr(queries, "RECENT_GAMES", 2)
    first = play(ada, 3)
    for _ in range(2):
        play(ada, 0, EMPTY)

    play(ada, 2)

    assert flags() == [("foresight", first, True)]


def test_a_voided_game_does_not_count(ada, play):
    void_game(play(ada, 3))
    play(ada, 3)
    void_game(play(ada, assess=False))
    assess_all(lambda *game: Measures(foresight_of(9), [], SCRIPTED))

    assert flags() == []


def test_a_deal_that_could_be_known_honestly_does_not_count(ada, cy, play):
    play(ada, 9, ghosts=play(cy).race.code)
    play(ada, 9, seed=WON["seed"])

    assert len(queries.assessments_of(ada.user)) == 2
    assert flags() == []


def test_a_chosen_seed_counts_the_first_time_that_it_is_raced(ada, play):
    first = play(ada, 4, seed=WON["seed"])
    play(ada, 9, seed=WON["seed"])

    assert [each.game for each in queries.recent_assessments(ada.user)] == [first]
    assert flags() == [("foresight", first, True)]


def test_a_guest_who_signs_in_keeps_their_record(ada, play):
    gil = Person.guest("Gil")
    first = play(gil, 3)

    transfer_games(gil.user, ada.user)
    play(ada, 2)

    assert flags() == [("foresight", first, True)]


def test_a_program_is_flagged_for_foresight_and_never_for_pace(ada, play):
    User.objects.filter(username="Ada").update(program=True)

    game = play(ada, 4, SCRIPTED)

    assert flags() == [("foresight", game, True)]


def test_a_script_that_wins_sprints_is_in_the_queue_once(moderator, ada, bob, clock):
    for _ in range(3):
        code = ada.start(bob, target=20)
        clock.advance(seconds=9)
        ada.play(code, moves_to(20))
        resign(code, bob.user)
    assess_all(lambda *game: measure(*game)._replace(foresight=Foresight()))

    [row] = table_rows(moderator.get(REPORTS))

    assert re.search(r"Flagged for its pace \d+ decisions in the first 9\.0 s\.", row)
    assert "2 more games of theirs were too fast as well." in row
    assert rows(ada.race(code), "status", "place")[0] == ("ada", "won", 1)


def test_a_dismissed_pace_flag_settles_earlier_games_but_not_later_ones(moderator, ada, play):
    first = play(ada, pace=SCRIPTED)
    play(ada, assess=False)
    dismiss(moderator)
    assess_all(lambda *game: Measures(Foresight(), [], SCRIPTED))
    assert flags() == [("pace", first, False)]

    later = play(ada, pace=SCRIPTED)

    assert flags() == [("pace", first, False), ("pace", later, True)]


def test_a_chosen_seed_may_be_played_from_memory(ada, play):
    play(ada, pace=Pace(40, 10_000), seed=WON["seed"])
    assert flags() == []

    game = play(ada, pace=Pace(40, 10_000))

    assert flags() == [("pace", game, True)]
