"""What a phone needs to keep the site on its home screen, and to say so when it is offline."""

from csp.constants import NONCE
from csp.decorators import csp_update
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import path
from django.views.decorators.cache import cache_control
from django.views.generic import TemplateView

_GREEN = "#0a3125"


# Longer than an evening: a browser may read it again whenever a live page changes its address.
@cache_control(max_age=24 * 3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"site/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {"name": settings.SITE_NAME, "start_url": "/", "display": "standalone", "icons": icons}
    colours = {"theme_color": _GREEN, "background_color": _GREEN}
    return JsonResponse(app | colours, content_type="application/manifest+json")


# A service worker serves only pages below its own address, which rules out a static file.
worker = TemplateView.as_view(template_name="home_screen/worker.js", content_type="text/javascript")
# The worker caches this one page, so its styles and its script are inline.
offline = TemplateView.as_view(template_name="home_screen/offline.html")

urlpatterns = [
    path("manifest.webmanifest", manifest, name="manifest"),
    path("worker.js", cache_control(no_cache=True)(worker), name="service_worker"),
    path(
        "offline/",
        csp_update({"style-src": [NONCE], "script-src": [NONCE]})(offline),
        name="offline",
    ),
]
