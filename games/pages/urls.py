from django.urls import path

from . import daily, players, races, views

urlpatterns = [
    path("", views.home, name="home"),
    path("new/", views.new_race, name="new_race"),
    path("solo/", views.solo, name="solo"),
    path("bot/", views.race_a_bot, name="race_a_bot"),
    path("unfinished/", views.unfinished, name="unfinished"),
    path("rules/", views.rules, name="rules"),
    path("r/<str:code>/", races.race, name="race"),
    path("r/<str:code>/ghosts/", races.ghosts, name="ghosts"),
    path("r/<str:code>/overlay/", races.overlay, name="overlay"),
    path("r/<str:code>/qr.svg", races.qr_code, name="qr_code"),
    path("daily/", daily.daily, name="daily"),
    path("leaderboard/", players.leaderboard, name="leaderboard"),
    path("players/<str:player>/", players.player, name="player"),
    path("favicon.ico", views.favicon),
]
