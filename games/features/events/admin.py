"""Finding, inspecting and cancelling events."""

from collections.abc import Iterable
from math import inf
from typing import Any

from django.contrib import admin
from django.db.models import Model, Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from emperor_site.common.json_data import Json
from games.admin import display, search
from games.admin.display import column, time_column
from games.admin.lists import ReadOnlyAdmin
from games.admin.moderating import ModeratorAction
from games.models import Entrant, Entry, Event, Race, Remark

from .admission import organisers_of
from .organising import cancel_event
from .queries import EventReading

LATEST_ROUNDS = 100
_SHOWN_AS = {"teams": "team_names"}


def _conflict(event: Event, moderator: User) -> StrOrPromise:
    if moderator.pk in organisers_of(event):
        return _("You organise that event.")
    is_in = event.people.filter(user=moderator, entry=Entry.ENTERED).exists()
    return _("You are in that event.") if is_in else ""


CANCEL = ModeratorAction(
    "cancel",
    _("Cancel the event"),
    effect=_(
        "No more rounds start. One that is on is played out, unless you cancel its race too. "
        "Its tables stay. This cannot be undone."
    ),
    done=_("Cancelled the event."),
    perform=lambda event: cancel_event(event.code, user=None),
    why_not=lambda event: _("That event is over.") if event.is_over else "",
    conflict=_conflict,
)


def _links(rows: Iterable[Model]) -> str | None:
    return format_html_join(", ", "{}", ([display.link(row)] for row in rows)) or None


def _with_a_team_like(term: str) -> list[int]:
    """Not in SQL, as SQLite holds a name in JSON with its letters escaped."""
    rows = Event.objects.exclude(teams=[]).values_list("pk", "teams")
    return [pk for pk, teams in rows if any(term.casefold() in team.casefold() for team in teams)]


def _pinned(message: Remark) -> str:
    return display.link(message, message.text)


@admin.register(Event)
class EventAdmin(ReadOnlyAdmin):
    moderator_actions = [CANCEL]
    list_display = ["name", "code", "status", "start", "repeat", "owner_link", "evening"]
    list_filter = ["status", "repeat"]
    list_select_related = ["owner"]
    search_help_text = _(
        "Any mix of name, code, short code or link, organiser, entrant, team, a race's code, "
        "and day of its start."
    )
    fieldsets = [
        (None, {"fields": ["status", "short_code", "owner_link", "co_organisers", "created_at"]}),
        (_("Settings"), {"fields": [_SHOWN_AS.get(name, name) for name in Event.SETTINGS]}),
        (
            _("Where it stands"),
            {"fields": ["evening", "round", "held", "message", "due_at", "waits_until", "lapses"]},
        ),
    ]

    start = time_column(_("Starts"), "starts_at")
    owner_link = column(Event, _("Owner"), lambda row: row.owner and display.link(row.owner))
    co_organisers = column(Event, _("Co-organisers"), lambda row: _links(row.organisers.all()))
    team_names = column(Event, _("Teams"), lambda row: ", ".join(row.teams) or None)
    message = column(Event, _("Said to everyone"), lambda row: row.pinned and _pinned(row.pinned))

    def view_on_site(self, event: Event) -> str:
        return event.get_absolute_url()

    def matching(self, term: str, request: HttpRequest) -> Q:
        if days := search.Days.parse(term):
            return days.contain("starts_at")
        accounts = User.objects.filter(search.account(term))
        found = search.containing(term, "name") | Q(owner__in=accounts)
        found |= Q(pk__in=accounts.values("shared_events")) | Q(pk__in=_with_a_team_like(term))
        if term.isascii() and term.isprintable():
            found |= Q(short_code=term.lower().replace(" ", "").replace("-", ""))
        if code := Race.code_in(term):
            of_that_round = Race.objects.filter(code=code).values("round__event")
            found |= Q(code=code) | Q(code__in=of_that_round)
        return found | Q(pk__in=Entrant.objects.filter(search.person(term)).values("event"))

    def related_rows(self, row: Event) -> list[QuerySet[Any]]:
        return [Race.objects.filter(round__event=row)]

    def describe(self, row: Event) -> str:
        return f"{row.name} ({row.code})"

    def page_context(self, request: HttpRequest, row: Event) -> dict[str, Any]:
        reading = EventReading(row)
        fields = reading.fields()
        season, evening = (
            {one["player"]: one for one in fields[table]} for table in ("season", "standings")
        )
        people: list[Json] = [
            {
                "link": display.player_links([one]),
                "entry": one.get_entry_display(),
                "team": one.team,
                "season": season.get(one.player),
                "evening": evening.get(one.player),
            }
            for one in reading.people.values()
        ]
        people.sort(key=lambda one: one["evening"]["place"] if one["evening"] else inf)
        races = Prefetch("races", Race.objects.only("round", "code", "status").order_by("id"))
        rounds = row.played.prefetch_related(races).order_by("-id")[:LATEST_ROUNDS]
        return {
            "people": people,
            "teams": fields["team_standings"],
            "rounds": [(played, display.round_name(played)) for played in rounds],
            "changes": row.changes.all(),
        }
