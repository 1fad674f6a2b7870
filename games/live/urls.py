from django.urls import path

from . import api

urlpatterns = [
    path("api/v1/races/<str:code>/moves/", api.Moves.as_view()),
    path("api/v1/races/<str:code>/resign/", api.Resign.as_view()),
]
