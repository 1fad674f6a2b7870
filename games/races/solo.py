"""Games of one seat: starting one, and going on to a new deal."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from emperor_site.common.refusals import NotAllowed
from games.models import Game, GameStatus, Race

from .lifecycle import cancel_locked_race
from .lobby import start_race
from .locking import lock_and_advance
from .moves import end_game
from .rematches import settings_after
from .seating import seat_of
from .settings import create_race

ALONE: dict[str, Any] = {"seats": 1, "countdown": 0, "time_limit": None}
# None of these is an aid, so a game that does not start over can set records.
FORGIVING: dict[str, Any] = {"winnable": True, "grade": "easy", "restarts": True}


def play_solo(user: User, **settings: Any) -> Race:
    """A game that begins as soon as it has a deal."""
    return start_race(create_race(user, **ALONE | settings).code, user)


@transaction.atomic
def new_deal(code: str, user: User) -> Race:
    """End your game of one seat, and start another with the same settings.

    A game in which cards have only gone straight home is cancelled, unless it is a daily try.
    """
    race, now = lock_and_advance(code)
    game = seat_of(race, user).game
    if not race.has_one_seat:
        raise NotAllowed(_("Only a game of one seat has New deal."))
    if not race.is_over and _is_untouched(race, game) and not race.is_daily_try:
        cancel_locked_race(race, now)
    elif not race.is_over and (game is None or game.status == GameStatus.PLAYING):
        end_game(race.code, user)
    return play_solo(user, **_choices_in(race) | {"countdown": 0})


def _is_untouched(race: Race, game: Game | None) -> bool:
    """Autoplay may have made moves. If each one scored, there was no draw and no building."""
    return game is None or game.seq in (race.head_start or 0, game.best)


def _choices_in(race: Race) -> dict[str, Any]:
    """The player chose little of a daily deal, of practice, or of a race against ghosts."""
    # An easy sprint takes no planning. With no grade, a sprint's deal is still not hard.
    not_hard = {"grade": None if race.rules.is_sprint else FORGIVING["grade"]}
    if race.daily_id or race.ghosts_id or race.head_start is not None:
        kept = {name: getattr(race, name) for name in ("variant", "worry_back", "target")}
        return FORGIVING | kept | not_hard
    choices = settings_after(race)
    return choices | not_hard if race.seed_chosen and choices["winnable"] else choices
