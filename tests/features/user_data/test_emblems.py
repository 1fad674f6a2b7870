import re
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps

from accounts.actions import transfer_games
from accounts.emblems import Colour, Emblem
from accounts.models import User
from games.features.user_data.actions import delete_account
from games.features.user_data.download import personal_data
from games.races.emblems import emblem_without_account
from games.solver import Level
from tests.people import Person, ok, refusal
from tests.text import browser_of, queries_for

pytestmark = pytest.mark.django_db

TEAL_KEY = {"colour": "teal", "emblem": "key"}


def shown(row):
    return {"colour": row["colour"], "emblem": row["emblem"]}


def alike_guests(count):
    """Chance has given them all the same."""
    guests = [Person.guest(f"Friend {number}") for number in range(count)]
    User.objects.filter(kind="guest").update(colour="pink", emblem="bell")
    return guests


def test_friends_in_one_lobby_get_different_ones_and_nobodys_changes():
    host, *friends, late = alike_guests(8)
    code = host.host(*friends, seats=8)
    before = [shown(row) for row in host.race(code)["standings"]]

    ok(late.do("join", code))

    after = [shown(row) for row in host.race(code)["standings"]]
    assert after[:7] == before
    assert after[0] == {"colour": "pink", "emblem": "bell"}
    assert len({row["colour"] for row in after}) == len({row["emblem"] for row in after}) == 8


def test_what_was_given_or_chosen_is_kept_beside_someone_with_the_same(ada):
    [guest] = alike_guests(1)
    guest.host()
    ok(ada.post("me/emblem/", colour="pink", emblem="bell"))

    for code in (ada.host(guest), guest.host(ada)):
        assert [row["colour"] for row in ada.race(code)["standings"]] == ["pink", "pink"]


def test_an_events_entrants_get_different_ones_and_it_shows_a_change(ada):
    code = ok(ada.post("events/", name="Club night"))["code"]
    guests = alike_guests(3)
    for guest in guests:
        ok(guest.post(f"events/{code}/join/"))
    assert len({row["colour"] for row in ok(ada.get(f"events/{code}/"))["entrants"]}) >= 3

    ok(guests[-1].post("me/emblem/", **TEAL_KEY))

    assert shown(ok(ada.get(f"events/{code}/"))["entrants"][-1]) == TEAL_KEY


def test_a_choice_shows_wherever_they_are_named(ada, bob):
    code = ada.start(bob)
    for player in (ada, bob):
        ok(player.do("resign", code))
    ok(ada.get(f"races/{code}/series/"))  # which is now cached

    assert shown(ok(ada.post("me/emblem/", colour=" Teal ", emblem="KEY"))) == TEAL_KEY

    rows = [
        ok(ada.get("me/")),
        ok(bob.get("players/ada/")),
        bob.race(code)["standings"][0],
        ok(bob.get(f"races/{code}/series/"))["standings"][0],
        personal_data(ada.user)["account.json"],
    ]
    assert [shown(row) for row in rows] == [TEAL_KEY] * 5


def test_a_history_shows_rivals_only_to_those_who_may_open_the_race(ada, bob, client):
    ok(bob.post("me/emblem/", **TEAL_KEY))
    ok(ada.post("me/emblem/", colour="red"))
    code = ada.start(bob)
    for player in (ada, bob):
        ok(player.do("resign", code))

    bobs = 'data-colour="teal" data-emblem="key"'
    assert bobs in browser_of(ada).get("/players/ada/").text
    assert bobs not in client.get("/players/ada/").text


def test_either_can_be_changed_alone_and_only_to_what_is_offered(ada):
    ok(ada.post("me/emblem/", **TEAL_KEY))
    assert ok(ada.post("me/emblem/", colour="red"))["emblem"] == "key"

    assert refusal(ada.post("me/emblem/", colour="blue", emblem="bot")) == (400, "invalid")
    assert refusal(ada.post("me/emblem/", colour="steel")) == (400, "invalid")
    assert Person().post("me/emblem/", colour="blue").status_code == 401
    assert shown(ok(ada.get("me/"))) == {"colour": "red", "emblem": "key"}


def test_a_guest_keeps_theirs_on_signing_up():
    guest = Person.guest("Gil")
    ok(guest.post("me/emblem/", **TEAL_KEY))
    ok(guest.post("accounts/", username="gil", password="knave of cups 7"))
    assert shown(ok(guest.get("me/"))) == TEAL_KEY


def test_a_guests_pass_to_a_member_only_if_that_has_none_yet(ada, bob):
    ok(bob.post("me/emblem/", colour="red", emblem="cat"))
    for member in (ada, bob):
        guest = Person.guest("Gil")
        ok(guest.post("me/emblem/", **TEAL_KEY))
        transfer_games(guest.user, member.user)

    assert shown(ok(ada.get("me/"))) == TEAL_KEY
    assert shown(ok(bob.get("me/"))) == {"colour": "red", "emblem": "cat"}


def test_a_deleted_account_looks_like_any_other(ada, bob):
    code = ada.start(bob)
    for player in (ada, bob):
        ok(player.do("resign", code))
    ok(bob.get(f"races/{code}/series/"))

    delete_account(ada.user)

    rows = [bob.race(code), ok(bob.get(f"races/{code}/series/"))]
    former = {"colour": "steel", "emblem": "person"}
    assert [shown(one["standings"][0]) for one in rows] == [former, former]


def test_bots_have_colours_that_no_person_has_and_all_are_drawn():
    keys = ["ghost~1", "ghost~12", *(f"bot~{level}1" for level in Level)]
    given = [emblem_without_account(key) for key in keys]
    css = Path("emperor_site/frontend/emblems.css").read_text()

    assert {one["colour"] for one in given}.isdisjoint(Colour.values)
    colours = {*Colour.values, *(one["colour"] for one in given)}
    assert set(re.findall(r'data-colour="(\w+)"', css)) == colours
    assert set(re.findall(r'data-emblem="(\w+)"', css)) == {*Emblem.values, "bot", "ghost"}


def test_more_people_in_a_races_lists_and_chat_cost_no_more_queries(ada, bob):
    code = ada.start(bob)

    def queries_with(count):
        for guest in alike_guests(count):
            ok(guest.do("queue", code, queued=True))
            ok(guest.do("chat", code, text="Hello"))
        return queries_for(ada.client, f"/r/{code}/")

    queries_with(1)
    assert queries_with(1) == queries_with(2)


def test_the_upgrade_gives_neighbouring_accounts_different_ones():
    alike_guests(3)
    import_module("accounts.migrations.0009_colours_and_emblems").give_emblems(apps, None)
    for name in ("colour", "emblem"):
        assert User.objects.values(name).distinct().count() == 3
