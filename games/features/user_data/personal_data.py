"""All that is kept of someone."""

from collections import defaultdict

from django.contrib.admin.models import LogEntry
from django.db.models import F, Q

from accounts.models import User
from emperor_site.common.json_data import Json
from games.features.events import accounts as events
from games.features.invitations import queries as inbox
from games.features.players.queries import LISTS, ROLES
from games.features.ratings.queries import rating_with_history
from games.models import Move, Race, RaceStatus, Report
from games.models.race import sealed_now

_OF_THE_ACCOUNT = (
    *("username", "name", "email", "kind", "date_joined", "last_login", "last_visit"),
    *("is_active", "is_staff", "is_superuser"),
)


def personal_data(user: User) -> dict[str, object]:
    """By the names of its files. It has no secret, and no card that they have not seen."""
    messages = user.remarks.order_by("pk").values_list(
        "created_at", "race__code", "event__code", "name", "text"
    )
    reports = Report.objects.filter(reporter=user).order_by("pk")
    of_a_report = ("reason", "created_at", "closed_at", "upheld")
    return {
        "account.json": _account(user),
        "games.json": _games(user),
        "races.json": _roles(user),
        "chat.json": [
            dict(zip(("at", "race", "event", "name", "text"), message, strict=True))
            for message in messages
        ],
        "ratings.json": [rating_with_history(one) for one in user.ratings.order_by("pk")],
        "events.json": events.data_of(user),
        "inbox.json": [inbox.show_notice(notice) for notice in inbox.notices().filter(user=user)],
        "blocked.json": inbox.blocked_by(user),
        "reports.json": list(reports.values(*of_a_report, race=F("game__race__code"))),
        "admin-actions.json": list(
            LogEntry.objects.filter(user=user).values("action_time", on=F("content_type__model"))
        ),
    }


def _account(user: User) -> Json:
    return {
        **{name: getattr(user, name) for name in _OF_THE_ACCOUNT},
        "groups": list(user.groups.values_list("name", flat=True)),
        "permissions": list(user.user_permissions.values_list("codename", flat=True)),
        "tokens": list(user.tokens.order_by("pk").values("id", "created_at")),
    }


def _games(user: User) -> list[Json]:
    """One for each seat. Where the race has no record yet, or never will, it has their moves."""
    unrecorded = Race.objects.filter(
        ~Q(status=RaceStatus.FINISHED) | sealed_now(), seating__user=user
    )
    log = Move.objects.filter(game__race__in=unrecorded, seat__user=user).order_by("game", "seq")
    moves = defaultdict(list)
    for code, *move in log.values_list("game__race__code", "ms", "text"):
        moves[code].append(move)
    of_the_race = ("code", "variant", "target", "rated", "starts_at", "finished_at")
    of_the_game = ("status", "best", "best_ms", "restarts", "hinted")
    rows = user.seats.values(
        *("player", "name", "seen_at", "records"),
        **{name: F(f"race__{name}") for name in of_the_race},
        **{name: F(f"game__{name}") for name in of_the_game},
    )
    return [
        {**row, "moves": moves[row["code"]]} if row["code"] in moves else {**row} for row in rows
    ]


def _roles(user: User) -> Json:
    """The races in which they are something other than a player."""
    races = Race.objects.order_by("pk")
    roles: Json = {
        role: list(races.filter(**{role: user}).values("code", "created_at")) for role in ROLES
    }
    for model in LISTS:  # with no code, which would let in someone who is kept out
        listed = races.filter(pk__in=model.objects.filter(user=user).values("race"))
        roles[model.__name__.lower()] = list(listed.values("created_at"))
    return {role: found for role, found in roles.items() if found}
