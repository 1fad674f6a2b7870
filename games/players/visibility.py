"""What anyone may know of a player: results and ratings, and no way into a private race."""

from collections.abc import Mapping

from accounts.models import User
from emperor_site.common.json_data import Json
from games.models.race import RaceKind
from games.races.state import Summary
from games.races.visibility.rows import standings

from .queries import Career


def profile_of(user: User, careers: Mapping[str, Career]) -> Json:
    return {
        "player": user.player,
        "name": user.name,
        "games": sum(career.games for career in careers.values()),
        "wins": sum(career.wins for career in careers.values()),
        "bests": {key: career.best for key, career in careers.items() if career.best is not None},
        "ratings": {key: career.rating.points for key, career in careers.items() if career.rating},
    }


def past_game(summary: Summary, user: User, reader_id: int | None) -> Json:
    """A line of `user`'s history. A race's code lets its reader in, so most get no `url`."""
    race, seat = summary.race, summary.seat_of(user.pk)
    assert seat
    rows = standings(summary)
    own = next(row for row in rows if row["player"] == seat.player)
    placed = sum(row["place"] is not None for row in rows)
    may_enter = race.listed or summary.seat_of(reader_id)
    return {
        **{name: own[name] for name in ("status", "place", "best", "best_ms", "records", "rating")},
        "url": race.get_absolute_url() if may_enter else None,
        "at": race.finished_at,
        "variant": race.variant,
        "placed": placed,
        **{kind.value: race.kind is kind for kind in RaceKind},
        "solo": len(rows) == 1,
        "rating_undone": race.rated and placed < len(rows),
        "rated": race.rated,
        "together": race.together,
        "practice": own["hinted"] or not race.sets_records,
    }
