from django.db import models

from games.engine.pace import Pace
from games.solver.foresight import Foresight, Sight

from .game import Game


class Assessment(models.Model):
    """What a finished game's log shows of how it was played. Many games have none."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    excess = models.FloatField(default=0, help_text="How much better than chance its cards suited.")
    variance = models.FloatField(default=0, help_text="Of that excess, in honest play.")
    telling = models.JSONField(default=list, help_text="[seq, card, chance], most telling first.")
    decisions = models.PositiveIntegerField(default=0, help_text="In its fastest stretch.")
    draws = models.PositiveIntegerField(default=0, help_text="In that stretch.")
    decisions_ms = models.PositiveBigIntegerField(default=0, help_text="When that stretch ended.")

    def __str__(self) -> str:
        return f"Assessment of game {self.pk}"

    @property
    def foresight(self) -> Foresight:
        return Foresight(self.excess, self.variance)

    @property
    def telling_sights(self) -> list[Sight]:
        return list(map(Sight._make, self.telling))

    @property
    def pace(self) -> Pace:
        return Pace(self.decisions, self.decisions_ms, self.draws)

    @property
    def is_too_fast(self) -> bool:
        """For a person. A program may play as fast as it likes."""
        return self.pace.is_inhuman(knows_the_deal=self.game.race.seed_chosen)


class PendingAssessment(models.Model):
    """A finished game whose log is yet to be read."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    claimed_at = models.DateTimeField(null=True, help_text="When a worker last began on it.")
    tries = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Pending assessment of game {self.pk}"
