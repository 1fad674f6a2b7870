"""Winning lines, honest bots, hints and grades. Plain Python, on top of the engine alone."""

from .bots import Level, bot_game
from .hints import Hint, ReasonCode, hint
from .proofs import Grade, Proof, prove
from .search import solve

__all__ = ["Grade", "Hint", "Level", "Proof", "ReasonCode", "bot_game", "hint", "prove", "solve"]
