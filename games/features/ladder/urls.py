from django.urls import path

from . import api

urlpatterns = [path("api/v1/leaderboard/", api.Leaderboard.as_view())]
