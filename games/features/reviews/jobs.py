"""Making a review. Its search is stored after each round, so a restart loses little."""

from typing import NamedTuple

from emperor_site.common.threads import shared_thread
from games.background.jobs import Job, claim, in_side_process
from games.models import Race, Review

from .choice import Choice, conclude
from .par import par_of
from .queries import bounds_of, played_game
from .search import Bounds, search_a_round
from .tries import PlayedGame


class ReviewJob(NamedTuple):
    game_id: int
    game: PlayedGame
    known: Bounds
    race: Race


def claim_review() -> ReviewJob | None:
    """Takes the newest game first, as its player is the likeliest to be waiting."""
    if (review := claim(Review.objects.filter(is_done=False).order_by("-pk"))) is None:
        return None
    game = review.game
    return ReviewJob(game.pk, played_game(game), bounds_of(review), game.race)


def advance_review(job: ReviewJob, found: Bounds, choice: Choice | None = None) -> None:
    """Store what a round found, unless another worker has stored that round already."""
    proven, line = found.win or (-1, [])
    Review.objects.filter(pk=job.game_id, is_done=False, rounds=job.known.rounds).update(
        proven=proven,
        line=line,
        doubted=found.lost,
        rounds=found.rounds,
        choice=choice and choice._asdict(),
        is_done=found.is_final,
        claimed_at=None,
    )


async def search_for_a_review() -> bool:
    if job := await shared_thread.run(claim_review):
        par, choice = await par_of(job.race), None
        found = await in_side_process(search_a_round, job.game, job.known, par)
        if found.is_final:
            found, choice = await in_side_process(conclude, job.game, found, par)
        await shared_thread.run(advance_review, job, found, choice)
    return bool(job)


JOBS = [Job(search_for_a_review, sooner_after=1)]
