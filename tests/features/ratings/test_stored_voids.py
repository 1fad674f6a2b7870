"""What the first release stored after a void is put right by a migration."""

import pytest
from django.db.models import F

from games.models import Game, Rating, RatingChange
from tests.migrating import run_again
from tests.people import ok, rows
from tests.results import finish


def void_as_the_first_release_did(code, player):
    game = Game.objects.get(race__code=code, seats__player=player)
    Game.objects.filter(pk=game.pk).update(status="voided")
    game.seats.update(records=[])
    changes = RatingChange.objects.filter(seat__race__code=code)
    for change in changes:
        Rating.objects.filter(user=change.seat.user).update(
            mu=F("mu") - change.mu_gain, races=F("races") - 1
        )
    changes.delete()


@pytest.mark.usefixtures("known_deal")
def test_a_stored_history_comes_to_lead_to_its_rating_and_its_best(ada, bob):
    first, voided, last = (finish((ada, n), (bob, 10), rated=True) for n in (20, 60, 30))
    void_as_the_first_release_did(voided, "ada")
    ratings = list(Rating.objects.order_by("id").values())

    def own(code):
        return rows(ada.race(code), "rating", "records")[0][1:]

    assert own(last) == ({"before": 1526, "after": 1528}, [])

    run_again("restate_after_voids")

    assert own(first) == ({"before": 1500, "after": 1521}, ["best"])
    assert own(last) == ({"before": 1521, "after": 1523}, ["best"])
    assert ok(ada.get("players/ada/"))["ratings"] == {"emperor": 1523}
    assert list(Rating.objects.order_by("id").values()) == ratings
