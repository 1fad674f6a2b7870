from django.urls import path

from games.races.serializers import PlayerSerializer, RemovalSerializer

from . import actions, api, views
from .api import action_route

urlpatterns = [
    path("events/", views.events, name="events"),
    path("events/new/", views.new_event, name="new_event"),
    path("e/<str:code>/", views.event, name="event"),
    path("e/<str:code>/change/", views.change, name="change_event"),
    path("e/<str:code>/tv/", views.tv, name="event_tv"),
    path("e/<str:code>/qr.svg", views.qr_code, name="event_qr_code"),
    path("api/v1/me/events/", api.OwnEvents.as_view()),
    path("api/v1/events/", api.Events.as_view()),
    path("api/v1/events/<str:code>/", api.EventDetail.as_view()),
    action_route("join", actions.join_event),
    action_route("leave", actions.leave_event),
    action_route("start", actions.start_next_round),
    action_route("cancel", actions.cancel_event),
    action_route("remove", actions.remove_entrant, RemovalSerializer),
    action_route("let-in", actions.let_in, PlayerSerializer),
    path("api/v1/events/<str:code>/evenings/<int:number>/", api.EveningTable.as_view()),
    path("api/v1/events/<str:code>/chat/", api.Chat.as_view()),
    path("api/v1/events/<str:code>/results.csv", api.Results.as_view(), name="event_results"),
    path("api/v1/events/<str:code>/calendar.ics", api.Calendar.as_view(), name="event_calendar"),
]
