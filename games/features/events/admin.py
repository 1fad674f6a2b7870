"""Finding, inspecting and cancelling events."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from games.admin import display, search
from games.admin.display import column, time_column
from games.admin.lists import ReadOnlyAdmin
from games.admin.moderating import ModeratorAction
from games.models import Entrant, Entry, Event, Race

from .organising import cancel_event
from .queries import EventReading

LATEST_ROUNDS = 100


def _conflict(event: Event, moderator: User) -> StrOrPromise:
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


@admin.register(Event)
class EventAdmin(ReadOnlyAdmin):
    moderator_actions = [CANCEL]
    list_display = ["name", "code", "status", "start", "repeat", "organiser", "evening"]
    list_filter = ["status", "repeat"]
    list_select_related = ["owner"]
    search_help_text = _(
        "Any mix of name, code or link, organiser, entrant, a round's code, and day of its start."
    )
    fieldsets = [
        (None, {"fields": ["status", "organiser", "created_at"]}),
        (_("Settings"), {"fields": Event.SETTINGS}),
        (_("Where it stands"), {"fields": ["evening", "round", "due_at", "waits_until", "lapses"]}),
    ]

    start = time_column(_("Starts"), "starts_at")
    organiser = column(Event, _("Organiser"), lambda row: row.owner and display.link(row.owner))

    def view_on_site(self, event: Event) -> str:
        return event.get_absolute_url()

    def matching(self, term: str, request: HttpRequest) -> Q:
        if days := search.Days.parse(term):
            return days.contain("starts_at")
        owners = User.objects.filter(search.account(term))
        found = search.containing(term, "name") | Q(owner__in=owners)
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
        season = {one["player"]: one for one in reading.fields()["season"]}
        people = [
            {"link": display.player_links([one]), "entry": one.get_entry_display()}
            | season.get(one.player, {})
            for one in reading.people.values()
        ]
        rounds = row.played.prefetch_related("races").order_by("-id")[:LATEST_ROUNDS]
        return {"people": people, "rounds": rounds}
