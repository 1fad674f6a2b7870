from django.urls import path

from games.races.serializers import PlayerSerializer

from . import actions, api, floods, organising, rescheduling, screen_link, views
from .api import action_route
from .schedule_page import schedule_page
from .serializers import (
    AdmissionSerializer,
    EntrantRemovalSerializer,
    EntrySerializer,
    EveningDateSerializer,
    EveningMoveSerializer,
    HoldSerializer,
    MessageSerializer,
    RoundSerializer,
    TeamChangeSerializer,
)

urlpatterns = [
    path("join/", views.join_by_code, name="join_by_code"),
    path("events/", views.events, name="events"),
    path("events/new/", views.new_event, name="new_event"),
    path("e/<str:code>/", views.event, name="event"),
    path("e/<str:code>/change/", views.change, name="change_event"),
    path("e/<str:code>/schedule/", schedule_page, name="event_schedule"),
    path("e/<str:code>/desk/", views.desk, name="event_desk"),
    path("e/<str:code>/tv/", views.tv, name="event_tv"),
    path("e/<str:code>/join-link/", screen_link.choose_link, name="event_join_link"),
    path("e/<str:code>/join-link.json", screen_link.shown_link),
    path("e/<str:code>/qr.svg", views.qr_code, name="event_qr_code"),
    path("api/v1/me/events/", api.OwnEvents.as_view()),
    path("api/v1/events/", api.Events.as_view()),
    path("api/v1/events/<str:code>/", api.EventDetail.as_view()),
    action_route("join", actions.join_event, EntrySerializer),
    action_route("leave", actions.leave_event),
    action_route("start", organising.start_next_round, RoundSerializer),
    action_route("hold", organising.hold_next_round, HoldSerializer),
    action_route("end-round", organising.end_round, RoundSerializer),
    action_route("cancel", organising.cancel_event),
    action_route("step-down", organising.step_down),
    action_route("remove", organising.remove_entrant, EntrantRemovalSerializer),
    action_route("keep-out-since", floods.keep_out_since, PlayerSerializer),
    action_route("let-in", organising.let_in, AdmissionSerializer),
    action_route("let-all-in", organising.let_all_in),
    action_route("team", organising.move_to_team, TeamChangeSerializer),
    action_route("message", organising.tell_everyone, MessageSerializer),
    action_route("move-evening", rescheduling.move_evening, EveningMoveSerializer),
    action_route("skip-evening", rescheduling.skip_evening, EveningDateSerializer),
    action_route("put-evening-back", rescheduling.put_evening_back, EveningDateSerializer),
    path("api/v1/events/<str:code>/field/", api.Field.as_view()),
    path("api/v1/events/<str:code>/evenings/<int:number>/", api.EveningTable.as_view()),
    path("api/v1/events/<str:code>/rounds/<str:race>/", api.RoundResults.as_view()),
    path("api/v1/events/<str:code>/chat/", api.Chat.as_view()),
    path("api/v1/events/<str:code>/results.csv", api.Results.as_view(), name="event_results"),
    path("api/v1/events/<str:code>/calendar.ics", api.Calendar.as_view(), name="event_calendar"),
]
