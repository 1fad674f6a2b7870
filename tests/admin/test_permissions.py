import pytest
from django.test import Client

from games.models import Deal, Game, Move, Race, Seat

from .helpers import DEALS, GAMES, LISTS, RACES, finished, game_of, member, staff, url


def stored():
    return [list(model.objects.values()) for model in (Deal, Race, Seat, Game, Move)]


def test_not_even_a_superuser_can_add_change_or_delete_a_result(admin):
    race = finished(moves=["draw"])
    before = stored()

    for path, row in [(DEALS, race.deal), (RACES, race), (GAMES, game_of(race))]:
        fields = {"status": "won", "best": 104, "seed": "x", "post": "yes", "_saveasnew": "1"}
        for target in (f"{path}add/", url(row), url(row, "delete")):
            assert admin.post(target, fields).status_code == 403
        admin.post(path, {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"})

    assert stored() == before


@pytest.mark.parametrize("path", LISTS)
def test_a_player_is_sent_to_sign_in(db, path):
    client = Client()
    client.force_login(member("Ada"))

    assert client.get(path).url == f"/admin/login/?next={path}"


def test_staff_see_only_what_they_are_permitted_to(db):
    race, client = finished(), staff("view_game")

    assert client.get(url(game_of(race))).status_code == 200
    assert client.get(url(race)).status_code == 403
    assert client.get(url(race.host)).status_code == 403


def test_a_users_races_are_shown_only_to_those_who_may_see_races(db):
    race = finished()

    response = staff("view_user").get(url(race.host))

    assert response.status_code == 200
    assert race.code not in response.text
