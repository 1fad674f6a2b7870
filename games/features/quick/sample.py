"""A sprint between bots, which the front page plays to show what a race looks like."""

from functools import cache

from emperor_site.common.json_data import Json
from games.engine import Rules, deal_cards
from games.races.boards import replay_of
from games.races.bots import move_times
from games.races.formats import GENTLE
from games.solver import Level, bot_game

SEED = "front page 37"  # the lead changes often, and the finish is close
RACERS = {"one": 3, "two": 2, "three": 1}  # and their style seeds


@cache
def sample_race() -> Json:
    """A replay, and its target."""
    rules, cards = Rules(target=GENTLE["target"]), deal_cards(SEED)
    logs = {}
    for racer, style_seed in RACERS.items():
        moves = list(map(str, bot_game(rules, cards, Level.EASY, style_seed)))
        logs[racer] = list(zip(move_times(Level.EASY, style_seed, len(moves)), moves, strict=True))
    return replay_of(rules, [card.number for card in cards], logs) | {"target": rules.target}
