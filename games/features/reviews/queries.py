"""Reading a stored review."""

from threading import Condition

from cachetools import LRUCache, cached
from django.utils.translation import gettext_lazy as _

from emperor_site.common.json_data import Json
from emperor_site.common.refusals import NotFound
from games.models import Game, Review
from games.races.visibility.finished import REPLAYS

from .choice import Choice
from .findings import findings
from .par import stored_par
from .search import ROUNDS, Bounds, Win
from .tries import PlayedGame
from .words import words_for

_MOMENTS = ("turning_point", "slip", "choice")


def played_game(game: Game) -> PlayedGame:
    moves = game.moves.order_by("seq").values_list("text", flat=True)
    return PlayedGame(game.race.rules, game.race.dealt.seed, list(moves))


def bounds_of(review: Review) -> Bounds:
    win = Win(review.proven, review.line) if review.proven >= 0 else None
    return Bounds(win, review.doubted, review.rounds)


def review_of(game: Game) -> Json:
    """A review claims only what is proven: after `winnable_at` moves, the `steps` win."""
    if (found := Review.objects.filter(game=game).first()) is None:
        raise NotFound(_("Nobody has asked for a review of this game yet."))
    if found.is_done:
        result = _findings_of(game, found, tuple(stored_par(game.race_id) or ()))
        moments = {name: _in_words(result[name]) for name in _MOMENTS}
        return {"done": True, "progress": 1.0} | result | moments
    empty = dict.fromkeys(("try_number", "winnable_at", "lost_at", "verdict", "par", *_MOMENTS))
    progress = round(found.rounds / len(ROUNDS), 2)
    return {"done": False, "progress": progress, "steps": [], "par_steps": []} | empty


def _in_words(moment: Json | None) -> Json | None:
    """Done for each request, since readers of every language share the cached findings."""
    if moment is None:
        return None
    return {name: moment[name] for name in moment if name != "facts"} | words_for(*moment["facts"])


# A review from before there was a par gains one when another game of its race is reviewed.
@cached(LRUCache(200), lambda game, _, par: (game.race.code, game.pk, par), condition=Condition())
def _findings_of(game: Game, review: Review, par: tuple[str, ...]) -> Json:
    known = bounds_of(review), par, Choice(**review.choice) if review.choice else None
    with REPLAYS.place():
        found: Json = REPLAYS.run_in_place(findings, played_game(game), *known)
    ms = game.moves.filter(seq=review.proven).values_list("ms", flat=True).first() or 0
    return found | {"steps": [step | {"ms": ms} for step in found["steps"]]}
