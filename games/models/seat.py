from typing import Any, Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import User
from games.engine.cards import CARDS

from .game import Game, GameStatus
from .race import AIDS, Race, RaceStatus

FORMER_NAME = "Former player"


class Person(models.Model):
    """Someone's part in a race, under the key (`player`) and name that they had then.

    When their account is deleted, the row stays, as a former player's.
    """

    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="%(class)ss")
    player = models.CharField(max_length=3 * names.MAX_LENGTH)
    name = models.CharField(max_length=names.MAX_LENGTH)
    program = models.BooleanField(
        default=False, db_default=False, help_text="Their account was a program's."
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @classmethod
    def fields_for(cls, user: User) -> dict[str, Any]:
        return {"user": user, "player": user.player, "name": user.name, "program": user.program}


class SeatKind(models.TextChoices):
    MEMBER = "member", _("Member")
    GUEST = "guest", _("Guest")
    BOT = "bot", _("Bot")
    GHOST = "ghost", _("Ghost")


PEOPLE = (SeatKind.MEMBER, SeatKind.GUEST)  # who has an account, a program too


class Socket(models.TextChoices):
    """Whether a seat's player has connected to the race before its start, or is about to."""

    NONE = "none"
    EXPECTED = "expected"
    OPENED = "opened"


class PersonalBest(models.TextChoices):
    BEST = "best", _("Best score")
    FASTEST = "fastest", _("Fastest full game")
    SPRINT = "sprint", _("Fastest sprint")
    NOTABLE = "notable", _("Clearly beat an earlier best")  # only ever beside one of the others


def ahead_of(game: Game) -> models.Q:
    """The seats whose best is higher than this game's, or the same and sooner."""
    return models.Q(game__best__gt=game.best) | models.Q(
        game__best=game.best, game__best_ms__lt=game.best_ms
    )


class SeatQuerySet(models.QuerySet["Seat"]):
    def bots(self) -> Self:
        return self.filter(kind=SeatKind.BOT)

    def of_people(self) -> Self:
        """Leaves out programs, bots and ghosts."""
        return self.filter(kind__in=PEOPLE, program=False)

    def rivals(self) -> Self:
        """The seats that count towards a race's `seats`: all but ghosts."""
        return self.exclude(kind=SeatKind.GHOST)

    def unfinished(self) -> Self:
        """The seats whose game has not begun, or not ended."""
        return self.filter(models.Q(game=None) | models.Q(game__status=GameStatus.PLAYING))

    def daily_tries(self) -> Self:
        # Not ghosts=None: SQLite would use that index, and so walk nearly all races.
        on_dailies = self.filter(race__daily__isnull=False, race__head_start=None)
        return on_dailies.exclude(race__ghosts__isnull=False)

    def rated_with(self, game: Game) -> Self:
        """The seats of its race whose ratings a game bears on. People and programs are apart."""
        seats, own = self.filter(race=game.race_id), game.seats.filter(kind__in=PEOPLE).first()
        return seats.filter(program=own.program) if own else seats

    def after(self, race: Race) -> Self:
        """The seats in races of the same variant that finished after `race`."""
        at_once = models.Q(race__finished_at=race.finished_at, race__gt=race.pk)
        later = models.Q(race__finished_at__gt=race.finished_at) | at_once
        return self.filter(later, race__variant=race.variant)

    def finished(self) -> Self:
        # Not status=FINISHED: SQLite would then scan all finished races to find one player's.
        over = self.filter(race__finished_at__isnull=False)
        return over.exclude(race__status=RaceStatus.CANCELLED)

    def results(self) -> Self:
        """Finished games, but not voided ones, nor practice from a position."""
        played_whole = self.finished().filter(race__head_start=None)
        return played_whole.exclude(game__status=GameStatus.VOIDED)

    def of_whole_games(self) -> Self:
        """Leaves out sprints."""
        return self.filter(race__target=len(CARDS))

    def unaided(self) -> Self:
        """With no hint, and none of the `AIDS`."""
        seats = self.filter(game__hinted=False)
        for name, value in AIDS.items():
            seats = seats.exclude(**{f"race__{name}": value})
        return seats

    def counted(self) -> Self:
        """The results that may set records. A sprint may have started over: its clock ran on."""
        one_try_or_sprint = models.Q(game__restarts=0) | models.Q(race__target__lt=len(CARDS))
        return self.results().unaided().filter(one_try_or_sprint, deal_known=False)


class Seat(Person):
    """A player in a race. Bots and ghosts have no user."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="seating", db_index=False)
    kind = models.CharField(max_length=8, choices=SeatKind)
    level = models.CharField(max_length=6, blank=True, help_text="Of a bot.")
    ready = models.BooleanField(default=False)
    game = models.ForeignKey(
        Game, models.CASCADE, null=True, related_name="seats", help_text="None before the start."
    )
    seen_at = models.DateTimeField(null=True, help_text="When they were last known to be there.")
    socket = models.CharField(
        max_length=8, choices=Socket, default=Socket.NONE, db_default=Socket.NONE
    )
    idle_from_ms = models.PositiveBigIntegerField(
        null=True, help_text="While they are told of a stop: from when the idle limit counts."
    )
    records = models.JSONField(default=list, help_text="The personal bests that fell here.")
    deal_known = models.BooleanField(
        default=False, db_default=False, help_text="Someone else had begun its daily deal."
    )
    ghost_of = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        related_name="ghosts",
        db_index=False,
        help_text="Only for a ghost: the person's or the bot's seat whose game it replays.",
    )

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["race", "user"], name="one_seat_a_person"),
            models.UniqueConstraint(fields=["race", "player"], name="one_seat_a_key"),
        ]
        indexes = [
            models.Index(
                fields=["ghost_of"], condition=models.Q(ghost_of__isnull=False), name="ghosts"
            )
        ]

    @classmethod
    def fields_for(cls, user: User) -> dict[str, Any]:
        return {**super().fields_for(user), "kind": user.kind}

    @property
    def is_ghost(self) -> bool:
        return self.kind == SeatKind.GHOST

    @property
    def is_person(self) -> bool:
        return self.kind in PEOPLE

    @property
    def original(self) -> "Seat":
        """Itself, or for a ghost the seat that really played."""
        return self.ghost_of or self


class _WithUser(models.Manager[Any]):
    def get_queryset(self) -> models.QuerySet[Any]:
        return super().get_queryset().select_related("user")


class ListedPerson(Person):
    """In one of a race's lists. It is read with its user, who has the colour and the emblem."""

    objects = _WithUser()

    class Meta:
        abstract = True


class Latecomer(ListedPerson):
    """Someone who came too late for a race, and gets a seat in its rematch."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="queue", db_index=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["race", "user"], name="one_turn_a_person")]


class Absentee(ListedPerson):
    """A player of the last race who has not yet come to its rematch."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="awaited", db_index=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["race", "user"], name="awaited_once")]


class Applicant(ListedPerson):
    """A newcomer to a race with `approval`, who waits to be let in, or has been."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="applicants", db_index=False)
    is_let_in = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["race", "user"], name="applied_once")]


class Exclusion(ListedPerson):
    """Someone whom the host keeps out of a race."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="kept_out", db_index=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["race", "user"], name="kept_out_once")]


class Script(models.Model):
    """The game that a bot or a ghost will play. Its moves enter the log as their times come."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    moves = models.JSONField(null=True, help_text="[ms, move] each. None while a bot is thinking.")
    is_partial = models.BooleanField(db_default=False, help_text="A bot is thinking out more.")
    next_ms = models.PositiveBigIntegerField(
        null=True, db_default=0, help_text="No step comes sooner. None while there is no next step."
    )
    ending = models.CharField(max_length=10, choices=GameStatus, default=GameStatus.RESIGNED)
    ending_ms = models.PositiveBigIntegerField(default=0)
    claimed_at = models.DateTimeField(null=True, help_text="When a worker began to think it out.")
