from django.db import models

from .game import Game
from .race import Race


class Review(models.Model):
    """A search for the last move after which a finished game could still be won."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    proven = models.IntegerField(
        default=-1, help_text="`line` wins after this many moves. It is -1 until a win is found."
    )
    line = models.JSONField(default=list)
    doubted = models.PositiveIntegerField(
        null=True, help_text="After this many, a search ran out of moves to try."
    )
    rounds = models.PositiveSmallIntegerField(
        db_default=0, default=0, help_text="How many rounds of the search are over."
    )
    choice = models.JSONField(null=True, help_text="Of a sprint: the move that mattered most.")
    is_done = models.BooleanField(default=False, db_index=True)
    claimed_at = models.DateTimeField(null=True, help_text="When a worker began the next round.")


class Par(models.Model):
    """The shortest line to a finished race's target that was found, with all cards known."""

    race = models.OneToOneField(Race, models.CASCADE, primary_key=True)
    line = models.JSONField(help_text="Empty if none was found.")
