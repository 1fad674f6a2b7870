"""Taking a race's deal, rules and ghosts from a finished one."""

from collections.abc import Set
from typing import Any

from accounts.models import User
from emperor_site.common.refusals import Invalid, NoSuchRace, NotFinished, Sealed
from games.models import GameStatus, Race, Script, Seat, SeatKind
from games.races.reading import current_race

from .scripts import scripts_of, usual_undo


def complete_ghost_settings(host: User, settings: dict[str, Any]) -> None:
    """`ghosts` comes as a race's code, and leaves as that race. Call it outside a transaction."""
    source = _source_of(settings["ghosts"], host)
    if settings["seed"] is not None:
        raise Invalid.of_fields({"seed": ["A race against ghosts has their deal."]})
    fixed = _fixed_by(source)
    if others := [name for name, value in fixed.items() if settings.get(name, value) != value]:
        raise Invalid.of_fields({name: ["Must be that of the ghosts' race."] for name in others})
    if not scripts_of(source, settings.setdefault("undo", usual_undo(source))):  # read ahead
        reason = "Every game of that race was voided, so there is nobody to race."
        raise Invalid.of_fields({"ghosts": [reason]})
    settings.update(fixed, ghosts=source, seed=source.dealt.seed, daily=source.daily)


def require_ghosts_allow(source: Race, changed: Set[str]) -> None:
    if fixed := changed & {*_fixed_by(source), "undo", "seed"}:
        raise Invalid.of_fields({name: ["The ghosts were recorded with this."] for name in fixed})


def _fixed_by(source: Race) -> dict[str, Any]:
    """The settings without which its games would not replay to the same results."""
    names = ["variant", "worry_back", "target", *(["restarts"] if source.restarts else [])]
    return {name: getattr(source, name) for name in names}


def _source_of(code: str, user: User) -> Race:
    try:
        source = current_race(code)
    except NoSuchRace as refusal:
        raise Invalid.of_fields({"ghosts": [refusal.message]}) from None
    if not source.race.is_finished:
        raise NotFinished("Only a finished race has ghosts.")
    if source.is_sealed_to(user.pk):
        raise Sealed
    return source.race


def seat_ghosts(race: Race, source: Race) -> None:
    played_by = {seat.game_id: seat for seat in source.seating.reverse()}
    scripts = scripts_of(source, race.undo)
    seats = Seat.objects.bulk_create(
        _ghost_of(played_by[game.pk], race, number) for number, game in enumerate(scripts, start=1)
    )
    Script.objects.bulk_create(
        Script(
            seat=seat,
            moves=moves,
            ending=game.status if game.status == GameStatus.TIMED_OUT else GameStatus.RESIGNED,
            ending_ms=game.ended_ms or 0,
        )
        for seat, (game, moves) in zip(seats, scripts.items(), strict=True)
    )


def _ghost_of(seat: Seat, race: Race, number: int) -> Seat:
    return Seat(
        race=race,
        player=f"ghost~{number}",
        name=seat.name,
        kind=SeatKind.GHOST,
        ready=True,
        ghost_of_id=seat.ghost_of_id or seat.pk,
    )
