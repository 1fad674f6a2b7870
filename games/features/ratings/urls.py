from django.urls import path

from . import api, views

urlpatterns = [
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("leaderboard/programs/", views.leaderboard, {"programs": True}, "programs_leaderboard"),
    path("api/v1/leaderboard/", api.Leaderboard.as_view()),
]
