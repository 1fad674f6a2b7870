import json
import re

import pytest
from django.contrib.auth import authenticate

from accounts.actions import admit_guest, issue_token
from accounts.authentication import user_with_token
from accounts.models import Token, User
from games.races import visibility
from games.races.lobby import join_race, remove_player, start_race
from games.races.moves import resign
from games.races.reading import load_race
from tests.admin.helpers import (
    RACES,
    USERS,
    finished,
    game_of,
    lobby,
    member,
    running,
    staff,
    table_rows,
    url,
    words,
)

PASSWORD = "ten of hearts"


def add(client, username):
    passwords = {"password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"}
    return client.post(f"{USERS}add/", {"username": username} | passwords)


def change(client, user, **fields):
    return client.post(url(user), {"username": user.username, "is_active": "on"} | fields)


def errors(response):
    return response.context["adminform"].form.errors


def test_an_added_user_signs_in_in_any_letter_case(admin):
    assert admin.get(f"{USERS}add/").status_code == 200
    assert add(admin, " Émile ").status_code == 302

    assert authenticate(username="éMILE", password=PASSWORD).name == "Émile"


@pytest.mark.parametrize("username", ["Émile", "ÉMILE", "émile"])
def test_a_username_is_taken_in_any_letter_case(admin, username):
    member("Émile")

    assert errors(add(admin, username)) == {"username": ["That username is taken."]}
    refused = change(admin, member("bob"), username=username)
    assert errors(refused) == {"username": ["That username is taken."]}


@pytest.mark.parametrize("username", ["", "a b", "guest~1", "a\0", "x" * 31, "ﷺ" * 30])
def test_a_bad_username_is_refused(admin, username):
    assert list(errors(add(admin, username))) == ["username"]
    assert list(errors(change(admin, member("bob"), username=username))) == ["username"]


def test_a_member_can_be_renamed(admin):
    change(admin, member("Ada"), username="Lovelace", name=" Ada  L ")

    assert User.objects.get_by_natural_key("LOVELACE").name == "Ada L"


def test_a_member_in_a_lobby_keeps_their_key(admin):
    ada = lobby("Ada").host

    assert list(errors(change(admin, ada, username="Lovelace"))) == ["username"]
    assert change(admin, ada, username="ADA").status_code == 302


def test_a_guest_can_be_changed_but_keeps_their_username_and_gains_no_rights(admin):
    guest = admit_guest("Rude")

    change(admin, guest, username="other", name="Polite", is_staff="on")

    saved = User.objects.get(pk=guest.pk)
    assert (saved.username, saved.name, saved.is_staff) == (guest.username, "Polite", False)


def test_a_password_can_be_set(admin):
    passwords = {"password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"}

    admin.post(f"{USERS}{member('Ada').pk}/password/", passwords)

    assert authenticate(username="ada", password=PASSWORD) == member("Ada")


def test_a_users_page_leads_to_their_races_and_games(admin):
    race = finished("Ada")
    finished("bob")

    response = admin.get(url(race.host))

    [row] = table_rows(response)
    assert row.startswith(race.code)
    assert row.endswith(f"Emperor Finished Resigned 0 {game_of(race)} -")
    assert f'href="{RACES}?user={race.host_id}"' in response.text


def test_a_token_cannot_be_read(admin):
    ada = member("Ada")
    key = issue_token(ada)

    for view in ("change", "delete"):
        text = admin.get(url(ada, view)).text
        assert str(ada.tokens.get()) in text
        assert key not in text
        assert Token.digest_of(key) not in text


def test_the_page_that_deletes_a_user_names_what_goes_with_them(admin):
    ada, bob = member("Ada"), member("bob")
    ada.ratings.create(variant="emperor")
    notice = ada.notices.create(kind="invitation", sender=bob)
    block = ada.blocks.create(blocked=bob)

    text = words(admin.get(url(ada, "delete")).text)

    assert "Rating: 1500" in text
    assert f"Notice: Notice {notice.pk}" in text
    assert f"Block: Block {block.pk}" in text
    assert "object (" not in text


def test_a_ticked_token_is_revoked_and_no_other(admin):
    ada = member("Ada")
    first, second = issue_token(ada), issue_token(ada)

    change(admin, ada, revoke=ada.tokens.earliest("id").pk)

    assert (user_with_token(first), user_with_token(second)) == (None, ada)


def test_all_tokens_of_the_selected_users_are_revoked(admin):
    ada, bob = member("Ada"), member("bob")
    keys = [issue_token(user) for user in (ada, ada, bob)]

    admin.post(USERS, {"action": "revoke_tokens", "_selected_action": ada.pk})

    assert [user_with_token(key) for key in keys] == [None, None, bob]
    assert "Revoked all API tokens." in admin.get(url(ada, "history")).text


def test_someone_who_may_only_look_revokes_nothing(db):
    ada, client = member("Ada"), staff("view_user")
    key = issue_token(ada)

    client.post(USERS, {"action": "revoke_tokens", "_selected_action": ada.pk})

    assert change(client, ada, revoke=ada.tokens.get().pk).status_code == 403
    assert user_with_token(key) == ada


@pytest.fixture(params=["from their page", "from the list"])
def delete(request, admin):
    def delete(user):
        if request.param == "from their page":
            admin.post(url(user, "delete"), {"post": "yes"})
        else:
            ticked = {"action": "delete_selected", "_selected_action": user.pk}
            admin.post(USERS, ticked | {"post": "yes"})
        assert not User.objects.filter(pk=user.pk).exists()

    return delete


def test_deleting_a_user_keeps_every_result(admin, delete):
    race = finished("Ada", "bob", moves=["draw"])

    def results():
        state = load_race(race.code)
        record = json.loads(visibility.record_json(state, None))
        rows = [*visibility.standings(state), *record["games"]]
        return [{name: row.get(name) for name in ("status", "place", "moves")} for row in rows]

    before = results()
    delete(member("Ada"))

    assert results() == before
    assert re.search(
        r"Former player former~\w+ \(deleted\) Resigned", words(admin.get(url(race)).text)
    )
    assert "Storage: the log replays to the stored result" in admin.get(url(game_of(race))).text


def test_deleting_a_host_hands_their_lobby_on(delete):
    race = lobby("Ada", "bob")

    delete(member("Ada"))

    assert start_race(race.code, member("bob")).seating.get().player == "bob"


def test_nobody_waits_for_a_deleted_player(delete):
    race = running("Ada", "bob")

    delete(member("Ada"))

    assert resign(race.code, member("bob")).status == "finished"


def test_unticking_active_is_a_suspension(admin):
    waiting, under_way = lobby("Ada", "bob"), running("Ada", "bob")

    change(admin, member("Ada"), is_active="")

    assert not member("Ada").is_active
    assert [seat.player for seat in waiting.seating.all()] == ["bob"]
    assert resign(under_way.code, member("bob")).status == "finished"
    assert [game.stop_reason for game in under_way.games.order_by("pk")] == ["removed", ""]
    assert "Ada (Ada): Suspended." in admin.get(url(waiting, "history")).text


def test_someone_suspended_no_longer_waits_for_a_hosts_yes(admin):
    race = lobby("Ada", "bob")
    remove_player(race.code, member("Ada"), "bob", keep_out=True)
    join_race(race.code, member("cy"))
    assert race.applicants.count() == 1

    change(admin, member("cy"), is_active="")

    assert race.applicants.count() == 0
