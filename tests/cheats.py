"""Players who know cards that they have not seen. Each returns its moves."""

import time
from functools import reduce

from games.engine import Position
from games.engine.moves import DRAW
from games.solver import solve
from games.solver.bots import SKILLS, Level
from games.solver.lines import replay, until_won
from games.solver.player import Player
from games.solver.view import view_of
from games.solver.weights import HONEST, SPRINTING


def follows_the_solver(position):
    """No moves if it finds no win."""
    return solve(position, 10, time.process_time) or []


def peeks_at_the_stock(position, random):
    """The fair bot, but before each draw it looks at the card, and gets ready for it."""
    skill, rules = SKILLS[Level.FAIR], position.rules
    weights = (SPRINTING if rules.is_sprint else HONEST)[rules.variant.key]
    player = Player(weights.varied(random, skill.spread), skill.foresight, skill.last_foresight)

    def cost_after(moves):
        return player.plan(view_of(reduce(Position.play, moves, position))).cost

    played = []
    while moves := player.choose(view_of(position)):
        if moves[-1] is DRAW:
            moves = min([moves, *_other_ways_to_draw(position, moves[:-1])], key=cost_after)
        moves = until_won(position, moves)
        position = reduce(Position.play, moves, position)
        played += moves
    return played


def _other_ways_to_draw(start, plan):
    """Part of the plan, and perhaps one other move that turns no card."""
    for made, position in enumerate(replay(start, plan)):
        yield [*plan[:made], DRAW]
        for move in position.legal_moves():
            if not position.play(move).turned_a_card_since(position):
                yield [*plan[:made], move, DRAW]
