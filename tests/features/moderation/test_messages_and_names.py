"""What a moderator sees of a reported chat message or name, and does about it."""

import json
import re

import pytest
from django.contrib.admin.models import LogEntry
from django.db import OperationalError

from accounts.lockout import counted_name
from games.features.events.settings import change_event
from games.features.moderation import actions
from games.features.user_data.actions import delete_account
from games.models import Race, Remark, Report
from games.races.chat import say as say_as
from games.races.lobby import join_race, start_race
from games.races.moves import resign
from tests.admin.helpers import REPORTS, daily_try, found, member, staff, table_rows, url, words
from tests.features.moderation.test_reporting import say
from tests.features.user_data.test_download import files_of
from tests.people import PASSWORD, Person, ok, refusal, rows
from tests.reading import links_in
from tests.results import finish
from tests.text import browser_of

pytestmark = pytest.mark.usefixtures("known_deal")


def report(person, route, **body):
    ok(person.post(route, **body))
    return Report.objects.latest("pk")


def actions_on(client, row):
    found = (
        re.search(r"\d+/([\w-]+)/(\?report=\d+)?$", link) for link in links_in(client.get(url(row)))
    )
    return {one[1]: one.string for one in found if one and one[1] not in ("change", "history")}


def states(client):
    return [row.split()[2] for row in table_rows(client.get(REPORTS))]


@pytest.fixture
def press(moderator, django_capture_on_commit_callbacks):
    def press(row, action, **fields):
        with django_capture_on_commit_callbacks(execute=True):
            return moderator.post(actions_on(moderator, row)[action], fields)

    return press


def test_a_reported_message_is_shown_among_its_neighbours_and_removed(
    moderator, press, ada, bob, cy, clock
):
    code, routes = ada.host(bob), []
    for number in range(13):
        clock.advance(seconds=1)
        routes.append(say(bob, code, f"<{number}>"))
    first, second = report(ada, routes[6], reason="Rude"), report(cy, routes[6])
    report(ada, routes[0])

    def around():
        table = re.search('id="around".*?</table>', moderator.get(url(first)).text, re.S)[0]
        return [int(number) for number in re.findall(r"bob ?: <(\d+)>", words(table))]

    assert around() == [*range(1, 12)]
    assert list(actions_on(moderator, first)) == ["dismiss", "remove", "suspend"]
    assert press(first, "remove").url == url(first)

    assert "<6>" not in json.dumps(ok(ada.get(f"races/{code}/chat/")))
    assert around() == [*range(1, 12)]
    assert states(moderator) == ["Open", "Removed", "Removed"]
    assert "Removed the message." in moderator.get(url(second, "history")).text
    assert files_of(browser_of(bob))["moderated.json"][0]["text"] == "<6>"


def test_a_dismissal_closes_the_reports_of_that_message_or_name_alone(
    moderator, press, ada, bob, cy
):
    code = bob.host()
    routes = [say(bob, code, "One"), say(bob, code, "Two"), "players/bob/report-name/"]
    one, _, _, _, name, _ = (report(person, route) for route in routes for person in (ada, cy))

    for each in (one, name):
        press(each, "dismiss")

    assert list(Report.objects.filter(closed_at=None).values_list("text", flat=True)) == ["Two"] * 2


def test_a_report_outlives_the_message_its_author_and_its_race(moderator, press, ada, bob, clock):
    left = report(ada, say(bob, finish((bob, 0))))
    delete_account(bob.user)
    assert not Race.objects.exists()
    assert "rubbish" not in moderator.get(url(left)).text  # it may have been today's deal
    clock.advance(days=1)

    assert "Former player said “You are rubbish”" in words(moderator.get(REPORTS).text)
    assert list(actions_on(moderator, left)) == ["dismiss"]


def test_words_that_could_give_cards_away_are_hidden_from_an_admin_who_races(admin, ada, bob, cy):
    code = ada.host(countdown=0)
    join_race(code, member("root"))
    start_race(code, ada.user)
    held_back = report(bob, say(cy, code, "zulu of clubs"), reason="zulu it is")
    report(bob, say(cy, code, "zulu of hearts"))

    def shown():
        pages = [admin.get(path).text for path in (REPORTS, url(held_back))]
        return ["zulu" in page for page in pages], len(found(admin, REPORTS, q="zulu"))

    assert shown() == ([False] * 2, 0)
    assert "zulu" not in admin.get("/admin/").text
    assert "remove" not in actions_on(admin, held_back)
    for user in (ada.user, member("root")):
        resign(code, user)
    assert shown() == ([True] * 2, 2)


def test_words_said_at_todays_deal_are_hidden_until_the_day_is_over(moderator, clock):
    race = daily_try(clock)
    say_as(race.code, race.host, "zulu of clubs")
    actions.report_message(Remark.objects.get().pk, member("cy"), "zulu")

    assert "zulu" not in moderator.get(url(Report.objects.get())).text
    clock.advance(days=1)
    assert "zulu" in moderator.get(url(Report.objects.get())).text
    assert "zulu" not in staff("view_report").get(url(Report.objects.get())).text


def test_reports_of_messages_and_names_are_found_by_author_race_and_kind(moderator, ada, bob, cy):
    code = bob.host()
    message, name = report(ada, say(bob, code)), report(ada, "players/cy/report-name/")

    assert found(moderator, REPORTS, q=code) == found(moderator, REPORTS, player="bob") == [message]
    assert (
        found(moderator, REPORTS, q="cy") == found(moderator, REPORTS, kind__exact="name") == [name]
    )


def test_a_moderator_leaves_reports_of_their_own_words_name_or_race_to_another(moderator, ada, bob):
    own, shared = ada.host(), ada.host(bob)
    say_as(own, member("mod"), "Mine")
    join_race(shared, member("mod"))
    routes = [f"races/{own}/chat/{Remark.objects.get().pk}/report/", "players/mod/report-name/"]

    for route in (*routes, say(bob, shared)):
        barred = report(ada, route)
        assert actions_on(moderator, barred) == {}
        moderator.post(url(barred, "dismiss"))
    assert states(moderator) == ["Open"] * 3


def test_a_members_name_is_reset_wherever_it_shows_and_they_still_sign_in(
    moderator, press, ada, visitor
):
    rude = Person.member("Sweary")
    past, lobby = finish((rude, 30), (ada, 0)), ada.host(rude)
    shared = finish((rude, 30), (ada, 0), together=True)
    haunted, event = ada.host(ghosts=past), ok(ada.post("events/", name="Friday"))["code"]
    ok(rude.post(f"events/{event}/join/"))
    say(rude, past), say(rude, event, place="events")
    paths = [f"races/{code}/" for code in (past, lobby, shared, haunted)]
    paths += [f"races/{past}/{part}/" for part in ("chat", "record", "replay", "series")]
    paths += [f"events/{event}/", f"events/{event}/chat/"]

    def showing():
        return [path for path in paths if "sweary" in ada.get(path).text.lower()]

    assert showing() == paths
    named = report(ada, "players/sweary/report-name/")
    assert list(actions_on(moderator, named)) == ["dismiss", "reset-name", "suspend"]
    press(named, "reset-name")

    new = rude.user.name
    assert re.fullmatch(r"Player\d{6}", new)
    assert (showing(), states(moderator)) == ([], ["Reset"])
    assert (new.lower(), new) in rows(ada.race(lobby), "name")
    assert refusal(ada.get("players/sweary/")) == (404, "not_found")
    [notice] = ok(rude.get("me/inbox/"))["results"]
    assert notice["details"] == f"You are now {new}. You can sign in as before."
    for username in ("SWEARY", new):
        assert (
            ok(visitor.post("tokens/", username=username, password=PASSWORD))["player"]
            == new.lower()
        )
    assert refusal(visitor.post("accounts/", username="sweary", password=PASSWORD))[0] == 400
    assert "Reset the name." in moderator.get(url(rude.user, "history")).text


def test_a_name_that_was_reset_leaves_the_admins_history_with_its_account(press, ada):
    rude = Person.member("Sweary")
    press(report(ada, say(rude, ada.host(rude))), "remove")
    press(rude.user, "reset-name")
    lines = LogEntry.objects.values_list("change_message", flat=True)
    assert "Sweary" in str(list(lines.all()))

    delete_account(rude.user)

    assert "Sweary" not in str(list(lines.all()))


def test_a_guest_keeps_the_name_that_they_have_chosen_since(press, ada):
    gil = Person.guest("Sweary")
    past = finish((gil, 30), (ada, 0))
    ok(gil.post("me/name/", name="Gil"))

    press(report(ada, f"races/{past}/report-name/", player=gil.player), "reset-name")

    assert re.fullmatch(r"Guest \d{3}", ada.race(past)["standings"][0]["name"])
    assert (gil.user.name, ok(gil.get("me/inbox/"))["results"]) == ("Gil", [])


def test_a_name_is_reset_from_its_owners_page_while_they_play_on(moderator, press, ada):
    gil = Person.guest("Sweary")
    code = ada.start(gil)
    named = report(ada, f"players/{gil.player}/report-name/")

    press(gil.user, "reset-name")

    assert (gil.player, gil.user.name) in rows(ada.race(code), "name")
    assert re.fullmatch(r"Guest \d{3}", gil.user.name)
    assert gil.play(code, ["draw"])["seq"] == 1
    assert "Reset the name." in moderator.get(url(named, "history")).text


def test_a_reset_that_was_cut_short_can_be_asked_for_again(moderator, press, ada, monkeypatch):
    gil = Person.guest("Sweary")
    past = finish((gil, 30), (ada, 0))
    named = report(ada, f"players/{gil.player}/report-name/")

    def fail(*args):
        raise OperationalError

    with monkeypatch.context() as patched:
        patched.setattr(actions, "erase_name", fail)
        with pytest.raises(OperationalError):
            press(named, "reset-name")
    press(named, "reset-name")

    assert "Sweary" not in ada.get(f"races/{past}/").text
    assert states(moderator) == ["Reset"]


def test_wrong_passwords_count_together_under_a_former_username_and_the_new_one(press):
    rude = Person.member("Sweary")
    press(rude.user, "reset-name")

    former, new = (counted_name(None, {"username": name}) for name in ("Sweary", rude.user.name))

    assert former == new


def test_an_events_name_is_reported_and_reset(moderator, press, ada, bob, cy):
    code, twin = (ok(ada.post("events/", name="Rude night"))["code"] for _ in range(2))
    first, _second = (report(one, f"events/{code}/report/") for one in (bob, cy))
    report(bob, f"events/{twin}/report/")

    assert refusal(ada.post(f"events/{code}/report/")) == (403, "not_allowed")
    assert "Words: Rude night" in words(moderator.get(url(first)).text)
    assert list(actions_on(moderator, first)) == ["dismiss", "reset-event-name", "suspend"]
    press(first, "reset-event-name")

    assert ok(bob.get(f"events/{code}/"))["name"] == f"Event {first.event_id}"
    assert ok(bob.get(f"events/{twin}/"))["name"] == "Rude night"
    assert states(moderator) == ["Open", "Reset", "Reset"]


def test_an_event_that_was_renamed_since_its_report_keeps_its_new_name(moderator, press, ada, bob):
    code = ok(ada.post("events/", name="Rude night"))["code"]
    reported = report(bob, f"events/{code}/report/")
    change_event(code, ada.user, name="Friday")

    press(reported, "reset-event-name")

    assert (ok(bob.get(f"events/{code}/"))["name"], states(moderator)) == ("Friday", ["Reset"])
