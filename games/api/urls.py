from django.urls import include, path

from . import views

of_a_race = [
    path("", views.RaceDetail.as_view()),
    path("join/", views.Join.as_view()),
    path("leave/", views.Leave.as_view()),
    path("ready/", views.Ready.as_view()),
    path("start/", views.Start.as_view()),
    path("resign/", views.Resign.as_view()),
    path("game/", views.OwnGame.as_view()),
    path("moves/", views.Moves.as_view()),
    path("record/", views.Record.as_view()),
]

urlpatterns = [
    path("races/", views.Races.as_view()),
    path("races/<str:code>/", include(of_a_race)),
]
