"""Reporting a game, and what a moderator can do about it. The admin logs who did it, and why."""

from functools import partial

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from emperor_site.common import limits
from emperor_site.common.refusals import NotAllowed, NotFinished
from games.chat.actions import tidy_text
from games.models import Game, GameStatus, Race, Report, Seat
from games.models.report import MAX_REASON_LENGTH
from games.players.actions import withdraw
from games.players.bests import strike_records
from games.races.lifecycle import cancel
from games.races.locking import lock_race
from games.races.news import save
from games.ratings.actions import after, reverse

_ANNOUNCED_AFTER_A_VOID = 20


def report_game(game: Game, reporter: User, reason: str) -> None:
    """Each report keeps its words. Only a repeat of one that is still open changes nothing."""
    reason = tidy_text(reason, "reason", MAX_REASON_LENGTH)
    limits.REPORTS.spend(reporter.pk)
    game.reports.get_or_create(
        source=Report.Source.PLAYER, reporter=reporter, reason=reason, closed_at=None
    )


def close_reports(game: Game) -> None:
    is_void = Game.objects.filter(pk=game.pk, status=GameStatus.VOIDED).exists()
    game.reports.filter(closed_at=None).update(closed_at=timezone.now(), upheld=is_void)


@transaction.atomic
def void_game(game: Game) -> Race:
    """Strike out a result. The others move up, and the race's rating changes are taken back."""
    race, _ = lock_race(game.race.code)
    if not race.is_finished:
        raise NotFinished("A result can be voided once its race has finished.")
    race.games.filter(pk=game.pk).update(status=GameStatus.VOIDED)
    reverse(race)
    strike_records(race, game)
    close_reports(game)
    # Afterwards, because races are locked before ratings everywhere else.
    transaction.on_commit(partial(_announce_later_races, race))
    return save(race)


def _announce_later_races(race: Race) -> None:
    """Their ratings and personal bests may have changed, and the latest may still be on screen."""
    later = Seat.objects.filter(after(race), user__in=race.seating.values("user"))
    codes = later.order_by("-race").values_list("race__code", flat=True).distinct()
    for code in list(codes[:_ANNOUNCED_AFTER_A_VOID]):
        with transaction.atomic():
            save(lock_race(code)[0])


@transaction.atomic
def cancel_race(code: str) -> Race:
    race, now = lock_race(code)
    if race.is_over:
        raise NotAllowed("That race is over. Void its results instead.")
    cancel(race, now)
    return save(race)


@transaction.atomic
def suspend(user: User) -> None:
    """Their sessions, tokens and sockets stop working until they are made active again."""
    withdraw(user)
    User.objects.filter(pk=user.pk).update(is_active=False)
