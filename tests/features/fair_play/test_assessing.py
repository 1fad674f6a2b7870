"""Which games are assessed, and the job that does it."""

from unittest.mock import AsyncMock, patch

import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine import IllegalMove
from games.engine.pace import Pace
from games.features.daily.actions import practise_daily
from games.features.fair_play import jobs
from games.features.fair_play.measures import Measures, measure
from games.features.user_data.actions import delete_account
from games.models import Assessment, Move, PendingAssessment, Report
from games.races.moves import resign
from games.solver.foresight import Foresight
from tests.admin.helpers import REPORTS, finished, game_of
from tests.features.events.club import Club
from tests.features.ladder.climbing import climb
from tests.features.user_data.test_download import files_of
from tests.migrating import run_again
from tests.people import ok
from tests.results import WON, finish, finish_daily
from tests.server import wait_until
from tests.sockets import running_site

from .helpers import assess_all, assessed

pytestmark = pytest.mark.usefixtures("known_deal")


def blank(*game):
    return Measures(Foresight(), [], Pace())


def who_is_assessed():
    assess_all(blank)
    assert not PendingAssessment.objects.exists()
    return assessed()


@pytest.mark.parametrize("settings", [{}, {"rated": True}, {"seed": WON["seed"]}])
def test_a_race_between_people_is_assessed_but_for_games_of_hardly_a_move(ada, bob, cy, settings):
    finish((ada, 30), (bob, 12), (cy, 11), **settings)

    assert who_is_assessed() == ["ada", "bob"]


def test_a_quick_race_against_bots_is_assessed(ada, clock):
    climb(clock, (ada, 8))

    assert who_is_assessed() == ["ada"]


def test_a_round_of_an_event_is_assessed_though_only_one_came(ada):
    club = Club(ada, ada)
    club.start()
    club.play({ada: 8})

    assert who_is_assessed() == ["ada"]


def test_a_daily_try_is_assessed(ada, clock):
    finish_daily(ada, clock, moves=30)

    assert who_is_assessed() == ["ada"]


def test_a_solo_game_is_assessed_once_someone_else_has_raced_its_ghost(ada, bob, cy):
    solo = finish((ada, 30), seats=1)
    assert who_is_assessed() == []

    finish((bob, 30), ghosts=solo, seats=1)
    assert who_is_assessed() == ["ada", "bob"]

    finish((cy, 30), ghosts=solo, seats=1)
    assert who_is_assessed() == ["ada", "bob", "cy"]


def test_racing_ones_own_ghost_affects_nobody(ada, clock):
    finish((ada, 30), ghosts=finish((ada, 30), seats=1), seats=1)
    assert who_is_assessed() == []

    finish((ada, 30), ghosts=finish_daily(ada, clock), seats=1)
    assert who_is_assessed() == []


def test_practice_on_a_past_daily_deal_affects_nobody(ada, clock):
    finish_daily(ada, clock)
    day = clock.now.date()
    clock.advance(days=2)
    race = practise_daily(ada.user, "emperor", "full", day)
    ada.play(race.code, WON["moves"][:30])
    resign(race.code, ada.user)

    assert who_is_assessed() == []


def test_a_private_race_against_bots_affects_nobody(ada, clock):
    code = ada.host(countdown=0, time_limit=60)
    ok(ada.do("bots", code, level="fair"))
    ok(ada.do("start", code))
    ada.play(code, WON["moves"][:30])
    clock.advance(seconds=60)

    assert ada.race(code)["status"] == "finished"
    assert who_is_assessed() == []


def test_a_shared_board_affects_nobody_even_as_a_ghost(ada, bob, cy):
    code = ada.start(bob, together=True)
    ada.play(code, WON["moves"][:30])
    resign(code, bob.user)
    finish((cy, 0), ghosts=code, seats=1)

    assert who_is_assessed() == []


def test_a_worker_assesses_a_game_that_finished_before_it_started(transactional_db):
    with CaptureQueriesContext(connection) as queries:
        race = finished("Ada", "bob", moves=WON["moves"])
    assert not [query for query in queries if 'FROM "games_move"' in query["sql"]]

    with running_site():
        wait_until(Assessment.objects.exists, seconds=120)  # a side process yields to all others

    stored = game_of(race).assessment
    assert stored.variance > 0
    assert stored.telling_sights[0].seq in range(1, 308)
    assert (stored.is_too_fast, stored.draws) == (True, 63)


@pytest.mark.parametrize(("cpu_seconds", "goes_on"), [(0, True), (3600, False)])
def test_a_backlog_waits_while_the_worker_is_busy(transactional_db, cpu_seconds, goes_on):
    finished("Ada", "bob", moves=WON["moves"])

    with (
        patch.object(jobs, "in_side_process", AsyncMock(return_value=blank())),
        patch.object(jobs.time, "process_time", side_effect=[0, cpu_seconds]),
    ):
        assert async_to_sync(jobs.assess_a_game)() is goes_on


def test_a_log_that_cannot_be_read_holds_up_no_other_and_is_given_up(ada, bob, clock):
    finish((ada, 30), (bob, 30))
    Move.objects.filter(seat__player="bob", seq=1).update(text="undo")

    for _ in range(3):
        with pytest.raises(IllegalMove):
            assess_all()
        assess_all(blank)
        assert assessed() == ["ada"]
        clock.advance(seconds=21)

    assert who_is_assessed() == ["ada"]


def test_a_game_that_two_workers_assess_is_stored_once(ada, bob, clock):
    finish((ada, 30), (bob, 0))
    slow = jobs.claim_game()
    assert jobs.claim_game() is None

    clock.advance(seconds=21)
    assess_all(blank)
    jobs.store_assessment(slow, blank())

    assert assessed() == ["ada"]


def test_a_player_may_delete_their_account_while_their_games_are_assessed(ada, bob, clock):
    finish((ada, 100), (bob, 0))
    climb(clock, (ada, 8))
    alone = jobs.claim_game()
    found = measure(*jobs.read_game(alone))

    delete_account(ada.user)
    jobs.store_assessment(alone, found)
    assess_all()

    assert [player.split("~")[0] for player in assessed()] == ["former"]
    assert not Report.objects.exists()


def test_a_players_download_has_their_assessments(member, ada, bob):
    code = finish((ada, 30), (bob, 30))
    assess_all(lambda *game: Measures(Foresight(1.5, 4), [], Pace(12, 9000, 7)))

    assert files_of(member)["assessments.json"] == [
        {"race": code, "excess": 1.5, "variance": 4, "telling": []}
        | {"decisions": 12, "draws": 7, "decisions_ms": 9000}
    ]


def test_an_upgrade_assesses_earlier_games_and_keeps_their_flags(moderator, ada, bob, cy):
    race = finished("Ada", "bob", moves=WON["moves"])
    game_of(race).reports.create(source="pace", reason="31 decisions in the first 9.5 s.")
    finish((cy, 30), seats=1)
    PendingAssessment.objects.all().delete()

    run_again("assess_recent_games")
    assess_all(lambda *game: Measures(Foresight(), [], Pace(31, 9500)))

    assert assessed() == ["ada"]
    assert Report.objects.get().figures == {"decisions": 31, "ms": 9500, "others": 0}
    assert "31 decisions in the first 9.5 s." in moderator.get(REPORTS).text
