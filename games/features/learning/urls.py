from django.urls import path

from . import api, views

urlpatterns = [
    path("learn/", views.lesson, name="lesson"),
    path("learn/<str:variant>/", views.lesson, name="lesson"),
    path("api/v1/races/<str:code>/hint/", api.Hint.as_view()),
]
