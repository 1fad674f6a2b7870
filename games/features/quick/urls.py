from django.urls import path

from . import views

urlpatterns = [
    path("quick/", views.race_now, name="race_now"),
    path("quick/sample.json", views.sample, name="sample_race"),
    path("api/v1/quick/", views.Quick.as_view()),
]
