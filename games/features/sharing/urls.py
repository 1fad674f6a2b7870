from django.urls import path

from . import views

urlpatterns = [
    path("r/<str:code>/result.png", views.picture, name="picture"),
]
