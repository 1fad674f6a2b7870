"""Making a review. Each search is a job of its own, so its progress outlives a worker."""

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
from games.solver.lines import until_won

from .search import PlayedGame, Win, latest_win


class ReviewJob(NamedTuple):
    game_id: int
    game: PlayedGame
    known: Win | None
    seq: int  # of the position in question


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


def played_game(game: Game) -> PlayedGame:
    moves = game.moves.order_by("seq").values_list("text", flat=True)
    return PlayedGame(game.race.rules, game.race.dealt.seed, list(moves))


def win_of(review: Review) -> Win | None:
    return Win(review.proven, review.line) if review.has_a_win else None


def claim_review() -> ReviewJob | None:
    if (review := claim(Review.objects.filter(is_done=False))) is None:
        return None
    return ReviewJob(review.pk, played_game(review.game), win_of(review), review.next_seq)


@transaction.atomic
def advance_review(job: ReviewJob, win: Win | None) -> None:
    review = Review.objects.select_for_update().filter(pk=job.game_id, is_done=False).first()
    if review is None or review.next_seq != job.seq:
        return  # another worker was quicker
    if win:
        review.proven, review.line = win
    if review.proven < job.seq:
        review.doubted = job.seq
    elif review.proven >= review.doubted:  # an earlier search missed this win
        review.doubted = review.game.seq + 1
    review.is_done, review.claimed_at = review.next_seq == review.proven, None
    review.save()


async def search_for_a_review(database: DatabaseThread, process: SideProcess) -> bool:
    if job := await database.run(claim_review):
        win = await process.run(latest_win, job.game, job.known, job.seq)
        await database.run(advance_review, job, win)
    return bool(job)


JOBS = [(SPARE_TIME, search_for_a_review)]
