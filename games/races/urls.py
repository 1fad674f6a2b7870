from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import path

from . import api, front_page, race_page, serializers
from .api import action_route
from .chat import set_muted
from .lobby import add_bot, join_race, leave_race, let_in, remove_player, set_ready, start_race
from .moves import play_on
from .rematches import rematch, set_queued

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
    path("r/<str:code>/overlay/", race_page.overlay, name="overlay"),
    path("r/<str:code>/tv/", race_page.tv, name="tv"),
    path("r/<str:code>/qr.svg", race_page.qr_code, name="qr_code"),
    path("bot/", front_page.race_a_bot, name="race_a_bot"),
    path("r/<str:code>/ghosts/", front_page.race_ghosts, name="ghosts"),
    path("api/v1/races/<str:code>/", api.RaceDetail.as_view()),
    action_route("join", join_race, "Take a seat, or with `approval` ask for one. Safe to repeat."),
    action_route(
        "leave", leave_race, "Give up your seat in the lobby. The last one out cancels the race."
    ),
    action_route(
        "remove",
        remove_player,
        "Free another player's seat in the lobby, and perhaps keep them out. For the host.",
        serializers.RemovalSerializer,
    ),
    action_route(
        "let-in",
        let_in,
        "Approve an applicant, or stop keeping someone out. For the host.",
        serializers.PlayerSerializer,
    ),
    action_route(
        "ready",
        set_ready,
        "Say whether you are ready. The race starts when two or more are seated, and all are.",
        serializers.ReadySerializer,
    ),
    action_route("start", start_race, "Start the countdown, whoever is ready. For the host."),
    path("api/v1/races/<str:code>/game/", api.OwnGame.as_view()),
    path("api/v1/races/<str:code>/record/", api.RaceRecord.as_view()),
    path("api/v1/races/<str:code>/replay/", api.Replay.as_view()),
    path("api/v1/races/", api.Races.as_view()),
    path("api/v1/races/<str:code>/chat/", api.Chat.as_view()),
    action_route(
        "mute",
        set_muted,
        "Silence someone and hide what they have said, or take that back. For the host.",
        serializers.MutedSerializer,
    ),
    action_route(
        "rematch",
        rematch,
        "The next race, with you seated unless it has started. Everyone gets the same one.",
    ),
    action_route(
        "queue",
        set_queued,
        "Say whether you want a seat in the rematch. After a game of your own, you are also ready.",
        serializers.QueuedSerializer,
    ),
    path("api/v1/races/<str:code>/series/", api.Series.as_view()),
    action_route("bots", add_bot, "Seat a bot. For the host.", serializers.LevelSerializer),
    action_route("play-on", play_on, "Put off `stops_at`, as a move would."),
]
