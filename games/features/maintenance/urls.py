from django.urls import path

from . import api

urlpatterns = [path("api/v1/maintenance/", api.MaintenanceView.as_view())]
