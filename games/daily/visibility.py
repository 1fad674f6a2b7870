"""What is shown of tries at the daily deal: scores and times, which spoil nothing of its cards."""

from emperor_site.common.json_data import Json
from games.models import GameStatus, Seat


def daily_row(seat: Seat, place: int, mark: str = "") -> Json:
    """A line of the day's table. It has no code, as a try is an unlisted race."""
    user = seat.user
    return {
        "place": place,
        "player": user.player if user and user.is_active else None,
        "name": user.name if user else seat.name,
        "kind": user.kind if user else seat.kind,
        "mark": mark,
        **_result(seat),
    }


def own_try(seat: Seat) -> Json:
    race = seat.race
    return {
        "url": race.get_absolute_url(),
        "over": race.is_over,
        "voided": not seat.game or seat.game.status == GameStatus.VOIDED,
        "hinted": bool(seat.game and seat.game.hinted),
        **_result(seat),
    }


def _result(seat: Seat) -> Json:
    game = seat.game
    return {
        "won": bool(game and game.status == GameStatus.WON),
        "best": game.best if game else 0,
        "best_ms": game.best_ms if game else 0,
    }
