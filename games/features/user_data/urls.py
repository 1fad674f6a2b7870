from django.urls import path

from . import views

urlpatterns = [
    path("accounts/games.zip", views.download_games, name="account_games"),
    path("accounts/name/", views.change_name, name="change_name"),
    path("accounts/program/", views.become_program, name="account_program"),
    path("api/v1/me/name/", views.Name.as_view()),
    path("api/v1/me/emblem/", views.OwnEmblem.as_view()),
]
