from django.urls import path

from games.races.api import action_route
from games.races.serializers import PlayerSerializer

from . import views
from .actions import challenge, invite

urlpatterns = [
    path("inbox/", views.inbox, name="inbox"),
    path("inbox/<int:notice_id>/decline/", views.decline_challenge, name="decline_challenge"),
    action_route("invite", invite, PlayerSerializer),
    action_route("challenge", challenge, PlayerSerializer),
    path("api/v1/me/inbox/", views.Inbox.as_view()),
    path("api/v1/me/inbox/seen/", views.Seen.as_view()),
    path("api/v1/me/blocks/", views.Blocks.as_view()),
    path("api/v1/me/rivals/", views.Rivals.as_view()),
]
