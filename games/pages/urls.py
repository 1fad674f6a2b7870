from django.urls import path

from . import views

urlpatterns = [
    path("", views.home, name="home"),
    path("new/", views.new_race, name="new_race"),
    path("solo/", views.solo, name="solo"),
    path("rules/", views.rules, name="rules"),
    path("r/<str:code>/", views.race, name="race"),
    path("favicon.ico", views.favicon),
]
