import re

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.test import Client

from accounts.actions import admit_guest, issue_token
from accounts.models import Token, User
from games.features.moderation.actions import report_game, suspend, void_game
from games.models import Game, Race, Rating, Remark, Report
from games.races.chat import say
from games.races.lobby import add_bot, start_race
from tests.admin.helpers import (
    CHAT_MESSAGES,
    LISTS,
    RACES,
    REPORTS,
    USERS,
    finish,
    finished,
    found,
    game_of,
    lobby,
    member,
    play,
    reported,
    running,
    staff,
    table_rows,
    url,
    words,
)
from tests.people import PASSWORD, Person, rows
from tests.reading import links_in

WHY = {"reason": "A script played it."}


def history():
    return [
        (entry.user.username, entry.change_message) for entry in LogEntry.objects.order_by("id")
    ]


def stored():
    models = (User, Token, Group, Group.permissions.through, Race, Game, Report, Remark, LogEntry)
    return [list(model.objects.values()) for model in models]


def every_action():
    race, suspended = finished(), member("bob")
    say(race.code, race.host, "Hello")
    suspend(suspended)
    return [
        url(reported(race), "dismiss"),
        url(game_of(race), "void"),
        url(running(), "cancel"),
        url(race.chat.get(), "remove"),
        url(race.host, "suspend"),
        url(suspended, "reinstate"),
    ]


def test_the_queue_has_open_reports_first_and_the_oldest_of_them_first(moderator):
    closed, older, newer = (reported(finished()) for _ in range(3))

    moderator.post(url(closed, "dismiss"))

    assert found(moderator, REPORTS) == [older, newer, closed]
    assert [row.split()[2] for row in table_rows(moderator.get(REPORTS))] == [
        "Open",
        "Open",
        "Dismissed",
    ]
    assert closed.game.status == Game.objects.get(pk=closed.game_id).status == "resigned"


def test_a_report_and_its_game_chart_the_time_between_moves(moderator, clock):
    race = running()
    for seconds in (1, 10, 0, 200):
        clock.advance(seconds=seconds)
        play(race, race.host, ["draw"])
    report = reported(finish(race), "<b>Odd</b>")

    for row in (report.game, report):
        page = moderator.get(url(row)).text
        assert "4 moves, with a median of 5.50 s. The longest is 200.0 s." in words(page)
        assert re.findall(r" 100v-([\d.]+)", page) == ["50.0", "75.0", "4.0", "100.0"]
    assert "&lt;b&gt;Odd" in page


def test_a_result_is_voided_from_its_report_with_a_logged_reason(moderator):
    race = finished("Ada", "bob", rated=True)
    report = reported(race)
    [void] = [link for link in links_in(moderator.get(url(report))) if "/void/" in link]

    assert "This field is required" in moderator.post(void, {"reason": " "}).text
    assert game_of(race).status == "resigned"
    assert moderator.post(void, WHY).url == url(report)

    assert rows(Person().race(race.code), "status", "place") == [
        ("bob", "resigned", 1),
        ("ada", "voided", None),
    ]
    assert [rating.races for rating in Rating.objects.all()] == [0, 0]
    assert "Voided" in table_rows(moderator.get(REPORTS))[0]
    assert "already voided" in moderator.post(void, WHY, follow=True).text
    assert history() == [("mod", "Voided the result. A script played it.")]
    assert WHY["reason"] in moderator.get(url(report.game, "history")).text


def test_a_running_race_is_cancelled_and_not_voided(moderator):
    race, over = running(), finished()

    moderator.post(url(game_of(race), "void"), WHY)
    assert game_of(race).status == "playing"
    for each in (race, over):
        moderator.post(url(each, "cancel"), WHY)

    assert [each.status for each in Race.objects.order_by("id")] == ["cancelled", "finished"]
    assert history() == [("mod", "Cancelled the race. A script played it.")]
    assert "as the race was cancelled" in moderator.get(url(game_of(race))).text


def test_a_message_is_found_and_removed(moderator):
    race = lobby()
    for text in ("Hello", "Something RUDE"):
        say(race.code, race.host, text)
    [rude] = found(moderator, CHAT_MESSAGES, q="rude")

    assert moderator.post(url(rude, "remove")).url == CHAT_MESSAGES

    assert [message.text for message in race.chat.all()] == ["Hello"]
    assert "Removed a remark." in moderator.get(url(race, "history")).text
    assert moderator.post(url(rude, "remove")).status_code == 404


def test_a_suspended_player_is_out_until_it_is_lifted(moderator, ada, bob):
    code = ada.start(bob)

    moderator.post(url(member("Ada"), "suspend"), WHY)
    assert ada.get("races/").status_code == 401
    assert Person().post("tokens/", username="ada", password=PASSWORD).status_code == 401
    assert rows(bob.race(code), "status") == [("ada", "resigned"), ("bob", "playing")]

    moderator.post(url(member("Ada"), "reinstate"))
    assert ada.get("races/").status_code == 200
    assert [entry for _, entry in history()] == [
        "Suspended. A script played it.",
        "Ada (Ada): Suspended. A script played it.",
        "Lifted the suspension.",
    ]


@pytest.mark.parametrize("right", ["is_staff", "is_superuser"])
@pytest.mark.parametrize(("action", "active"), [("suspend", True), ("reinstate", False)])
def test_staff_are_neither_suspended_nor_let_back_in(moderator, right, action, active):
    other = User.objects.create_user("other", is_active=active, **{right: True})
    before = stored()

    moderator.post(url(other, action), WHY)

    assert stored() == before
    assert url(other, action) not in links_in(moderator.get(url(other)))


def test_looking_at_an_action_does_not_take_it(moderator):
    targets = every_action()
    before = stored()

    assert [moderator.get(target).status_code for target in targets] == [200] * 6
    assert stored() == before


def test_those_who_may_only_look_take_no_action(db):
    targets, player = every_action(), Client()
    viewer = staff(*(f"view_{model}" for model in ("user", "game", "race", "report", "remark")))
    player.force_login(member("Ada"))
    before = stored()

    for target in targets:
        assert viewer.post(target, WHY).status_code == 403
        assert player.post(target, WHY).url.startswith("/admin/login/")
        assert target not in viewer.get(target.rsplit("/", 2)[0] + "/change/").text
    assert stored() == before


def test_a_moderator_can_do_nothing_more(moderator):
    race, group = finished(), Group.objects.get()
    ada, report = race.host, reported(race)
    issue_token(ada)
    say(race.code, ada, "Hello")
    fields = {"username": "new", "name": "new", "is_superuser": "on", "post": "yes"}
    fields |= {"password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"}
    targets = [f"{path}add/" for path in [*LISTS, "/admin/auth/group/"]]
    targets += [f"{USERS}{ada.pk}/password/", url(ada, "reset_link")]
    for row in (ada, member("mod"), group, race, race.deal, report, report.game, race.chat.get()):
        targets += [url(row), url(row, "delete")]
    before = stored()

    for target in targets:
        assert moderator.post(target, fields).status_code == 403, target
    for action in ("delete_selected", "revoke_tokens"):
        moderator.post(USERS, {"action": action, "_selected_action": ada.pk, "post": "yes"})

    assert stored() == before
    assert moderator.get("/admin/auth/group/").status_code == 403


def test_a_moderator_sees_no_e_mail_address_or_password(moderator, admin):
    ada = User.objects.create_user("Ada", "lovelace@example.org", PASSWORD)

    secrets = r"lovelace|\bsalt\b|reset(?!-name| the name)"
    assert not re.search(secrets, moderator.get(url(ada)).text, re.IGNORECASE)
    assert found(moderator, USERS, q="lovelace@") == []
    assert found(admin, USERS, q="lovelace@") == [ada]


def test_a_superuser_makes_a_reset_link(admin, ada, client):
    target = url(member("Ada"), "reset_link")
    assert target in links_in(admin.get(url(member("Ada"))))
    assert "/accounts/reset/" not in admin.get(target).text

    link = re.search('id="reset-link">(.*?)<', admin.post(target, follow=True).text)[1]
    client.post(
        client.get(link).url, {"new_password1": "a new one 1", "new_password2": "a new one 1"}
    )

    assert member("Ada").check_password("a new one 1")
    assert ada.get("races/").status_code == 401
    assert history() == [("root", "Made a password reset link.")]
    assert admin.post(url(admit_guest("Zoë"), "reset_link")).status_code == 404


def test_every_kind_of_race_is_shown(moderator):
    source = finished(moves=["draw"])
    ghostly, shared = finished("bob", ghosts=source.code), finished("Ada", "bob", together=True)
    undealt, with_bot = running(winnable=True), lobby()
    add_bot(with_bot.code, with_bot.host, "easy")
    start_race(with_bot.code, with_bot.host)
    void_game(game_of(source))

    def page(row):
        response = moderator.get(url(row))
        assert response.status_code == 200
        return words(response.text)

    assert "ghost~1 (ghost)" in page(ghostly)
    assert "Ada (ghost)" in page(ghostly.seating.get(kind="ghost").game)
    assert "bot~easy1 (bot)" in page(with_bot)
    assert "Knight (bot)" in page(with_bot.seating.get(kind="bot").game)
    assert "Ada, bob in" in page(reported(shared))
    assert "Seed: No deal" in page(undealt)
    assert "Status: Voided" in page(game_of(source))
    assert "replays to the stored result" in page(game_of(source))
    assert [moderator.get(path).status_code for path in LISTS] == [200] * 7
    assert len(found(moderator, RACES)) == 5


def test_a_dismissed_report_stays_dismissed_when_a_later_one_voids_the_game(moderator):
    race = finished()
    moderator.post(url(reported(race), "dismiss"))
    report_game(game_of(race), member("cy"), "Look again.")

    moderator.post(url(game_of(race), "void"), {"reason": "A script."})

    states = [row.split()[2] for row in table_rows(moderator.get(REPORTS))]
    assert states == ["Voided", "Dismissed"]


def test_the_games_of_a_cancelled_race_are_not_listed_as_voided(moderator):
    race = running("Ada")

    moderator.post(url(race, "cancel"), WHY)

    for page in (url(race), url(race.host), "/admin/games/game/"):
        [row] = table_rows(moderator.get(page))
        assert ("Cancelled" in row, "Voided" in row) == (True, False)
