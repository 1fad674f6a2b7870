"""An inbox, and whom one may want to invite."""

from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.urls import reverse

from accounts.models import Kind, User
from emperor_site.common.json_data import Json, moment
from games.models import Notice, NoticeKind, Outcome, Race, RaceStatus, Seat
from games.races.namesakes import marks_with_every_guest, named

LATEST_RACES, MOST_RIVALS = 50, 12

_MATTERS = Q(is_open=True) | Q(kind=NoticeKind.GHOST_RACED)
_SAYS: dict[tuple[str, str], str] = {
    (NoticeKind.INVITATION, ""): "invites you to a race",
    (NoticeKind.CHALLENGE, ""): "challenges you to race their ghost",
    (NoticeKind.GHOST_RACED, Outcome.AHEAD): "beat your ghost",
    (NoticeKind.GHOST_RACED, Outcome.TIED): "tied with your ghost",
    (NoticeKind.GHOST_RACED, Outcome.BEHIND): "lost to your ghost",
}


def notices() -> QuerySet[Notice]:
    """Everyone's, newest first. One `is_open` while its reader can take it up, and has not."""
    own_seats = Seat.objects.filter(user=OuterRef("user"))
    invited = Q(kind=NoticeKind.INVITATION, race__status=RaceStatus.LOBBY)
    invited &= ~Q(Exists(own_seats.filter(race=OuterRef("race"))))
    challenged = Q(kind=NoticeKind.CHALLENGE)
    challenged &= ~Q(Exists(own_seats.filter(race__ghosts=OuterRef("race__code"))))
    heard = Notice.objects.filter(sender__is_active=True).select_related("race", "sender")
    return heard.annotate(is_open=invited | challenged).order_by("-id")


def news() -> QuerySet[Notice]:
    """What is worth interrupting its reader for."""
    return notices().filter(_MATTERS, is_seen=False)


def pending(user: User) -> QuerySet[Notice]:
    """The news, and the lobbies that are waiting for `user`."""
    awaited = Q(kind=NoticeKind.INVITATION)
    return notices().filter(_MATTERS, Q(is_seen=False) | awaited, user=user)


def show(notice: Notice) -> Json:
    """One from `notices`."""
    race, is_open = notice.race, vars(notice)["is_open"]
    if notice.kind == NoticeKind.CHALLENGE:
        path, action = reverse("ghosts", args=[race.code]), "Race"
    elif notice.kind == NoticeKind.INVITATION:
        path, action = race.get_absolute_url(), "Join" if is_open else "Open"
    else:
        path, action = f"{race.get_absolute_url()}?results", "Results"
    return {
        "id": notice.pk,
        "kind": notice.kind,
        "race": race.code,
        **named(notice.sender, marks_with_every_guest([notice.sender])),
        "at": moment(notice.created_at),
        "open": is_open,
        "seen": notice.is_seen,
        "outcome": notice.outcome or None,
        "says": _SAYS[notice.kind, notice.outcome],
        "action": action,
        "path": path,
    }


def calls() -> QuerySet[Seat]:
    """The seats whose players have a game to play in an event's round."""
    rounds = Race.objects.filter(
        status__in=[RaceStatus.COUNTDOWN, RaceStatus.RUNNING], round__isnull=False
    )
    return Seat.objects.unfinished().filter(race__in=rounds)


def show_call(seat: Seat) -> Json:
    played = seat.race.round
    return {"name": played.event.name, "round": played.number, "path": seat.race.get_absolute_url()}


def rivals_of(user: User) -> QuerySet[User]:
    """The members whom `user` has raced lately, the latest first."""
    races = user.seats.exclude(game=None).order_by("-id").values("race")[:LATEST_RACES]
    rivals = User.objects.filter(seats__race__in=races, kind=Kind.MEMBER, is_active=True)
    wanted = rivals.exclude(pk=user.pk).exclude(pk__in=user.blocks.values("blocked"))
    return wanted.alias(latest=Max("seats__race")).order_by("-latest", "username_key")[:MOST_RIVALS]


def blocked_by(user: User) -> list[Json]:
    people = list(
        User.objects.filter(blocked_by__user=user, is_active=True).order_by("username_key")
    )
    marked = marks_with_every_guest(people)
    return [named(person, marked) for person in people]
