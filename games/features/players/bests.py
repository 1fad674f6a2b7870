"""Personal bests in each variant: the highest score, and the fastest time to each usual line."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Max, Min, Q

from games.engine.cards import CARDS
from games.models import Game, GameStatus, Race, Seat
from games.models.seat import PersonalBest
from games.races.formats import GENTLE, SPRINT

# A personal best is announced only if it beats an earlier one, and is worth saying.
NOTABLE_SCORE = 13  # a foundation's worth
NOTABLE_MS = 100  # the least that a shown time can differ by


def sprint_lines() -> set[int]:
    """Times compare only at one line. A host may choose any, and only these have a record."""
    return {SPRINT.settings["target"], GENTLE["target"]}


def take_back_personal_bests(game: Game) -> None:
    """Clear a voided game's personal bests. Later games may then have set some."""
    holders = [seat.user_id for seat in game.seats.all() if seat.user_id]
    game.seats.update(records=[])
    for user_id in holders:
        if Seat.objects.after(game.race).counted().filter(user=user_id).exists():
            recount_personal_bests(user_id, game.race.variant)


def recount_personal_bests(user_id: int, variant: str) -> None:
    """Work out again which games set a personal best, after the player's history has changed."""
    seats = Seat.objects.counted().filter(user=user_id, race__variant=variant)
    rows = seats.filter(race__target__in={len(CARDS), *sprint_lines()}).values_list(
        "pk", "records", "race__target", "game__status", "game__best", "game__best_ms"
    )
    bests: dict[int, tuple[int, int | None]] = {}
    for pk, stored, target, status, best, best_ms in rows.order_by("race__finished_at", "race"):
        highest, fastest = bests.get(target, (0, None))
        if (records := _bests_beaten(target, status, best, best_ms, highest, fastest)) != stored:
            Seat.objects.filter(pk=pk).update(records=records)
        is_fastest = PersonalBest.FASTEST in records or PersonalBest.SPRINT in records
        bests[target] = max(highest, best), best_ms if is_fastest else fastest


def record_personal_bests(race: Race, people: Sequence[Seat]) -> None:
    """`people` are the seats of a race that has just finished. Their `records` are set too."""
    if race.is_aided or race.target not in {len(CARDS), *sprint_lines()}:
        return
    games = {seat: seat.game for seat in people if seat.game and _may_set_one(race, seat)}
    earlier = Seat.objects.counted().filter(
        user__in=[seat.user_id for seat in games],
        race__variant=race.variant,
        race__target=race.target,
    )
    rows = earlier.exclude(race=race).order_by().values_list("user")
    fastest = Min("game__best_ms", filter=Q(game__status=GameStatus.WON))
    rows_of_bests = rows.annotate(highest=Max("game__best"), fastest=fastest)
    before = {user: bests for user, *bests in rows_of_bests}
    seats_by_records = defaultdict(list)
    for seat, game in games.items():
        bests = before.get(seat.user_id, (0, None))
        seat.records = _bests_beaten(race.target, game.status, game.best, game.best_ms, *bests)
        seats_by_records[tuple(seat.records)].append(seat.pk)
    for records, seats in seats_by_records.items():
        Seat.objects.filter(pk__in=seats).update(records=list(records))


def _may_set_one(race: Race, seat: Seat) -> bool:
    if not (game := seat.game) or not seat.user_id or seat.deal_known or game.hinted:
        return False
    if race.rules.is_sprint:
        return game.status == GameStatus.WON
    return game.best > 0 and not game.restarts


def _bests_beaten(
    target: int, status: str, best: int, best_ms: int, highest: int, fastest: int | None
) -> list[str]:
    """The personal bests that a result beats, given the best ones at its line before it."""
    is_fastest = status == GameStatus.WON and (fastest is None or best_ms < fastest)
    if target < len(CARDS):
        beaten = {PersonalBest.SPRINT: is_fastest}
    else:
        beaten = {PersonalBest.BEST: best > highest, PersonalBest.FASTEST: is_fastest}
    is_clearly_faster = is_fastest and fastest is not None and fastest - best_ms >= NOTABLE_MS
    is_clearly_higher = target == len(CARDS) and 0 < highest < best and best >= NOTABLE_SCORE
    beaten[PersonalBest.NOTABLE] = is_clearly_faster or is_clearly_higher
    return [record for record, is_beaten in beaten.items() if is_beaten]
