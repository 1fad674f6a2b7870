"""Reporting, and what a moderator can do about it. The admin logs who did it, and why."""

from datetime import date, datetime, time
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.actions import give_neutral_name
from accounts.models import User
from accounts.names import placeholder_name, tidy, tidy_text
from emperor_site.common import limits, steady
from emperor_site.common.refusals import NotAllowed, NotFinished, NotFound
from games.features.events.chat import reload_round
from games.features.events.chat import save_chat as save_event_chat
from games.features.events.locking import lock_event, save_event
from games.features.invitations.actions import deliver
from games.features.user_data.actions import erase_name, withdraw
from games.models import Event, Game, Notice, NoticeKind, Race, Remark, Report, Seat, Voiding
from games.models.race import newest_of
from games.models.report import MAX_REASON_LENGTH
from games.races.changes import save_and_announce
from games.races.chat import save_chat
from games.races.lifecycle import cancel_locked_race
from games.races.locking import lock_and_advance, lock_races

from .event_words import remove_words
from .voids import ready_notices, recount_ladder, standing, strike_out, tell_rivals

_MOST_RACES_ANNOUNCED = 20
NOT_FINISHED = _("A result can be voided once its race has finished.")
NOTHING_TO_VOID = _("That player has no results left to void.")
_NOT_YOURSELF = _("You cannot report yourself.")
ONLY_PEOPLE = _("A bot cannot be reported.")


def report_game(game: Game, reporter: User, reason: str) -> bool:
    """Like the next three, it returns whether they have an open report of it already.

    A ghost's is a report of the game that it replays.
    """
    game = game.seats.all()[0].original.game or game
    seats = list(game.seats.all())
    if not any(seat.is_person for seat in seats):
        raise NotAllowed(ONLY_PEOPLE)
    if any(seat.user_id == reporter.pk for seat in seats):
        raise NotAllowed(_NOT_YOURSELF)
    return _report(reporter, tidy_text(reason, "reason", MAX_REASON_LENGTH), game=game)


@transaction.atomic
def report_message(message_id: int | None, reporter: User, reason: str = "") -> bool:
    if (message := Remark.objects.select_for_update().filter(pk=message_id or 0).first()) is None:
        raise NotFound(_("That message is no longer in this chat."))
    copied = {name: getattr(message, name) for name in ("text", "race", "event", "aside")}
    said = {"message": message, "author": message.user, "said_at": message.created_at}
    return _report(reporter, reason, kind=Report.Kind.MESSAGE, **said, **copied)


def report_name(user: User, name: str, reporter: User, reason: str = "") -> bool:
    """`name` is the one that was seen, which a result may have kept from earlier."""
    return _report(reporter, reason, kind=Report.Kind.NAME, author=user, text=name)


def report_event(event: Event, text: str, reporter: User, reason: str = "") -> bool:
    """`text` is its name, its description or a team's name. Its owner answers for them all."""
    named = {"event": event, "author": event.owner, "text": text}
    return _report(reporter, reason, kind=Report.Kind.EVENT, **named)


def _report(reporter: User, reason: str, **subject: Any) -> bool:
    """A repeat is kept only if its reason is new."""
    if subject.get("author") == reporter:
        raise NotAllowed(_NOT_YOURSELF)
    reason = tidy(reason) and tidy_text(reason, "reason", MAX_REASON_LENGTH)
    own = Report.objects.filter(reporter=reporter, closed_at=None, **subject)
    reasons = list(own.values_list("reason", flat=True))
    if not reasons or reason not in ("", *reasons):
        limits.REPORTS.spend(reporter.pk)
        Report.objects.get_or_create(
            source=Report.Source.PLAYER, reporter=reporter, reason=reason, closed_at=None, **subject
        )
    return bool(reasons)


def close_reports(reports: QuerySet[Report], *, upheld: bool = False) -> None:
    reports.filter(closed_at=None).update(closed_at=steady.now(), upheld=upheld)


@transaction.atomic
def void_game(game: Game) -> Race:
    """Strike out a result. The others move up, get their rating back, and are told."""
    race, _now = lock_and_advance(game.race.code)
    if not race.is_finished:
        raise NotFinished(NOT_FINISHED)
    if standing(race.games.filter(pk=game.pk)).exists():
        for user_id in strike_out(game, race):
            recount_ladder(user_id)  # the job goes on with whoever has raced much since
        tell_rivals(ready_notices().filter(race=race, voiding=None))
        # After the commit: locking races while holding ratings' locks could deadlock.
        transaction.on_commit(partial(_announce_later_races, race))
    return race


def voidable_games(player: User, since: date | None = None) -> QuerySet[Game]:
    """Their games that nobody has had voided: those that run, or ended on that day or later."""
    seats = player.seats.all()
    if since:
        first = timezone.make_aware(datetime.combine(since, time.min))
        seats = seats.filter(Q(race__finished_at__gte=first) | Q(race__finished_at=None))
    return standing(Game.objects.filter(pk__in=seats.values("game"), voiding=None))


@transaction.atomic
def void_results(
    player: User, since: date | None = None, *, moderator: User | None = None, reason: str = ""
) -> None:
    """Mark their `voidable_games`, and uphold the reports of those. A job then voids each."""
    under_way = player.seats.filter(race__finished_at=None)
    lock_races(list(under_way.values_list("race__code", flat=True)))  # races before their games
    voiding = Voiding.objects.create(moderator=moderator, reason=reason)
    if not voidable_games(player, since).update(voiding=voiding):
        raise NotAllowed(NOTHING_TO_VOID)
    close_reports(Report.objects.filter(game__voiding=voiding), upheld=True)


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
    close_reports(message.reports.all(), upheld=True)
    Remark.objects.filter(pk=message.pk).delete()
    if event := race.round.event if race and race.round else message.event:
        event = save_event(lock_event(event.code))  # it may have been the pinned one
        save_event_chat(event)
        reload_round(event)  # whose races show what was said before them


@transaction.atomic
def reset_name(user: User, name: str) -> None:
    """Put a neutral name wherever they have this one. If it is still their own, they are told.

    Their past follows the commit, and its reports close last. So it can be asked for again.
    """
    user = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if is_current := user.name == name:
        give_neutral_name(user)
        user.notices.filter(kind=NoticeKind.NAME_RESET).delete()
        deliver([Notice(user=user, kind=NoticeKind.NAME_RESET)])
    neutral = user.name if is_current else placeholder_name()
    transaction.on_commit(partial(erase_name, user, name, neutral))
    transaction.on_commit(partial(close_reports, open_reports_of_name(user, name), upheld=True))


@transaction.atomic
def reset_event_words(code: str, text: str) -> None:
    """Remove a reported name or description, unless an organiser has changed it already."""
    event = lock_event(code)
    remove_words(event, text)
    reload_round(save_event(event))
    close_reports(
        Report.objects.filter(kind=Report.Kind.EVENT, event=event, text=text), upheld=True
    )


def open_reports_of_name(user: User, name: str) -> QuerySet[Report]:
    return user.reports_against.filter(kind=Report.Kind.NAME, text=name, closed_at=None)
