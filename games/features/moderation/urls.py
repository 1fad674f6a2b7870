from django.urls import path

from . import views

urlpatterns = [
    path("api/v1/races/<str:code>/report/", views.Report.as_view()),
]
