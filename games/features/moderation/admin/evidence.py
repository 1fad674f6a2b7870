"""The evidence on a game's page and on a player's, in a fixed number of queries."""

from collections.abc import Mapping
from datetime import datetime
from itertools import accumulate
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from accounts.clients import KEPT_FOR
from accounts.models import User
from emperor_site.common import steady
from games.admin import display
from games.engine.pace import FEWEST_DECISIONS
from games.features.fair_play.circumstances import Finding, Kind, Weight, circumstances_of, kinds_of
from games.features.fair_play.circumstances.findings import game_of
from games.features.fair_play.queries import RECENT_GAMES, affecting_others, counted_assessments
from games.features.players.queries import IS_WIN
from games.models import Assessment, Game, GameStatus, PendingAssessment, RaceStatus, Seat
from games.races import visibility
from games.solver.foresight import FLAGGED_FROM, Foresight

from . import verdict_words as words
from .audit import audit_of
from .verdict import (
    HIGH,
    Facts,
    Level,
    counted,
    on_own_seeds,
    verdict_on_game,
    verdict_on_player,
)


class Entry(NamedTuple):
    """A game in its player's record."""

    game: Game
    facts: Facts


def game_evidence(game: Game) -> dict[str, Any]:
    """For a game's page, or its report's. Of a secret deal it has figures, and never a card."""
    seat = _seats_of([game.pk])[0]
    assessment = assessment_of(game_of(seat))
    findings = circumstances_of(game)
    matters = game.race.is_finished and affecting_others(Game.objects.filter(pk=game.pk)).exists()
    entries = _record_around(game, seat.user) if seat.user and matters else []
    is_counted = any(entry.facts.is_counted for entry in entries if entry.game == game)
    weights = {finding.kind: finding.weight for finding in reversed(findings)}
    facts = _facts(seat, weights if matters else {}, is_counted)
    record = [facts, *(entry.facts for entry in entries if entry.game != game)]
    verdict, on_player = verdict_on_game(facts, record), verdict_on_player(record)
    evidence = {
        **words.verdict_in_words(verdict),
        **_totals(record),
        "player": seat.user,
        "is_counted": is_counted,
        "findings": [(finding, _link(finding)) for finding in findings],
        "is_old": game.race.created_at < steady.now() - KEPT_FOR,
        "is_voided": game.status == GameStatus.VOIDED,
    }
    if on_player.level > max(verdict.level, Level.NOTHING_UNUSUAL):
        evidence["on_player"] = words.HEADLINES[on_player.level]
    if assessment is None:
        evidence["why_not_assessed"] = _why_not_assessed(game, seat, matters)
    else:
        evidence |= {
            "deviations": words.deviations(assessment.foresight),
            "luck": words.luck_of_game(assessment.foresight),
            "pace": words.pace_in_words(assessment, is_program=seat.program),
        }
        if visibility.deal_is_public(game.race):
            sights = assessment.telling_sights
            evidence["telling"] = [(sight.seq, words.sight_in_words(sight)) for sight in sights]
    return {"evidence": evidence, "audit": audit_of(game)}


def player_evidence(user: User) -> dict[str, Any] | None:
    """For a user's page. None if no game of theirs has affected anyone."""
    if not (entries := _record(user, with_voided=True)):
        return None
    record = [entry.facts for entry in entries]
    totals = accumulate(counted(record[::-1]), lambda *parts: Foresight.total(parts))
    oldest_first = [
        _row(each, next(totals) if each.facts.is_counted else None) for each in entries[::-1]
    ]
    kinds = {kind: sum(kind in facts.circumstances for facts in record) for kind in Kind}
    return {
        **words.verdict_in_words(verdict_on_player(record)),
        **_totals(record),
        "kinds": [(kind.label, count) for kind, count in kinds.items() if count],
        "voided": sum(entry.game.status == GameStatus.VOIDED for entry in entries),
        "rows": oldest_first[::-1],
        "high": HIGH,
    }


def assessment_of(game: Game) -> Assessment | None:
    return getattr(game, "assessment", None)


def is_too_fast(game: Game, is_program: bool) -> bool:
    assessment = assessment_of(game)
    return bool(assessment and assessment.is_too_fast and not is_program)


def _record(user: User, *, with_voided: bool, until: datetime | None = None) -> list[Entry]:
    """Their latest games that affect others, and those in their total. The newest is first."""
    assessments = counted_assessments(user)
    games = affecting_others(Game.objects.filter(pk__in=user.seats.finished().values("game")))
    if not with_voided:
        assessments = assessments.exclude(game__status=GameStatus.VOIDED)
        games = games.exclude(status=GameStatus.VOIDED)
    if until:
        assessments = assessments.filter(game__race__finished_at__lte=until)
        games = games.filter(race__finished_at__lte=until)
    in_total = list(assessments.values_list("pk", flat=True)[:RECENT_GAMES])
    latest = list(
        games.order_by("-race__finished_at", "-pk").values_list("pk", flat=True)[:RECENT_GAMES]
    )
    seats = _seats_of(in_total + latest)
    kinds = kinds_of(map(game_of, seats))
    return [
        Entry(game, _facts(seat, kinds[game.pk], game.pk in in_total))
        for seat, game in zip(seats, map(game_of, seats), strict=True)
    ]


def _seats_of(game_ids: list[int]) -> list[Seat]:
    seats = Seat.objects.filter(game__in=game_ids).annotate(is_won=IS_WIN)
    seats = seats.select_related("user", "game__race", "game__assessment")
    return list(seats.order_by("-race__finished_at", "-game", "pk"))


def _record_around(game: Game, user: User) -> list[Entry]:
    """An old game is judged with those before it. Voided ones are not held against a new one."""
    with_voided = game.status == GameStatus.VOIDED
    latest = _record(user, with_voided=with_voided)
    if any(entry.game == game for entry in latest):
        return latest
    return _record(user, with_voided=with_voided, until=game.race.finished_at)


def _facts(seat: Seat, kinds: Mapping[Kind, Weight], is_counted: bool) -> Facts:
    assessment = assessment_of(game := game_of(seat))
    return Facts(
        foresight=assessment.foresight if assessment else None,
        is_counted=is_counted,
        is_too_fast=is_too_fast(game, seat.program),
        is_won=vars(seat)["is_won"],
        is_daily=game.race.is_daily_try,
        circumstances=kinds,
    )


def _totals(record: list[Facts]) -> dict[str, Any]:
    return {
        "total": words.luck_of_player(counted(record)),
        "on_own_seeds": words.luck_of_player(on_own_seeds(record)),
        "flagged_from": FLAGGED_FROM,
        "assessed": sum(facts.foresight is not None for facts in record),
        "too_fast": sum(facts.is_too_fast for facts in record),
    }


def _row(entry: Entry, total: Foresight | None) -> dict[str, Any]:
    game, facts = entry
    return {
        "game": game,
        "foresight": facts.foresight and words.deviations(facts.foresight),
        "total": total,
        "total_deviations": total and words.deviations(total),
        "result": _result(entry),
        "is_too_fast": facts.is_too_fast,
        "kinds": [kind.label for kind in facts.circumstances],
    }


def _result(entry: Entry) -> str:
    """A game's own status is "Won" on reaching the line, even behind a rival."""
    game, facts = entry
    if game.status == GameStatus.VOIDED:
        text = _("Voided, %(best)d of %(target)d")
    else:
        text = _("Won, %(best)d of %(target)d") if facts.is_won else _("%(best)d of %(target)d")
    return text % {"best": game.best, "target": game.race.target}


def _link(finding: Finding) -> str:
    return display.link(finding.concerns) if finding.concerns else ""


def _why_not_assessed(game: Game, seat: Seat, matters: bool) -> str:
    if not seat.is_person:
        return _("The site itself played this game, as a bot or a ghost.")
    if game.race.status == RaceStatus.CANCELLED:
        return _("The race was cancelled.")
    if not game.race.is_finished:
        return _("A game is assessed once its race is finished.")
    if not matters:
        return _("Its result affects nobody else.")
    if game.seq < FEWEST_DECISIONS:
        return _("The game has too few moves to measure.")
    if PendingAssessment.objects.filter(pk=game.pk).exists():
        return _("The game is waiting to be assessed. Reload this page in a moment.")
    return _("The game is from before this site assessed games, or its log cannot be read.")
