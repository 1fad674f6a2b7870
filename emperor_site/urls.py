from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("games.pages.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", include("emperor_site.api.urls")),
]
