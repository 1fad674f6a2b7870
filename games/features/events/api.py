from collections.abc import Callable
from inspect import getdoc
from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.urls import URLPattern, path
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from emperor_site.common.addresses import site_of
from emperor_site.common.api import CostlyReads, validated, validated_query
from emperor_site.common.downloads import download
from emperor_site.common.json_data import Json
from emperor_site.common.paging import PageSerializer, numbered_page
from emperor_site.common.refusals import NotFound
from games.models import Event
from games.races.api import RaceView, SignedInView, described
from games.races.pending import wait_for_pending_moves
from games.races.serializers import TextSerializer

from . import chat
from .calendar import calendar_of
from .field import field_of
from .lifecycle import current_event, opened_event
from .queries import EventReading, events_of, summary_fields
from .round_results import round_results
from .serializers import (
    EveningTableSerializer,
    EventChangesSerializer,
    EventChatSerializer,
    EventListSerializer,
    EventSerializer,
    EventSettingsSerializer,
    FieldSerializer,
    ListsSerializer,
    RoundResultsSerializer,
)
from .settings import change_event, create_event
from .short_lists import short_lists
from .spreadsheet import results_of


class EventView(RaceView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.lists = validated_query(ListsSerializer, request)["lists"]

    def url_of(self, event: Event) -> str:
        return site_of(self.request) + event.get_absolute_url()

    def show_event(self, event: Event, status: int = 200) -> Response:
        fields = EventReading(event).fields()
        if self.lists == "short":
            user = self.request.user
            fields |= short_lists(fields)(user.player if user.is_authenticated else None)
        return Response({**fields, "url": self.url_of(event)}, status)


class Events(EventView):
    @described(EventSerializer, EventSettingsSerializer, status=201)
    def post(self, request: Request) -> Response:
        """Make an event. For members. You own it, and are not entered."""
        event = create_event(self.user, **validated(EventSettingsSerializer, request.data))
        return self.show_event(event, 201)


class OwnEvents(EventView, SignedInView):
    @described(EventListSerializer, parameters=[PageSerializer])
    def get(self, request: Request) -> Response:
        """The events that you organise, are in, or have played in: the running, then by time."""

        def show(events: list[Event]) -> list[Json]:
            return [summary_fields(event) | {"url": self.url_of(event)} for event in events]

        page = validated_query(PageSerializer, request)["page"]
        events = events_of(self.user).select_related("owner").prefetch_related("organisers")
        return numbered_page(events, request, page, show)


class EventDetail(EventView):
    @described(EventSerializer, parameters=[ListsSerializer])
    def get(self, request: Request, code: str) -> Response:
        """An event, for whoever has its code. An entrant who asks counts as there."""
        return self.show_event(opened_event(code, request.user.pk))

    @described(EventSerializer, EventChangesSerializer)
    def patch(self, request: Request, code: str) -> Response:
        """Change what has not begun. For organisers."""
        settings = validated(EventChangesSerializer, request.data)
        return self.show_event(change_event(current_event(code).code, self.user, **settings))


class EveningTable(EventView):
    @described(EveningTableSerializer)
    def get(self, request: Request, code: str, number: int) -> Response:
        """The table of one evening. The first is 1."""
        return Response(EventReading(current_event(code)).evening(number))


class Field(EventView):
    @described(FieldSerializer)
    def get(self, request: Request, code: str) -> Response:
        """Everyone's place in the running or latest round, if that has heats."""
        if field := field_of(EventReading(current_event(code))):
            return Response(field)
        raise NotFound(_("This event's latest round has no heats."))


class RoundResults(EventView):
    @described(RoundResultsSerializer)
    def get(self, request: Request, code: str, race: str) -> Response:
        """Everyone's place and points in the finished round that one of its races belongs to."""
        event = current_event(code)
        return Response({"standings": round_results(event, race, EventReading(event).name)})


class Chat(EventView):
    @described(EventChatSerializer)
    def get(self, request: Request, code: str) -> Response:
        """What has been said lately, in the event and its rounds, as far as you may read it."""
        own_fields = EventReading(current_event(code)).own_fields()
        return Response({"chat": own_fields(request.user.pk)["chat"]})

    @described(EventChatSerializer, TextSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Say something."""
        chat.say(code, self.user, **validated(TextSerializer, request.data))
        return self.get(request, code)


class Results(EventView):
    throttle_classes = [CostlyReads]

    @described(OpenApiTypes.STR, status=(200, "text/csv"))
    def get(self, request: Request, code: str) -> HttpResponseBase:
        """A row for each player and round of every evening."""
        event = current_event(code)
        return download(results_of(event), _file_name(event, "csv"), "text/csv; charset=utf-8")


class Calendar(EventView):
    throttle_classes = [CostlyReads]

    @described(OpenApiTypes.STR, status=(200, "text/calendar"))
    def get(self, request: Request, code: str) -> HttpResponse:
        """The event for a calendar, with its repeats."""
        event = current_event(code)
        disposition = content_disposition_header(True, _file_name(event, "ics"))
        return HttpResponse(
            calendar_of(event, self.url_of(event)),
            content_type="text/calendar; charset=utf-8",
            headers={"Content-Disposition": disposition},
        )


def _file_name(event: Event, extension: str) -> str:
    return f"{slugify(event.name, allow_unicode=True) or event.code}.{extension}"


def action_route(
    name: str, action: Callable[..., Event], body: type[Serializer[Any]] | None = None
) -> URLPattern:
    """As for a race: the action's docstring describes the route in the API's schema."""

    class Action(EventView):
        @described(EventSerializer, body, description=getdoc(action), parameters=[ListsSerializer])
        def post(self, request: Request, code: str) -> Response:
            fields = validated(body, request.data) if body else {}
            event = current_event(code)
            wait_for_pending_moves()
            return self.show_event(action(event.code, self.user, **fields))

    return path(f"api/v1/events/<str:code>/{name}/", Action.as_view())
