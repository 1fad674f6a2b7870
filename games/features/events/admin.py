"""Finding, inspecting and cancelling events."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from accounts.models import User
from games.admin import display, search
from games.admin.display import column
from games.admin.lists import ReadOnlyAdmin
from games.admin.moderating import ModeratorAction
from games.models import Entrant, Entry, Event, Race

from .actions import cancel_event
from .queries import EventReading

LATEST_ROUNDS = 100


def _stake_in(event: Event, moderator: User) -> str:
    is_in = event.people.filter(user=moderator, entry=Entry.ENTERED).exists()
    return "You are in that event." if is_in else ""


CANCEL = ModeratorAction(
    "cancel",
    "Cancel the event",
    effect="No more rounds start. One that is on is played out, unless you cancel its race too. "
    "Its tables stay. This cannot be undone.",
    done="Cancelled the event.",
    perform=lambda event: cancel_event(event.code, user=None),
    objection=lambda event: "That event is over." if event.is_over else "",
    stake=_stake_in,
)


@admin.register(Event)
class EventAdmin(ReadOnlyAdmin):
    moderator_actions = [CANCEL]
    change_form_template = "admin/games/event/change_form.html"
    list_display = ["name", "code", "status", "start", "repeat", "organiser", "evening"]
    list_filter = ["status", "repeat"]
    list_select_related = ["owner"]
    search_help_text = (
        "Any mix of name, code or link, organiser, entrant, a round's code, and day of its start."
    )
    view_on_site = False  # `page` leads there without a redirect
    fieldsets = [
        (None, {"fields": ["status", "organiser", "page", "created_at"]}),
        ("Settings", {"fields": Event.SETTINGS}),
        ("Where it stands", {"fields": ["evening", "round", "due_at", "waits_until", "lapses"]}),
    ]

    start = column(
        Event, "Starts", lambda event: display.day_and_time(event.starts_at), "starts_at"
    )
    organiser = column(
        Event, "Organiser", lambda one: display.link(one.owner) if one.owner else "-"
    )
    page = column(
        Event, "Page", lambda event: format_html('<a href="{0}">{0}</a>', event.get_absolute_url())
    )

    def matching(self, term: str, request: HttpRequest) -> Q:
        if days := search.Days.parse(term):
            return days.holding("starts_at")
        found = search.containing(term, "name") | Q(
            owner__in=User.objects.filter(search.account(term))
        )
        if code := Race.code_in(term):
            found |= Q(code=code) | Q(
                code__in=Race.objects.filter(code=code).values("round__event")
            )
        return found | Q(pk__in=Entrant.objects.filter(search.person(term)).values("event"))

    def relatives(self, row: Event) -> list[QuerySet[Any]]:
        return [Race.objects.filter(round__event=row)]

    def describe(self, row: Event) -> str:
        return f"{row.name} ({row.code})"

    def add_to_page(self, context: dict[str, Any], row: Event, request: HttpRequest) -> None:
        reading = EventReading(row)
        season = {one["player"]: one for one in reading.fields()["season"]}
        context["people"] = [
            {"link": display.player_links([one]), "entry": one.get_entry_display()}
            | season.get(one.player, {})
            for one in reading.people.values()
        ]
        context["rounds"] = row.played.select_related("race").order_by("-id")[:LATEST_ROUNDS]
