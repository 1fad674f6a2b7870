"""Making a review. Each search is a job of its own, so its progress outlives a worker."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max

from accounts.models import User
from emperor_site.common import limits
from emperor_site.common.processes import SideProcess
from games import engine
from games.background.jobs import SPARE_TIME, claim
from games.background.tasks import DatabaseThread
from games.engine.moves import RESTART
from games.models import Game, GameStatus, Race, Review
from games.races.news import News, announce
from games.solver.jobs import win_after
from games.solver.lines import until_won


class ReviewJob(NamedTuple):
    game_id: int
    rules: engine.Rules
    seed: str
    log: Sequence[tuple[int, str]]  # up to the position in question


def request_review(game: Game, user: User) -> None:
    if Review.objects.filter(game=game).exists():
        return
    limits.REVIEWS.spend(user.pk)
    # Starting over gives back every chance, so only the last try can have lost one.
    restarts = game.moves.filter(text=RESTART.text)
    began = restarts.aggregate(seq=Max("seq"))["seq"] or 0
    review = Review(game=game, proven=began - 1, doubted=game.seq + 1)
    if game.status == GameStatus.WON:
        review.proven = game.seq
    elif game.race.dealt.line:
        review.proven, review.line = began, _proof_of_the_deal(game.race)
    review.is_done = review.next_seq == review.proven
    Review.objects.bulk_create([review], ignore_conflicts=True)
    announce(News(game.race.code, game.race.version))  # which wakes the lane


def _proof_of_the_deal(race: Race) -> list[str]:
    dealt = engine.Position.deal(race.rules, race.dealt.cards)
    return list(map(str, until_won(dealt, list(map(engine.Move.parse, race.dealt.line)))))


def claim_review() -> ReviewJob | None:
    if (review := claim(Review.objects.filter(is_done=False))) is None:
        return None
    race = review.game.race
    log = review.game.moves.filter(seq__lte=review.next_seq).order_by("seq")
    return ReviewJob(review.pk, race.rules, race.dealt.seed, list(log.values_list("ms", "text")))


@transaction.atomic
def advance_review(job: ReviewJob, line: Sequence[str] | None) -> None:
    review = Review.objects.select_for_update().filter(pk=job.game_id, is_done=False).first()
    if review is None or review.next_seq != len(job.log):
        return  # another worker was quicker
    if line is None:
        review.doubted = review.next_seq
    else:
        review.proven, review.line = review.next_seq, list(line)
    review.is_done, review.claimed_at = review.next_seq == review.proven, None
    review.save()


async def search_for_a_review(database: DatabaseThread, process: SideProcess) -> bool:
    if job := await database.run(claim_review):
        line = await process.run(win_after, job.rules, job.seed, job.log)
        await database.run(advance_review, job, line)
    return bool(job)


JOBS = [(SPARE_TIME, search_for_a_review)]
