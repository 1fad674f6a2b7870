"""An inbox, and whom one may want to invite."""

from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.urls import reverse

from accounts.models import Kind, User
from emperor_site.common.json_data import Json, moment
from games.models import (
    Entrant,
    Entry,
    Exclusion,
    GameStatus,
    Notice,
    NoticeKind,
    Outcome,
    Race,
    RaceStatus,
    Seat,
)
from games.models.event import OVER
from games.races.namesakes import marks_with_every_guest, named

LATEST_RACES, MOST_RIVALS = 50, 12

_MATTERS = Q(is_open=True) | ~Q(kind__in=[NoticeKind.INVITATION, NoticeKind.CHALLENGE])
_SAYS: dict[tuple[str, str], str] = {
    (NoticeKind.INVITATION, ""): "invites you to a race",
    (NoticeKind.CHALLENGE, ""): "challenges you to race their ghost",
    (NoticeKind.GHOST_RACED, Outcome.AHEAD): "beat your ghost",
    (NoticeKind.GHOST_RACED, Outcome.TIED): "tied with your ghost",
    (NoticeKind.GHOST_RACED, Outcome.BEHIND): "lost to your ghost",
    (NoticeKind.EVENT_STARTED, ""): "was started by its organiser",
    (NoticeKind.EVENT_STARTED_EARLY, ""): "started early, in place of the time that was planned",
    (NoticeKind.EVENT_MOVED, ""): "has changed its start",
    (NoticeKind.EVENT_CANCELLED, ""): "was cancelled",
    (NoticeKind.ENTRANT_WAITING, ""): "has someone waiting for you to let them in",
}


def notices() -> QuerySet[Notice]:
    """Everyone's, newest first. One `is_open` while its reader can take it up, and has not."""
    own_seats = Seat.objects.filter(user=OuterRef("user"))
    invited = Q(kind=NoticeKind.INVITATION, race__status=RaceStatus.LOBBY)
    invited &= ~Q(Exists(own_seats.filter(race=OuterRef("race"))))
    invited &= ~Q(Exists(Exclusion.objects.filter(user=OuterRef("user"), race=OuterRef("race"))))
    tries = own_seats.filter(
        race__ghosts=OuterRef("race__code"), race__starts_at__gte=OuterRef("created_at")
    ).exclude(race__status=RaceStatus.CANCELLED)
    challenged = Q(kind=NoticeKind.CHALLENGE) & ~Q(Exists(tries))
    heard = Notice.objects.filter(Q(sender=None) | Q(sender__is_active=True), _is_still_true())
    heard = heard.select_related("race", "sender", "event")
    return heard.annotate(is_open=invited | challenged).order_by("-id")


def _is_still_true() -> Q:
    """Nothing is said of a voided game, or of people who no longer wait."""
    voided = Seat.objects.filter(game__status=GameStatus.VOIDED)
    senders_game = voided.filter(user=OuterRef("sender"), race=OuterRef("race"))
    own_game = voided.filter(user=OuterRef("user"), race__code=OuterRef("race__ghosts"))
    ghosts_game = voided.filter(ghost_of__user=OuterRef("user"), race=OuterRef("race"))
    waiting = Entrant.objects.filter(event=OuterRef("event"), entry=Entry.WAITING)
    waiting = waiting.exclude(event__status__in=OVER)
    return (
        (Q(kind=NoticeKind.INVITATION) | ~Q(Exists(senders_game)))
        & (~Q(kind=NoticeKind.GHOST_RACED) | ~Q(Exists(own_game) | Exists(ghosts_game)))
        & (~Q(kind=NoticeKind.ENTRANT_WAITING) | Q(Exists(waiting)))
    )


def news() -> QuerySet[Notice]:
    """What is worth interrupting its reader for."""
    return notices().filter(_MATTERS, is_seen=False)


def pending(user: User) -> QuerySet[Notice]:
    """The news, and whatever still waits for `user`."""
    awaited = Q(is_open=True) | Q(kind=NoticeKind.ENTRANT_WAITING)
    return notices().filter(_MATTERS, Q(is_seen=False) | awaited, user=user)


def show(notice: Notice) -> Json:
    """One from `notices`."""
    race, sender, event = notice.race, notice.sender, notice.event
    is_open = vars(notice)["is_open"]
    if race and sender:
        source = named(sender, marks_with_every_guest([sender]))
        path, action = _way_to(race, notice.kind, is_open)
    else:
        assert event
        source = {"player": None, "name": event.name}
        path, action = event.get_absolute_url(), "Open"
        if notice.kind == NoticeKind.ENTRANT_WAITING:
            path += "?stay"  # the organiser may have a game in the round
    return {
        "id": notice.pk,
        "kind": notice.kind,
        "race": race and race.code,
        "event": event and event.code,
        **source,
        "at": moment(notice.created_at),
        "open": is_open,
        "seen": notice.is_seen,
        "outcome": notice.outcome or None,
        "says": _SAYS[notice.kind, notice.outcome],
        "action": action,
        "path": path,
    }


def _way_to(race: Race, kind: str, is_open: bool) -> tuple[str, str]:
    """A path, and a word for the link to it."""
    if kind == NoticeKind.CHALLENGE:
        return reverse("ghosts", args=[race.code]), "Race"
    if kind == NoticeKind.INVITATION:
        return race.get_absolute_url(), "Join" if is_open else "Open"
    return f"{race.get_absolute_url()}?results", "Results"


def calls() -> QuerySet[Seat]:
    """The seats whose players have a game to play in an event's round."""
    rounds = Race.objects.filter(
        status__in=[RaceStatus.COUNTDOWN, RaceStatus.RUNNING], round__isnull=False
    )
    return Seat.objects.unfinished().filter(race__in=rounds)


def show_call(seat: Seat) -> Json:
    played = seat.race.round
    return {
        "event": played.event_id,
        "name": played.event.name,
        "round": played.number,
        "path": seat.race.get_absolute_url(),
    }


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
