"""No moderator rules on a case of their own."""

import pytest
from django.contrib.admin.models import LogEntry

from games.features.moderation.actions import suspend
from games.races.chat import say
from games.races.lobby import join_race, remove_player
from games.races.rematches import rematch
from tests.admin.helpers import (
    daily_try,
    finish,
    finished,
    game_of,
    lobby,
    member,
    reported,
    running,
    url,
)
from tests.reading import links_in

WHY = {"reason": "A script."}
SEATED = "You have a seat in that race."


def message_by(username, race):
    say(race.code, member(username), "Hello")
    return race.chat.get()


def game_before_the_moderator_came(clock):
    first = finished("Ada", "bob")
    join_race(rematch(first.code, first.host).code, member("mod"))
    return game_of(first)


def rivals_daily_game(clock):
    clock.now = clock.now.replace(hour=12)  # so that both tries are on one day
    daily_try(clock, "mod")
    return game_of(daily_try(clock, "Ada"))


def suspended_accuser(clock):
    reported(finished("mod"), by="Ada")
    suspend(member("Ada"))
    return member("Ada")


def lobby_that_keeps_the_moderator_out(clock):
    race = lobby("Ada", "mod")
    return remove_player(race.code, race.host, "mod", keep_out=True)


CASES = {
    "cancel when kept out": (lobby_that_keeps_the_moderator_out, "cancel", "keeps you out."),
    "dismiss own game": (lambda _: reported(finished("mod")), "dismiss", SEATED),
    "dismiss rival's game": (lambda _: reported(finished("Ada", "mod")), "dismiss", SEATED),
    "void rival's game": (lambda _: game_of(finished("Ada", "mod")), "void", SEATED),
    "void in own series": (game_before_the_moderator_came, "void", "played in that series."),
    "void in own daily": (rivals_daily_game, "void", "played in that daily deal."),
    "cancel own race": (lambda _: running("Ada", "mod"), "cancel", SEATED),
    "remove own remark": (lambda _: message_by("mod", lobby()), "remove", "is your own."),
    "remove in own race": (lambda _: message_by("Ada", lobby("Ada", "mod")), "remove", SEATED),
    "suspend rival": (
        lambda _: running("Ada", "mod", rated=True).host,
        "suspend",
        "You are racing that player.",
    ),
    "suspend reported rival": (
        lambda _: reported(finished("Ada", "mod")).game.race.host,
        "suspend",
        "in a game that is reported.",
    ),
    "suspend accuser": (
        lambda _: reported(finished("mod"), by="Ada").reporter,
        "suspend",
        "has reported a game of yours.",
    ),
    "reinstate accuser": (suspended_accuser, "reinstate", "has reported a game of yours."),
}


@pytest.mark.parametrize(("make", "action", "why"), CASES.values(), ids=CASES)
def test_a_moderator_with_a_conflict_of_interest_is_told_so_and_changes_nothing(
    moderator, clock, make, action, why
):
    row = make(clock)
    stored = type(row).objects.filter(pk=row.pk).values()
    before, page = stored.get(), moderator.get(url(row))

    answer = moderator.post(url(row, action), WHY, follow=True)

    assert why in page.text
    assert url(row, action) not in links_in(page)
    [refusal] = map(str, answer.context["messages"])
    assert refusal.endswith(f"{why} Leave it to another moderator.")
    assert (stored.get(), LogEntry.objects.count()) == (before, 0)


def test_a_past_rival_can_be_suspended(moderator):
    finish(running("Ada", "mod"))
    running("Ada", "bob")

    moderator.post(url(member("Ada"), "suspend"), WHY)

    assert not member("Ada").is_active


def test_a_superuser_may_rule_on_their_own_case_and_the_log_says_so(admin):
    admin.post(url(game_of(finished("Ada", "root")), "void"), WHY)

    assert LogEntry.objects.get().change_message == (
        "Voided the result. A script. (Taken with a stake in it.)"
    )
