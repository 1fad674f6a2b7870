"""Reading an inbox, and finding rivals to invite."""

from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext
from django_stubs_ext import StrOrPromise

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

from .moderators import FROM_MODERATORS, MODERATOR, words_from_a_moderator

LATEST_RACES, MOST_RIVALS = 50, 12

_NOT_EXPIRED = Q(is_open=True) | ~Q(kind__in=[NoticeKind.INVITATION, NoticeKind.CHALLENGE])
# By outcome, or else by kind. `name` is the sender's or the event's.
_SENTENCES: dict[str, StrOrPromise] = {
    NoticeKind.INVITATION: _("%(name)s invites you to a race"),
    NoticeKind.CHALLENGE: _("%(name)s challenges you to race their ghost"),
    Outcome.AHEAD: _("%(name)s beat your ghost"),
    Outcome.TIED: _("%(name)s tied with your ghost"),
    Outcome.BEHIND: _("%(name)s lost to your ghost"),
    NoticeKind.EVENT_STARTED: _("%(name)s was started by its organiser"),
    NoticeKind.EVENT_STARTED_EARLY: _(
        "%(name)s started early, in place of the time that was planned"
    ),
    NoticeKind.EVENT_MOVED: _("%(name)s has changed its start"),
    NoticeKind.EVENT_CANCELLED: _("%(name)s was cancelled"),
    NoticeKind.EVENING_MOVED: _("%(name)s has moved an evening"),
    NoticeKind.EVENING_SKIPPED: _("%(name)s skips an evening"),
    NoticeKind.EVENING_PUT_BACK: _("%(name)s has an evening back at its usual time"),
    NoticeKind.ENTRANT_WAITING: _("%(name)s has someone waiting for you to let them in"),
}


def notices() -> QuerySet[Notice]:
    """All users' notices, newest first. `is_open` marks those that can still be accepted."""
    own_seats = Seat.objects.filter(user=OuterRef("user"))
    invited = Q(kind=NoticeKind.INVITATION, race__status=RaceStatus.LOBBY)
    invited &= ~Q(Exists(own_seats.filter(race=OuterRef("race"))))
    invited &= ~Q(Exists(Exclusion.objects.filter(user=OuterRef("user"), race=OuterRef("race"))))
    tries = own_seats.filter(
        race__ghosts=OuterRef("race__code"), race__starts_at__gte=OuterRef("created_at")
    ).exclude(race__status=RaceStatus.CANCELLED)
    challenged = Q(kind=NoticeKind.CHALLENGE) & ~Q(Exists(tries))
    shown = Notice.objects.filter(Q(sender=None) | Q(sender__is_active=True), _is_still_true())
    shown = shown.filter(is_held=False).select_related("race", "sender", "event")
    return shown.annotate(is_open=invited | challenged).order_by("-id")


def _is_still_true() -> Q:
    """Leaves out notices about a voided game, or about entrants who no longer wait."""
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


def new_notices() -> QuerySet[Notice]:
    """Unseen notices, except invitations and challenges that can no longer be accepted."""
    return notices().filter(_NOT_EXPIRED, is_seen=False)


def pending_notices_of(user: User) -> QuerySet[Notice]:
    """New notices, and those that still wait for the user's answer."""
    awaited = Q(is_open=True) | Q(kind=NoticeKind.ENTRANT_WAITING)
    return notices().filter(_NOT_EXPIRED, Q(is_seen=False) | awaited, user=user)


def show_notice(notice: Notice) -> Json:
    """For the API and the socket, whose `says` and `action` are always English."""
    with translation.override(None):
        words = _words_of(notice)
    event, sender = notice.event, notice.sender
    source = {"player": None, "name": event.name if event else MODERATOR}
    return {
        "id": notice.pk,
        "kind": notice.kind,
        "race": notice.race and notice.race.code,
        "event": event and event.code,
        **(named(sender, marks_with_every_guest([sender])) if sender else source),
        "at": moment(notice.created_at),
        "open": vars(notice)["is_open"],
        "seen": notice.is_seen,
        "outcome": notice.outcome or None,
        "results": notice.results,
        "points": notice.points,
        "details": words.get("details", ""),
        "says": words["after_name"].strip(),
        "action": words["action"],
        "path": words["path"],
    }


def notice_for_page(notice: Notice) -> Json:
    """In the reader's language."""
    return show_notice(notice) | _words_of(notice) | {"time": notice.created_at}


def _words_of(notice: Notice) -> dict[str, str]:
    """The notice's link, and its sentence cut at the name, which a page sets in bold."""
    if notice.kind in FROM_MODERATORS:
        return words_from_a_moderator(notice)
    subject = notice.race or notice.event
    assert subject
    path, action = subject.get_absolute_url(), pgettext("button", "Open")
    if notice.kind == NoticeKind.CHALLENGE:
        path, action = reverse("ghosts", args=[subject.code]), pgettext("button", "Race")
    elif notice.kind == NoticeKind.GHOST_RACED:
        path, action = f"{path}?results", str(_("Results"))
    elif notice.kind == NoticeKind.ENTRANT_WAITING:
        path = reverse("event_desk", args=[subject.code])
    elif vars(notice)["is_open"]:
        action = str(_("Join"))
    before, after = _SENTENCES[notice.outcome or notice.kind].split("%(name)s")
    return {"path": path, "action": action, "before_name": before, "after_name": after}


def seats_in_rounds() -> QuerySet[Seat]:
    """The seats whose players have a game to play in an event's round."""
    rounds = Race.objects.filter(
        status__in=[RaceStatus.COUNTDOWN, RaceStatus.RUNNING], round__isnull=False
    )
    return Seat.objects.unfinished().filter(race__in=rounds)


def show_call(race: Race) -> Json:
    played = race.round
    assert played
    return {
        "event": played.event_id,
        "name": played.event.name,
        "round": played.number,
        "is_final": played.is_final,
        "path": race.get_absolute_url(),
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
