"""Making a review. Its search is stored after each round, so a restart loses little."""

from typing import NamedTuple

from accounts.models import User
from emperor_site.common import limits
from emperor_site.common.threads import shared_thread
from games.background.jobs import Job, claim, in_side_process
from games.models import Game, GameStatus, Race, Review
from games.races.changes import RaceChanged, announce

from .choice import Choice, conclude
from .par import par_of
from .search import Bounds, Win, search_a_round
from .tries import PlayedGame


class ReviewJob(NamedTuple):
    game_id: int
    game: PlayedGame
    known: Bounds
    race: Race


def request_review(game: Game, user: User) -> None:
    if Review.objects.filter(game=game).exists():
        return
    limits.REVIEWS.spend(user.pk)
    review = Review(game=game)
    if game.status == GameStatus.WON:
        review.proven = game.seq
    Review.objects.bulk_create([review], ignore_conflicts=True)
    announce(RaceChanged(game.race.code, game.race.version))  # which wakes the background tasks


def played_game(game: Game) -> PlayedGame:
    moves = game.moves.order_by("seq").values_list("text", flat=True)
    return PlayedGame(game.race.rules, game.race.dealt.seed, list(moves))


def bounds_of(review: Review) -> Bounds:
    win = Win(review.proven, review.line) if review.proven >= 0 else None
    return Bounds(win, review.doubted, review.rounds)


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
