"""A user's data as a zip file: the record of each game, and all else that is stored about them."""

import json
from collections import defaultdict
from collections.abc import Iterator

from django.contrib.admin.models import LogEntry
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Q
from zipstream import ZIP_DEFLATED, ZipStream

from accounts.clients import KEPT_FOR
from accounts.models import User
from emperor_site.common.json_data import Json
from games.features.events.queries import basic_fields, events_of
from games.features.fair_play.queries import assessments_of
from games.features.invitations import queries as inbox
from games.features.ladder import queries as ladder
from games.features.ratings.queries import rating_with_history
from games.models import Move, Race, RaceStatus, Score
from games.models.race import sealed_now
from games.races import visibility
from games.races.reading import load_race

from .former_player import RACE_ROLES
from .renaming import RACE_LISTS

_ACCOUNT_FIELDS = (
    *("username", "former_key", "name", "email", "kind", "date_joined", "last_login", "last_visit"),
    *("colour", "emblem", "program", "is_active", "is_staff", "is_superuser"),
)
_MEASURES = ("excess", "variance", "telling", "decisions", "draws", "decisions_ms")


def archive_of(user: User) -> Iterator[bytes]:
    archive = ZipStream(compress_type=ZIP_DEFLATED)
    finished = Race.objects.filter(seating__user=user, status=RaceStatus.FINISHED)
    for code in finished.order_by("id").values_list("code", flat=True):
        state = load_race(code)
        if visibility.deal_is_public(state.race):  # without its seed, a record proves nothing
            name = f"{state.race.starts_at:%Y-%m-%d}-{state.race.variant}-{code}.json"
            archive.add(visibility.record_json(state, user.pk), name)
            yield b"".join(archive.all_files())  # now, so that one record is held at a time
    for name, data in personal_data(user).items():
        if data:  # in a folder, so that every file beside it is a record
            text = json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)
            archive.add(text, f"account/{name}")
    yield b"".join(archive.finalize())


def personal_data(user: User) -> dict[str, object]:
    """By file name. It holds no secret, and no card that the user has not seen."""
    messages = user.remarks.order_by("pk").values_list(
        "created_at", "race__code", "event__code", "name", "text"
    )
    upheld = user.reports_against.filter(upheld=True).distinct()
    assessments = assessments_of(user)
    return {
        "account.json": _account(user),
        "games.json": _games(user),
        "assessments.json": list(assessments.values(*_MEASURES, race=F("game__race__code"))),
        "races.json": _roles(user),
        "chat.json": [
            dict(zip(("at", "race", "event", "name", "text"), message, strict=True))
            for message in messages
        ],
        "ratings.json": [rating_with_history(one) for one in user.ratings.order_by("pk")],
        "ladder.json": ladder.rating_with_history(user.pk),
        "events.json": _events(user),
        "inbox.json": [inbox.show_notice(notice) for notice in inbox.notices().filter(user=user)],
        "blocked.json": inbox.blocked_by(user),
        "reports.json": _reports(user),
        "moderated.json": list(upheld.values("kind", "text", "closed_at")),
        "connections.json": _accesses(user),
        "admin-actions.json": list(
            LogEntry.objects.filter(user=user).values("action_time", on=F("content_type__model"))
        ),
    }


def _account(user: User) -> Json:
    return {
        **{name: getattr(user, name) for name in _ACCOUNT_FIELDS},
        "join_link": user.join_link and user.join_link.name,
        "groups": list(user.groups.values_list("name", flat=True)),
        "permissions": list(user.user_permissions.values_list("codename", flat=True)),
        "tokens": list(user.tokens.order_by("pk").values("id", "created_at")),
    }


def _games(user: User) -> list[Json]:
    """One for each seat, with the user's moves if the race has no public record."""
    unrecorded = Race.objects.filter(
        ~Q(status=RaceStatus.FINISHED) | sealed_now(), seating__user=user
    )
    log = Move.objects.filter(game__race__in=unrecorded, seat__user=user).order_by("game", "seq")
    moves = defaultdict(list)
    for code, *move in log.values_list("game__race__code", "ms", "text"):
        moves[code].append(move)
    race_fields = ("code", "variant", "target", "rated", "starts_at", "finished_at")
    game_fields = ("status", "best", "best_ms", "restarts", "hinted")
    rows = user.seats.values(
        *("player", "name", "program", "seen_at", "records"),
        **{name: F(f"race__{name}") for name in race_fields},
        **{name: F(f"game__{name}") for name in game_fields},
    )
    return [
        {**row, "moves": moves[row["code"]]} if row["code"] in moves else {**row} for row in rows
    ]


def _accesses(user: User) -> list[Json]:
    """A hash would mean nothing to its reader, so this says which are kept."""
    return [
        {
            "race": access.race.code,
            "at": access.first_at,
            "as": "player" if access.seat_id else "spectator",
            "by_token": access.by_token,
            "hashes_kept_of": [name for name in ("address", "browser") if getattr(access, name)],
            "kept_until": access.first_at + KEPT_FOR,
        }
        for access in user.accesses.select_related("race").order_by("pk")
    ]


def _events(user: User) -> list[Json]:
    entrants = {entrant.event_id: entrant for entrant in user.entrants.all()}
    shared = set(user.shared_events.values_list("pk", flat=True))
    scores = Score.objects.filter(entrant__user=user, counts=True).order_by("round")
    of_round = {name: F(f"round__{name}") for name in ("evening", "number", "is_final")}
    rounds = scores.values(
        "place", "points", "best", "team", **of_round, race=F("seat__race__code")
    )
    return [
        {
            **basic_fields(event),
            "organised_by_you": event.owner_id == user.pk,
            "co_organised_by_you": event.pk in shared,
            "entry": entrant.entry if (entrant := entrants.get(event.pk)) else None,
            "your_team": (entrant and entrant.team) or None,
            "your_rounds": list(rounds.filter(round__event=event)),
        }
        for event in events_of(user)
    ]


def _reports(user: User) -> list[Json]:
    """Without the code of a try at a daily deal, which its table does not give either."""
    fields = ("kind", "reason", "created_at", "closed_at", "upheld")
    reports = user.reports_made.select_related("game__race").order_by("pk")
    return [
        {name: getattr(report, name) for name in fields}
        | {"race": game.race.code if (game := report.game) and not game.race.is_daily_try else None}
        for report in reports
    ]


def _roles(user: User) -> Json:
    """The races in which the user is something other than a player."""
    races = Race.objects.order_by("pk")
    roles: Json = {
        role: list(races.filter(**{role: user}).values("code", "created_at")) for role in RACE_ROLES
    }
    for model in RACE_LISTS:  # without the race's code, which someone kept out must not learn
        listed = races.filter(pk__in=model.objects.filter(user=user).values("race"))
        roles[model.__name__.lower()] = list(listed.values("created_at"))
    return {role: found for role, found in roles.items() if found}
