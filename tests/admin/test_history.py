"""The log of what moderators did."""

from games.models import Event, Remark
from games.races.chat import say
from tests.features.events.club import Club
from tests.people import ok
from tests.reading import links_in

from .helpers import (
    daily_try,
    finish,
    finished,
    game_of,
    lobby,
    member,
    reported,
    running,
    staff,
    table_rows,
    url,
    words,
)

WHY = {"reason": "A script."}
NOTHING = "No admin or moderator has done anything here."


def history(client, row):
    """Each line of a history, without its time."""
    lines = table_rows(client.get(url(row, "history")))
    return [] if lines == [NOTHING] else [line.split(" ", 2)[2] for line in lines]


def button(client, row, action):
    [link] = [link for link in links_in(client.get(url(row))) if f"/{action}/" in link]
    return link


def test_a_void_is_in_the_history_of_the_game_its_reports_its_race_and_its_player(moderator):
    race = finished("Ada", "bob")
    first, second, unrelated = reported(race), reported(race, by="dee"), reported(finished("bob"))

    moderator.post(button(moderator, first, "void"), WHY)

    for row in first, second, first.game, race, race.host:
        assert history(moderator, row) == [f"mod {first.game} Voided the result. A script."]
    assert history(moderator, unrelated) == history(moderator, member("bob")) == []


def test_a_dismissal_is_on_every_report_that_it_closes_and_on_the_game(moderator):
    race = finished()
    first, second = reported(race), reported(race, by="dee")

    moderator.post(url(second, "dismiss"), {"reason": "Just fast."})

    for row in first, second, first.game, race:
        assert history(moderator, row) == [f"mod {second} Dismissed {first}, {second}. Just fast."]


def test_a_suspension_is_on_the_report_that_led_to_it_and_on_the_races_that_it_ended(moderator):
    report, under_way = reported(finished()), running("Ada", "bob")

    moderator.post(button(moderator, report, "suspend"), WHY)

    assert history(moderator, member("Ada")) == ["mod Ada Suspended. A script."]
    for row in report, under_way:
        assert history(moderator, row) == [f"mod {row} Ada (Ada): Suspended. A script."]


def test_a_report_of_someone_else_gets_no_line(moderator):
    report = reported(finished())

    moderator.post(f"{url(member('bob'), 'suspend')}?report={report.pk}", WHY)

    assert not member("bob").is_active
    assert history(moderator, report) == []


def test_a_cancelled_races_games_say_who_cancelled_it(moderator):
    race = running()

    moderator.post(url(race, "cancel"), WHY)

    assert history(moderator, game_of(race)) == [f"mod {race} Cancelled the race. A script."]


def test_a_removed_message_is_logged_with_its_text_and_author(moderator):
    race = lobby()
    say(race.code, race.host, "<b>Rude</b> & more")

    moderator.post(url(race.chat.get(), "remove"), {"reason": "Abuse."})

    assert history(moderator, race) == [
        f"mod {race} Removed a remark. Ada (Ada) said: “<b>Rude</b> & more” Abuse."
    ]
    assert history(moderator, race.host) == [
        f"mod Ada Removed a remark of theirs. See the history of {race}."
    ]
    assert history(staff("view_race"), race) == [f"mod {race} Removed a remark. Secret"]


def test_a_removed_held_back_message_is_secret_from_an_admin_who_is_racing(moderator, admin):
    race = running("root", "Ada")
    say(race.code, member("Ada"), "Rude")
    say(race.code, member("cy"), "An ace is next")
    for message in race.chat.order_by("id"):
        moderator.post(url(message, "remove"), {"reason": message.text})

    assert history(admin, race) == [
        f"mod {race} Removed a remark. Ada (Ada) said: “Rude” Rude",
        f"mod {race} Removed a spectator's remark. Secret",
    ]
    assert "An ace" not in words(admin.get(url(member("cy"), "history")).text)
    assert "cy (cy) said: “An ace is next”" in history(moderator, race)[1]
    assert history(admin, finish(race)) == history(moderator, race)


def test_a_removed_message_is_secret_while_its_race_is_sealed(moderator, clock):
    race = daily_try(clock)
    say(race.code, race.host, "An ace is next")
    clock.advance(days=2)
    moderator.post(url(race.chat.get(), "remove"))
    assert "An ace is next" in history(moderator, race)[0]

    clock.advance(days=-2)

    assert history(moderator, race) == [f"mod {race} Removed a spectator's remark. Secret"]


def test_an_events_removed_message_is_secret_from_staff_who_may_not_read_chat(moderator, ada):
    ok(Club(ada, ada).do("chat", text="Rude"))
    event = Event.objects.get()

    moderator.post(url(Remark.objects.get(), "remove"))

    assert history(moderator, event)[0].endswith("said: “Rude”")
    assert history(staff("view_event"), event)[0].endswith("Removed a remark. Secret")


def test_a_history_leaves_out_the_rows_that_its_reader_may_not_view(moderator):
    report = reported(finished())
    moderator.post(url(report, "dismiss"))
    reader = staff("view_game")

    assert history(reader, report.game) == []
    assert "Too good." not in reader.get(url(report.game)).text
    assert reader.get(url(report, "history")).status_code == 403


def test_a_report_and_its_game_show_all_that_was_said_of_it(moderator):
    race = finished()
    first, _ = reported(race, "Too fast."), reported(race, "And saw my stream.")

    for row in first, first.game:
        page = words(moderator.get(url(row)).text)
        assert "Too fast." in page
        assert "Open cy And saw my stream." in page
