from django.urls import path

from . import api, views

urlpatterns = [
    path("daily/", views.daily, name="daily"),
    path("daily/calendar/", views.calendar, name="daily_calendar"),
    path("daily/practice/", views.practise, name="daily_practice"),
    path("api/v1/daily/", api.DailyTry.as_view()),
    path("api/v1/daily/table/", api.DailyTable.as_view()),
    path("api/v1/daily/practice/", api.DailyPractice.as_view()),
]
