"""Which games are assessed, and what a player's assessments add up to."""

from collections.abc import Iterable

from django.db.models import Exists, Min, OuterRef, Q, QuerySet

from accounts.models import User
from games.engine.pace import FEWEST_DECISIONS
from games.models import Assessment, Game, GameStatus, Seat
from games.models.seat import PEOPLE
from games.solver.foresight import Foresight

RECENT_GAMES = 30


def affecting_others(games: QuerySet[Game]) -> QuerySet[Game]:
    """Those of the finished `games` that a person played, and whose result matters to another."""
    own = Seat.objects.filter(game=OuterRef("pk"), kind__in=PEOPLE)
    beside = Seat.objects.filter(race=OuterRef("race"))
    people = beside.filter(kind__in=PEOPLE).exclude(game=OuterRef("pk"))
    ghosts = beside.filter(ghost_of__user__isnull=False).exclude(ghost_of__user=OuterRef("player"))
    racing_its_ghost = Seat.objects.filter(
        race__seating__ghost_of__game=OuterRef("pk"), kind__in=PEOPLE
    ).exclude(user=OuterRef("player"))
    in_a_table = (
        Q(race__gathers_until__isnull=False)  # the ladder's
        | Q(race__round__isnull=False)
        | Q(race__daily__isnull=False, race__ghosts=None)
    )
    return games.alias(player=own.values("user")[:1]).filter(
        Exists(own),
        in_a_table | Exists(people) | Exists(ghosts) | Exists(racing_its_ghost),
        race__together=False,
        race__head_start=None,
    )


def assessments_of(user: User) -> QuerySet[Assessment]:
    """All of theirs, the newest first, each with its game and race."""
    theirs = Assessment.objects.filter(game__in=user.seats.values("game"))
    return theirs.select_related("game__race").order_by("-game__race__finished_at", "-pk")


def counted_assessments(user: User) -> QuerySet[Assessment]:
    """Those whose foresight may be summed, the newest first.

    A ghost's deal is open to all, and a seed that is raced again is honestly known. Games that
    were hardly played would thin the evidence, and push it out.
    """
    played = assessments_of(user).filter(decisions__gte=FEWEST_DECISIONS)
    firsts = played.order_by().values("game__race__deal__commitment").annotate(first=Min("pk"))
    is_new = Q(game__race__seed_chosen=False) | Q(pk__in=firsts.values("first"))
    return played.filter(is_new, game__race__ghosts=None)


def recent_assessments(user: User) -> list[Assessment]:
    """The games that their foresight is summed over."""
    return list(counted_assessments(user).exclude(game__status=GameStatus.VOIDED)[:RECENT_GAMES])


def total_foresight(assessments: Iterable[Assessment]) -> Foresight:
    return Foresight.total(each.foresight for each in assessments)
