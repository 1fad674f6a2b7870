from django.urls import path

from games.pages import views

urlpatterns = [
    path("", views.rules, name="home"),
    path("rules/", views.rules, name="rules"),
    path("r/<str:code>/", views.rules, name="race"),
]
