"""A rematch is for the players of the last race first. They are its regulars."""

from django.db.models import Max

from accounts.models import User
from games.models import Race, RaceStatus, Seat
from games.models.race import chain_of
from games.models.seat import PEOPLE


def returning_players(race: Race) -> set[int]:
    """The users who come first in a rematch: its owner, and the players of the last race."""
    earlier = chain_of(race).filter(pk__lte=race.pk).exclude(finished_at=None)
    last = earlier.filter(status=RaceStatus.FINISHED).last() or earlier.last()
    players = last.seating.values_list("user", flat=True) if last else []
    return set(filter(None, [race.owner_id, *players]))


def make_room_if_returning(race: Race, user: User) -> None:
    """A regular takes the seat of a newcomer, or else of a bot, and takes over as host."""
    returning = returning_players(race) if race.is_rematch else set()
    if user.pk not in returning:
        return
    newcomers = [one for one in race.seating.exclude(user=None) if one.user_id not in returning]
    yielding = newcomers or list(race.seating.bots())
    if yielding and race.is_full:
        yielding[-1].delete()
    if race.host_id in (seat.user_id for seat in newcomers):
        race.host = user


def waits_for_returning_player(race: Race) -> bool:
    """Meanwhile, only its owner may start it or keep people out."""
    return (
        race.awaited.exists() and not race.seating.filter(user__in=returning_players(race)).exists()
    )


def players_of_other_races(race: Race) -> list[Seat]:
    """Each once, under their latest key and name."""
    if not (race.is_rematch or race.rematch_id):
        return []
    others = chain_of(race).exclude(pk=race.pk).filter(status=RaceStatus.FINISHED)
    seats = Seat.objects.filter(race__in=others, kind__in=PEOPLE)
    rows = seats.values("user_id", "player", "name").alias(latest=Max("id")).order_by("latest")
    return list({row["user_id"] or row["player"]: Seat(**row) for row in rows}.values())
