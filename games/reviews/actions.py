"""Asking for a review."""

from accounts.models import User
from emperor_site.common import limits
from games.models import Game, GameStatus, Review


def request_review(game: Game, user: User) -> None:
    if Review.objects.filter(game=game).exists():
        return
    limits.REVIEWS.spend(user.pk)
    review = Review(game=game, doubted=game.seq + 1)
    if game.status == GameStatus.WON:
        review.proven = game.seq
    elif line := game.race.dealt.line:
        review.proven, review.line = 0, line
    review.is_done = review.next_seq == review.proven
    Review.objects.bulk_create([review], ignore_conflicts=True)
