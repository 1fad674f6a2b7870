"""Winning lines, honest bots, hints and grades. Plain Python, on top of the engine alone."""

from .bots import Level, bot_game
from .grades import Grade, Proof
from .hints import Hint, ReasonCode, hint
from .proofs import prove
from .search import solve

__all__ = ["Grade", "Hint", "Level", "Proof", "ReasonCode", "bot_game", "hint", "prove", "solve"]
