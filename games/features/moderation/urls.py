from django.urls import path

from . import views

_MESSAGE = "<str:code>/chat/<int:message_id>/report/"
_RACE, _EVENT = {"see": views.race_as_seen}, {"see": views.event_as_seen}

urlpatterns = [
    path("api/v1/races/<str:code>/report/", views.GameReport.as_view()),
    path("api/v1/daily/report/", views.DailyReport.as_view()),
    path(f"api/v1/races/{_MESSAGE}", views.MessageReport.as_view(), _RACE),
    path(f"api/v1/events/{_MESSAGE}", views.MessageReport.as_view(), _EVENT),
    path("api/v1/races/<str:code>/report-name/", views.NameReport.as_view(), _RACE),
    path("api/v1/events/<str:code>/report-name/", views.NameReport.as_view(), _EVENT),
    path("api/v1/events/<str:code>/report/", views.EventReport.as_view()),
    path("api/v1/players/<str:player>/report-name/", views.ProfileReport.as_view()),
]
