from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.engine import Playthrough
from games.engine.assists import dead_end
from games.engine.cards import CARDS
from games.engine.moves import FOUNDATIONS

from .race import Race
from .voiding import Voiding


class GameStatus(models.TextChoices):
    PLAYING = "playing", _("Playing")
    WON = "won", _("Won")
    LOST = "lost", _("Lost")
    RESIGNED = "resigned", _("Resigned")
    TIMED_OUT = "timed_out", _("Timed Out")
    VOIDED = "voided", _("Voided")
    CANCELLED = "cancelled", _("Cancelled")


class StopReason(models.TextChoices):
    """Why the server, and not its player, ended a game."""

    IDLE = "idle", _("Made no move")
    AWAY = "away", _("Lost the connection")
    ABSENT = "absent", _("Never came")
    REMOVED = "removed", _("Left the site")


def no_foundations() -> list[int]:
    return [0] * len(FOUNDATIONS)


class Tally(NamedTuple):
    """The counts that follow from a game's log. `Game` has a column for each."""

    seq: int
    ms: int
    best: int
    best_ms: int
    stock: int
    hidden: int
    restarts: int
    stuck: bool
    foundations: list[int]

    @classmethod
    def of(cls, play: Playthrough) -> "Tally":
        position, stuck = play.position, dead_end(play) is not None
        clock = play.seq, play.ms, play.best, play.best_ms
        hidden = sum(len(column.hidden) for column in position.columns)
        return cls(*clock, len(position.stock), hidden, play.restarts, stuck, position.heights)

    @classmethod
    def before_any_move(cls, race: Race) -> "Tally":
        return cls.of(Playthrough.deal(race.rules, CARDS))


class Game(models.Model):
    """One board. Its log of moves is the truth. Its `Tally` is stored to spare lists a replay."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="games")
    status = models.CharField(max_length=10, choices=GameStatus, default=GameStatus.PLAYING)
    seq = models.PositiveIntegerField("moves", default=0)
    ms = models.PositiveBigIntegerField(default=0, help_text="The race clock at the last move.")
    best = models.PositiveSmallIntegerField(default=0)
    best_ms = models.PositiveBigIntegerField(default=0)
    foundations = models.JSONField(default=no_foundations)
    stock = models.PositiveSmallIntegerField(db_default=0, help_text="Cards left to draw.")
    hidden = models.PositiveSmallIntegerField(db_default=0, help_text="Face down in the columns.")
    restarts = models.PositiveSmallIntegerField(db_default=0, default=0)
    stuck = models.BooleanField(db_default=False, default=False, help_text="At a dead end.")
    ended_ms = models.PositiveBigIntegerField(null=True)
    stop_reason = models.CharField(max_length=8, choices=StopReason, blank=True, db_default="")
    hinted = models.BooleanField(db_default=False)
    moved_by = models.TextField(blank=True, help_text="On a shared board, the last move's player.")
    voiding = models.ForeignKey(Voiding, models.PROTECT, null=True, related_name="games")

    def __str__(self) -> str:
        return f"Game {self.pk}"


class Move(models.Model):
    """A line of a game's log. Lines are only ever added."""

    pk = models.CompositePrimaryKey("game", "seq")
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    seq = models.PositiveIntegerField()
    text = models.CharField(max_length=12)
    ms = models.PositiveBigIntegerField(help_text="The race clock.")
    # A seat with moves is deleted only with its race, so no move pays for an index or a check.
    seat = models.ForeignKey(
        "Seat", models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )
