"""The steps of a void: striking a game out, recounting the ladder, and telling its rivals.

Each is one short transaction, and the database says what is left to do. So a job can take up
thousands of them between other people's moves, and go on after a restart.
"""

from collections import Counter
from collections.abc import Collection, Mapping

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet

from emperor_site.common import steady
from emperor_site.common.database import insert
from games.features.events.scoring import rescore_round
from games.features.invitations.actions import FEED as INBOX
from games.features.ladder.actions import recount_some, take_back_ladder_changes
from games.features.players.bests import take_back_personal_bests
from games.features.ratings.actions import take_back_rating_changes
from games.models import Game, GameStatus, Notice, NoticeKind, Race, Seat, Voiding
from games.models.notice import LADDER
from games.models.seat import ahead_of
from games.races.changes import announce_change, save_and_announce
from games.races.ghosts import void_ghosts_of


def standing(games: QuerySet[Game]) -> QuerySet[Game]:
    """Those that have a result, or will have one."""
    return games.exclude(status__in=[GameStatus.VOIDED, GameStatus.CANCELLED])


def strike_out(game: Game, race: Race, voiding: Voiding | None = None) -> Collection[int]:
    """Void a game of this locked race. Returns the users whose ladder ratings await a recount.

    Its rivals' notices are held until `tell_rivals`.
    """
    race.games.filter(pk=game.pk).update(status=GameStatus.VOIDED)
    game.race = race  # the caller's may be from before the finish
    # Every transaction locks in this order: races, ratings, seats, events.
    void_ghosts_of(game)
    points = take_back_rating_changes(game)
    climbers = take_back_ladder_changes(game)
    take_back_personal_bests(game)
    if played := race.round:
        rescore_round(played)
    game.reports.filter(closed_at=None).update(closed_at=steady.now(), upheld=True)
    save_and_announce(race)

    field = Seat.objects.filter(race__round=played).finished() if played else race.seating.all()
    rivals = field.filter(~ahead_of(game) | Q(user__in=[*points, *climbers]), user__isnull=False)
    told = rivals.exclude(game__status=GameStatus.VOIDED)
    _hold_notices(told, race, voiding, points)
    return climbers


def _hold_notices(
    rivals: QuerySet[Seat], race: Race, voiding: Voiding | None, points: Mapping[int, int]
) -> None:
    """A person has one notice of a voiding, which adds up all of its games."""
    users = rivals.values_list("user", flat=True)
    notices = Notice.objects.filter(kind=NoticeKind.RIVAL_VOIDED, voiding=voiding)
    if voiding:
        earlier = notices.filter(user__in=users)
        earlier.update(results=F("results") + 1, race=None, is_held=True, is_seen=False)
        users = users.exclude(user__in=notices.values("user"))
    else:
        notices = notices.filter(race=race)
    _add_first_notices(set(users), race, voiding)

    repaid = notices.filter(user__in=rivals.filter(user__in=list(points)).values("user"))
    newest = {one.user_id: one for one in repaid.order_by("pk")}
    for user, notice in newest.items():
        _add_points(notice, race.variant, points[user])
    Notice.objects.bulk_create(  # as an update, since `bulk_update` is slow to compile
        newest.values(), update_conflicts=True, unique_fields=["id"], update_fields=["points"]
    )


def _add_first_notices(users: Collection[int], race: Race, voiding: Voiding | None) -> None:
    """With `bulk_create`, a round of 1,000 would hold its locks some 50 ms longer."""
    alike = {
        "kind": NoticeKind.RIVAL_VOIDED.value,
        "race_id": race.pk,
        "voiding_id": voiding and voiding.pk,
        "results": 1,
        "points": {},
        "outcome": "",
        "is_held": True,
        "is_seen": False,
        "created_at": connection.ops.adapt_datetimefield_value(steady.now()),
    }
    insert(Notice, ("user_id", *alike), [(user, *alike.values()) for user in users])


def _add_points(notice: Notice, rating: str, points: int) -> None:
    totals = Counter(notice.points)
    totals[rating] += points
    notice.points = {name: total for name, total in totals.items() if total}


@transaction.atomic
def recount_ladder(user_id: int) -> None:
    """A part of it. After the last, their notice gets what their rating has gained."""
    if points := recount_some(user_id):
        held = Notice.objects.filter(user=user_id, is_held=True).select_for_update()
        if notice := held.last():
            _add_points(notice, LADDER, points)
            notice.save(update_fields=["points"])


def ready_notices() -> QuerySet[Notice]:
    """The held ones whose readers await no recount."""
    return Notice.objects.filter(is_held=True, user__ladder__recount_from=None)


def tell_rivals(notices: QuerySet[Notice]) -> None:
    readers = dict(notices.values_list("pk", "user"))
    Notice.objects.filter(pk__in=readers).update(is_held=False, created_at=steady.now())
    announce_change(INBOX, *readers.values())
