"""Reporting a game, and what a moderator can do about it. The admin logs who did it, and why."""

from functools import partial

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import tidy_text
from emperor_site.common import limits, steady
from emperor_site.common.refusals import NotAllowed, NotFinished
from games.features.events.chat import save_chat as save_event_chat
from games.features.events.locking import lock_event
from games.features.events.scoring import rescore_round
from games.features.ladder.actions import take_back_ladder_changes
from games.features.players.bests import take_back_personal_bests
from games.features.ratings.actions import take_back_rating_changes
from games.features.user_data.actions import withdraw
from games.models import Game, GameStatus, Race, Remark, Report, Seat
from games.models.race import newest_of
from games.models.report import MAX_REASON_LENGTH
from games.races.changes import save_and_announce
from games.races.chat import save_chat
from games.races.ghosts import void_ghosts_of
from games.races.lifecycle import cancel_locked_race
from games.races.locking import lock_and_advance

_MOST_RACES_ANNOUNCED = 20
NOT_FINISHED = _("A result can be voided once its race has finished.")


def report_game(game: Game, reporter: User, reason: str) -> None:
    """Adds a report, unless this person has an open one with the same reason."""
    reason = tidy_text(reason, "reason", MAX_REASON_LENGTH)
    limits.REPORTS.spend(reporter.pk)
    game.reports.get_or_create(
        source=Report.Source.PLAYER, reporter=reporter, reason=reason, closed_at=None
    )


def close_reports(game: Game) -> None:
    is_void = Game.objects.filter(pk=game.pk, status=GameStatus.VOIDED).exists()
    game.reports.filter(closed_at=None).update(closed_at=steady.now(), upheld=is_void)


@transaction.atomic
def void_game(game: Game) -> Race:
    """Strike out a result. The others move up, and the race's rating changes are taken back."""
    race, _now = lock_and_advance(game.race.code)
    if not race.is_finished:
        raise NotFinished(NOT_FINISHED)
    race.games.filter(pk=game.pk).update(status=GameStatus.VOIDED)
    # Every transaction locks in this order: races, ratings, seats, events.
    void_ghosts_of(game)
    take_back_rating_changes(game)
    take_back_ladder_changes(game)
    take_back_personal_bests(game, race.variant)
    if played := race.event_round:
        rescore_round(played)
    close_reports(game)
    # After the commit: locking races while holding ratings' locks could deadlock.
    transaction.on_commit(partial(_announce_later_races, race))
    return save_and_announce(race)


def _announce_later_races(race: Race) -> None:
    """A void changes ratings, personal bests and points in later races, which may be on screen."""
    later = Seat.objects.after(race).filter(user__in=race.seating.values("user"))
    codes = later.order_by("-race").values_list("race__code", flat=True).distinct()
    for code in {*codes[:_MOST_RACES_ANNOUNCED], newest_of(race).code} - {race.code}:
        with transaction.atomic():
            save_and_announce(lock_and_advance(code)[0])


@transaction.atomic
def cancel_race(code: str) -> Race:
    race, now = lock_and_advance(code)
    if race.is_over:
        raise NotAllowed(_("That race is over. Void its results instead."))
    cancel_locked_race(race, now)
    return race


@transaction.atomic
def suspend(user: User) -> None:
    """Their sessions, tokens and sockets stop working until they are made active again."""
    withdraw(user)
    User.objects.filter(pk=user.pk).update(is_active=False)


def reinstate(user: User) -> None:
    User.objects.filter(pk=user.pk).update(is_active=True)


@transaction.atomic
def remove_chat_message(message: Remark) -> None:
    race = save_chat(lock_and_advance(message.race.code)[0]) if message.race else None
    Remark.objects.filter(pk=message.pk).delete()
    if event := race.event_round.event if race and race.event_round else message.event:
        save_event_chat(lock_event(event.code))
