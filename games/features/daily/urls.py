from django.urls import path

from . import views

urlpatterns = [
    path("daily/", views.daily, name="daily"),
    path("api/v1/daily/", views.DailyTry.as_view()),
]
