from django.urls import path

from . import views

urlpatterns = [
    path("r/<str:code>/practice/", views.try_from_here, name="practice"),
    path("api/v1/races/<str:code>/review/", views.Reviews.as_view()),
    path("api/v1/races/<str:code>/practice/", views.Practice.as_view()),
    path("api/v1/races/<str:code>/practice/again/", views.StartOver.as_view()),
]
