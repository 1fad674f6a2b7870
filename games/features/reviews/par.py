"""A race's par. It is searched for once, for the first review, and all of its games share it."""

from emperor_site.common.threads import shared_thread
from games.background.jobs import in_side_process
from games.engine import Move
from games.models import Game, Par, Race
from games.solver import jobs as solver_jobs

from .tries import kept_moves


def stored_par(race_id: int) -> list[str] | None:
    """Its line, which is empty if none was found. None before the search."""
    return Par.objects.filter(race=race_id).values_list("line", flat=True).first()


async def par_of(race: Race) -> list[str]:
    """The search's line, unless a try in the race was shorter. The race comes with its deal."""
    if (stored := await shared_thread.run(stored_par, race.pk)) is not None:
        return stored
    deal = race.dealt
    lines = [await in_side_process(solver_jobs.par_line, race.rules, deal.seed, deal.line)]
    for game in await shared_thread.run(_games_to_the_line, race):
        lines.append(await shared_thread.run(_moves_that_stood, game))  # one log at a time
    shortest = min(filter(None, lines), key=len, default=[])
    await shared_thread.run(_store, race, shortest)
    return shortest


def _games_to_the_line(race: Race) -> list[Game]:
    return list(race.games.filter(best__gte=race.target).order_by("pk"))


def _moves_that_stood(game: Game) -> list[str]:
    log = list(game.moves.order_by("seq").values_list("text", flat=True))
    return [log[index] for index in kept_moves(list(map(Move.parse, log)))]


def _store(race: Race, line: list[str]) -> None:
    if Race.objects.filter(pk=race.pk).exists():  # it may have gone with its player's account
        Par.objects.bulk_create([Par(race=race, line=line)], ignore_conflicts=True)
