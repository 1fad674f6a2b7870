from django.urls import path

from . import history, views

urlpatterns = [
    path("players/<str:player>/", views.player, name="player"),
    path("players/<str:player>/weeks/", views.weeks, name="player_weeks"),
    path("api/v1/players/<str:player>/", views.Profile.as_view()),
    path("api/v1/players/<str:player>/games/", history.History.as_view()),
    path("api/v1/me/races/", views.OwnRaces.as_view()),
]
