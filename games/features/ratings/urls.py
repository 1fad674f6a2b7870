from django.urls import path

from . import views

urlpatterns = [
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("leaderboard/programs/", views.leaderboard, {"programs": True}, "programs_leaderboard"),
]
