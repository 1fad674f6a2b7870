from django.urls import path

from .pages import NAMES
from .views import show

urlpatterns = [path(url[1:], show, {"url": url}, name=url.strip("/")) for url in NAMES]
