"""A ghost is only a copy of a game, so it is voided with that game."""

from django.db.models import F

from games.models import Game, GameStatus, Race, RaceStatus, Seat


def void_ghosts_of(game: Game) -> None:
    """They leave lobbies. A race that is under way keeps them until its finish."""
    ghosts = Seat.objects.filter(ghost_of__game=game)
    races = Race.objects.filter(pk__in=ghosts.values("race"))
    # There may be thousands, so they change in one statement. Open pages find the new version.
    list(races.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    races.update(version=F("version") + 1)
    Game.objects.filter(pk__in=ghosts.finished().values("game")).update(status=GameStatus.VOIDED)
    ghosts.filter(race__status=RaceStatus.LOBBY).delete()


def void_ghosts_in(race: Race) -> None:
    """At its finish, those whose games were voided while it ran."""
    voided = race.games.filter(seats__ghost_of__game__status=GameStatus.VOIDED)
    voided.update(status=GameStatus.VOIDED)
