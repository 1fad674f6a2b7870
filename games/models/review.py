import math

from django.db import models

from .game import Game


class Review(models.Model):
    """A search, by halving, for the last move after which a finished game could still be won."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    proven = models.IntegerField(default=-1, help_text="`line` wins after this many moves.")
    line = models.JSONField(default=list)
    doubted = models.PositiveIntegerField(help_text="After this many, no win was found.")
    is_done = models.BooleanField(default=False, db_index=True)
    claimed_at = models.DateTimeField(null=True, help_text="When a worker began the next search.")

    def __str__(self) -> str:
        return f"Review of game {self.pk}"

    @property
    def has_a_win(self) -> bool:
        """Until one is found, `proven` is just before the first position to search."""
        return bool(self.line) or self.proven == self.game.seq

    @property
    def next_seq(self) -> int:
        """The end comes first, since many games could still have been won there."""
        return self.game.seq if self.doubted > self.game.seq else (self.proven + self.doubted) // 2

    @property
    def progress(self) -> float:
        return 1 - math.log(self.doubted - self.proven) / math.log(self.game.seq + 2)
