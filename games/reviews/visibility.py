"""What a reader gets of a review."""

from emperor_site.common.json_data import Json
from emperor_site.common.refusals import NotFound, Sealed
from games.engine import Playthrough
from games.models import Game, Review
from games.races.state import RaceState
from games.races.visibility.finished import finished_game, positions_along, steps
from games.races.visibility.readers import deal_is_public


def review_of(state: RaceState, user_id: int | None, player: str) -> Json:
    """It claims only what is proven: after `winnable_at` moves, the `steps` win."""
    game = game_to_review(state, user_id, player)
    if (found := Review.objects.filter(game=game).first()) is None:
        raise NotFound("Nobody has asked for a review of this game yet.")
    line: list[Json] = []
    if found.is_done and found.line:
        log = game.moves.filter(seq__lte=found.proven).order_by("seq").values_list("ms", "text")
        turning_point = Playthrough.deal(state.race.rules, state.race.dealt.cards).replay(log)
        line = steps(
            positions_along(turning_point, ((turning_point.ms, move) for move in found.line))
        )
    return {
        "done": found.is_done,
        "progress": round(found.progress, 2),
        "winnable_at": found.proven if found.is_done and found.proven >= 0 else None,
        "steps": line,
    }


def game_to_review(state: RaceState, user_id: int | None, player: str) -> Game:
    game = finished_game(state, user_id, player)
    if not deal_is_public(state.race):  # a winning line gives away as much as the seed
        raise Sealed("A daily deal can be reviewed once its day is over.")
    return game
