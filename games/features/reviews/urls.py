from django.urls import path

from . import practice_views, views

urlpatterns = [
    path("r/<str:code>/practice/", practice_views.try_from_here, name="practice"),
    path("api/v1/races/<str:code>/review/", views.Reviews.as_view()),
    path("api/v1/races/<str:code>/practice/", practice_views.Practice.as_view()),
    path("api/v1/races/<str:code>/practice/again/", practice_views.StartOver.as_view()),
]
