from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import path

from . import api, front_page, race_page, serializers
from .api import action_route
from .chat import set_muted
from .lobby import add_bot, join_race, leave_race, let_in, remove_player, set_ready, start_race
from .moves import play_on
from .rematches import rematch, set_queued
from .solo import new_deal

urlpatterns = [
    path("", front_page.home, name="home"),
    path("new/", front_page.new_race, name="new_race"),
    path("new/fields/", race_page.settings_fields),
    path("solo/", front_page.solo, name="solo"),
    path("unfinished/", front_page.unfinished, name="unfinished"),
    path("rules/", front_page.rules, name="rules"),
    # Browsers ask here on pages that name no icon, such as the admin's.
    path("favicon.ico", lambda request: redirect(static("site/crown.svg"))),
    path("r/<str:code>/", race_page.race, name="race"),
    path("r/<str:code>/overlay/", race_page.screen, {"name": "overlay"}, name="overlay"),
    path("r/<str:code>/tv/", race_page.screen, {"name": "tv"}, name="tv"),
    path("r/<str:code>/qr.svg", race_page.qr_code, name="qr_code"),
    path("bot/", front_page.race_a_bot, name="race_a_bot"),
    path("r/<str:code>/ghosts/", front_page.race_ghosts, name="ghosts"),
    path("api/v1/races/", api.Races.as_view()),
    path("api/v1/races/<str:code>/", api.RaceDetail.as_view()),
    path("api/v1/races/<str:code>/game/", api.OwnGame.as_view()),
    path("api/v1/races/<str:code>/chat/", api.Chat.as_view()),
    path("api/v1/races/<str:code>/record/", api.RaceRecord.as_view()),
    path("api/v1/races/<str:code>/replay/", api.Replay.as_view()),
    path("api/v1/races/<str:code>/series/", api.Series.as_view()),
    action_route("join", join_race),
    action_route("leave", leave_race),
    action_route("remove", remove_player, serializers.RemovalSerializer),
    action_route("let-in", let_in, serializers.PlayerSerializer),
    action_route("bots", add_bot, serializers.LevelSerializer),
    action_route("ready", set_ready, serializers.ReadySerializer),
    action_route("start", start_race),
    action_route("mute", set_muted, serializers.MutedSerializer),
    action_route("play-on", play_on),
    action_route("rematch", rematch),
    action_route("new-deal", new_deal),
    action_route("queue", set_queued, serializers.QueuedSerializer),
]
