"""A void reaches the ghosts of its game."""

import pytest

from games.models import Seat
from tests.migrating import run_again
from tests.people import Person, ok, refusal, rows
from tests.races.helpers import void
from tests.results import finish
from tests.text import table_in

pytestmark = pytest.mark.usefixtures("known_deal")


def test_whoever_lost_to_the_ghost_of_a_voided_game_moves_up(client, ada, bob, cy):
    source = finish((ada, 60), (bob, 20))
    raced = finish((cy, 30), ghosts=source)
    raced_again = finish((cy, 0), ghosts=raced)

    void(source, "ada")

    assert rows(cy.race(raced), "name", "status", "place") == [
        ("cy", "cy", "resigned", 1),
        ("ghost~2", "bob", "resigned", 2),
        ("ghost~1", "Ada", "voided", None),
    ]
    assert rows(cy.race(raced_again), "name", "status")[-1] == ("ghost~1", "Ada", "voided")
    assert "1st of 2" in table_in(client.get("/players/cy/"))[1]
    assert rows(cy.race(cy.host(ghosts=raced)), "name")[1:] == [
        ("ghost~1", "cy"),
        ("ghost~2", "bob"),
    ]


def test_the_ghost_leaves_a_lobby_and_is_voided_when_a_running_race_ends(ada, bob, cy):
    source = finish((ada, 60), (bob, 20))
    lobby, running = cy.host(ghosts=source), cy.start(ghosts=source)

    void(source, "ada")

    assert rows(cy.race(lobby), "name") == [("cy", "cy"), ("ghost~2", "bob")]
    assert rows(ok(cy.do("resign", running)), "name", "status")[-1] == ("ghost~1", "Ada", "voided")


def test_a_race_with_only_voided_games_has_no_ghosts_to_race(ada, bob):
    source = finish((ada, 20))
    void(source, "ada")

    assert refusal(bob.post("races/", ghosts=source)) == (400, "invalid")


def test_stored_ghosts_are_traced_to_their_games_and_voided_with_them(cy):
    worse, better = Person.guest("Sam"), Person.guest("Sam")
    source = finish((worse, 20), (better, 60))
    raced_again = finish((cy, 0), ghosts=finish((cy, 30), ghosts=source))
    Seat.objects.update(ghost_of=None)
    void(source, better.player)

    run_again("trace_ghosts")

    ghosts = Seat.objects.filter(race__code=raced_again, kind="ghost")
    assert list(ghosts.values_list("ghost_of__player", "ghost_of__race__code", "game__status")) == [
        (better.player, source, "voided"),
        ("cy", ghosts[1].race.ghosts_id, "resigned"),
        (worse.player, source, "resigned"),
    ]
