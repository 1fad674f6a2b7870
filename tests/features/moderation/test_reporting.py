"""Reporting a game, a chat message or a name, wherever it is seen."""

import html
import json
import re

import pytest
from django.test import Client

from accounts.actions import transfer_games
from emperor_site.common import limits
from games.features.moderation.actions import close_reports, remove_chat_message
from games.features.user_data.actions import delete_account
from games.models import Remark, Report
from games.races.moves import resign
from tests.features.ladder.climbing import AHEAD, climb
from tests.features.user_data.test_download import files_of
from tests.people import Person, ok, refusal
from tests.results import finish, finish_daily
from tests.text import browser_of

pytestmark = pytest.mark.usefixtures("known_deal")
NEW, REPEATED = {"repeated": False}, {"repeated": True}


def say(person, code, text="You are rubbish", place="races"):
    """The route at which the message is reported."""
    chat = ok(person.post(f"{place}/{code}/chat/", text=text))["chat"]
    return f"{place}/{code}/chat/{chat[-1]['id']}/report/"


def stored():
    return list(Report.objects.order_by("pk").values_list("kind", "author__name", "text", "reason"))


def offered(page):
    """By player, what the page's Report buttons offer."""
    props = [json.loads(html.unescape(one)) for one in re.findall('data-report="(.*?)"', page.text)]
    return {person["player"]: person["subjects"] for one in props for person in one["people"]}


def send(person, subject):
    return ok(person.post(subject["route"], **subject.get("body", {}), reason="Too good"))


def test_a_game_in_todays_table_is_reported_by_someone_to_whom_it_is_sealed(
    ada, bob, member, clock
):
    code = finish_daily(bob, clock, moves=30)
    page = member.get("/daily/?format=full")
    game, name = offered(page)["bob"]

    assert [send(ada, game), send(ada, game), send(ada, name)] == [NEW, REPEATED, NEW]

    assert Report.objects.get(kind="game").game.race.code == code
    assert refusal(ada.do("report", code, player="bob", reason="Odd")) == (403, "sealed")
    assert code not in page.text + json.dumps(files_of(member))


def test_only_a_game_that_is_in_the_table_is_reported_from_it(ada, bob, cy, clock):
    finish_daily(bob, clock)
    ok(cy.post("daily/"))

    for asked in ({"player": "cy"}, {"variant": "forty-thieves"}, {"day": "2027-03-09"}):
        answer = ada.post("daily/report/", **{"player": "bob", "reason": "Odd"} | asked)
        assert refusal(answer) == (404, "not_found")
    assert ok(ada.post("daily/report/", player="BOB", reason="Odd")) == NEW


def test_the_ladder_leads_to_a_profile_which_offers_the_games_that_may_be_seen(
    ada, bob, member, clock
):
    quick = climb(clock, (bob, AHEAD))
    private = finish((bob, 30))
    finish_daily(bob, clock)

    assert [one["kind"] for one in offered(member.get("/leaderboard/"))["bob"]] == ["name"]
    page = member.get("/players/bob/")
    subjects = offered(page)["bob"]

    routes = ["players/bob/report-name/", "daily/report/", f"races/{quick}/report/"]
    assert [one["route"] for one in subjects] == routes
    assert [send(ada, one)["repeated"] for one in subjects] == [False] * 3
    assert private not in page.text
    assert offered(browser_of(bob).get("/players/bob/")) == {}
    assert "bob" in offered(Client().get("/players/bob/"))


def test_a_guest_reports_a_message_and_a_repeat_is_kept_only_for_a_new_reason(ada):
    gil, route = Person.guest("Gil"), say(ada, ada.host())

    answers = [ok(gil.post(route, reason=why)) for why in (" ", "", "Rude", " Rude ", "")]

    assert answers == [NEW, *[REPEATED] * 4]
    assert stored() == [("message", "Ada", "You are rubbish", why) for why in ("", "Rude")]


def test_a_message_and_a_name_are_reported_in_an_event(ada, bob):
    code, gil = ok(ada.post("events/", name="Friday"))["code"], Person.guest("Gil")
    route = say(gil, code, place="events")

    assert ok(bob.post(route)) == NEW
    assert ok(bob.post(f"events/{code}/report-name/", player=gil.player)) == NEW

    assert stored() == [("message", "Gil", "You are rubbish", ""), ("name", "Gil", "Gil", "")]


def test_a_message_cannot_be_reported_by_someone_who_cannot_read_it(ada, bob, cy):
    code = ada.start(bob)
    held_back = say(cy, code)
    elsewhere = held_back.replace(code, bob.host())

    for route in (held_back, elsewhere, f"races/{code}/chat/{10**30}/report/"):
        assert refusal(ada.post(route)) == (404, "not_found")
    assert refusal(ada.do("report-name", code, player="cy")) == (404, "not_found")
    resign(code, ada.user)
    assert ok(ada.post(held_back)) == NEW


def test_a_message_that_was_just_removed_is_said_to_be_gone(ada, bob):
    route = say(ada, ada.host(bob))
    remove_chat_message(Remark.objects.get())

    assert bob.post(route).json()["message"] == "That message is no longer in this chat."


def test_a_name_is_kept_as_it_was_seen(ada):
    gil = Person.guest("Rude")
    code = finish((ada, 0), (gil, 0))
    ok(gil.post("me/name/", name="Ruder"))

    ok(ada.do("report-name", code, player=gil.player))
    ok(ada.post(f"players/{gil.player}/report-name/"))
    ok(gil.post("me/name/", name="Gil"))

    assert stored() == [("name", "Gil", "Rude", ""), ("name", "Gil", "Ruder", "")]


def test_a_ghost_stands_for_the_player_whom_it_replays(ada, bob):
    past = finish((bob, 30))
    code = finish((ada, 0), ghosts=past)
    own = finish((bob, 0), ghosts=past)

    ok(ada.do("report", code, player="ghost~1", reason="Too good"))
    ok(ada.do("report-name", code, player="ghost~1"))

    assert Report.objects.get(kind="game").game.race.code == past
    assert stored()[1] == ("name", "bob", "bob", "")
    assert ok(ada.do("report", past, player="bob", reason="Too good"))["repeated"]
    for route in ("report", "report-name"):
        assert refusal(bob.do(route, own, player="ghost~1", reason="Odd")) == (403, "not_allowed")


def test_nobody_reports_themselves_or_a_bot_or_without_a_name(ada, visitor, clock):
    code = climb(clock, (ada, AHEAD))
    bot = next(row["player"] for row in ada.race(code)["standings"] if row["kind"] == "bot")

    def answers(person, player, routes=("report", "report-name")):
        sent = [person.do(route, code, player=player, reason="Odd") for route in routes]
        return {answer.json()["message"] for answer in sent}

    assert answers(ada, "ada") == {"You cannot report yourself."}
    assert answers(ada, bot) == {"A bot cannot be reported."}
    assert refusal(ada.post(say(ada, code))) == (403, "not_allowed")
    assert refusal(visitor.post("players/ada/report-name/")) == (401, "not_signed_in")
    assert stored() == []


def test_reports_of_every_kind_share_a_limit_which_a_repeat_does_not_spend(ada, bob, throttled):
    route = say(bob, bob.host())
    throttled(limits.REPORTS)

    for number in range(10):
        for _ in range(2):
            ok(ada.post(route, reason=f"Rude {number}"))

    answer = ada.post("players/bob/report-name/")
    assert refusal(answer) == (429, "rate_limited")
    assert answer.json()["message"].startswith("You have sent many reports. Try again in")


def test_a_deleted_authors_words_stay_in_a_report_and_their_name_does_not(ada, bob):
    ok(ada.post(say(bob, bob.host())))
    ok(ada.post("players/bob/report-name/"))

    delete_account(bob.user)

    assert stored() == [("message", None, "You are rubbish", "")]


def test_reports_by_and_of_a_guest_pass_to_the_member_whom_they_sign_in_as(ada, bob):
    gil, code = Person.guest("Gil"), finish((bob, 0))
    for person in (gil, ada):
        ok(person.do("report", code, player="bob", reason="Odd"))
    ok(gil.post("players/bob/report-name/"))
    ok(bob.post(f"players/{gil.player}/report-name/"))

    transfer_games(gil.user, ada.user)

    people = Report.objects.order_by("pk").values_list("reporter__name", "author__name")
    assert list(people) == [("Ada", None), ("Ada", "bob"), ("bob", "Ada")]


def test_every_report_keeps_its_words_and_only_an_open_ones_repeat_is_dropped(ada, bob):
    code = finish((ada, 0), (bob, 0))

    def report(*reasons):
        for reason in reasons:
            ok(ada.do("report", code, player="bob", reason=reason))
        return [(each.reason, each.closed_at is None) for each in Report.objects.order_by("id")]

    assert report("Fast", " Fast ", "Saw my stream") == [("Fast", True), ("Saw my stream", True)]
    close_reports(Report.objects.all())
    assert report("Fast") == [("Fast", False), ("Saw my stream", False), ("Fast", True)]
