from csp.constants import UNSAFE_INLINE
from csp.decorators import csp_update
from django.conf import settings
from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import JSONRenderer

from .common.api import CostlyReads, no_such_route

schema = SpectacularJSONAPIView.as_view(
    renderer_classes=[JSONRenderer], throttle_classes=[CostlyReads]
)
docs = SpectacularSwaggerSplitView.as_view(
    template_name="api.html", content_negotiation_class=DefaultContentNegotiation
)

api: list[URLPattern | URLResolver] = [
    path("", include("accounts.api")),
    path("schema/", schema, name="schema"),
    # Swagger UI styles its page from within it.
    path("docs/", csp_update({"style-src": [UNSAFE_INLINE]})(docs), name="api-docs"),
    re_path("", no_such_route),
]
urlpatterns = [
    path("", include("games.races.urls")),
    path("", include("games.live.urls")),
    path("", include("games.features.daily.urls")),
    path("", include("games.features.events.urls")),
    path("", include("games.features.invitations.urls")),
    path("", include("games.features.ladder.urls")),
    path("", include("games.features.learning.urls")),
    path("", include("games.features.maintenance.urls")),
    path("", include("games.features.moderation.urls")),
    path("", include("games.features.players.urls")),
    path("", include("games.features.quick.urls")),
    path("", include("games.features.ratings.urls")),
    path("", include("games.features.reviews.urls")),
    path("", include("games.features.sharing.urls")),
    path("", include("games.features.user_data.urls")),
    path("", include("emperor_site.flat_pages.urls")),
    path("", include("emperor_site.home_screen")),
    path("", include("emperor_site.languages")),
    path("docs/", include("emperor_site.docs")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", include(api)),
]
if settings.DEBUG:
    urlpatterns.append(path("__reload__/", include("django_browser_reload.urls")))
handler404 = "emperor_site.pasted_links.not_found"
