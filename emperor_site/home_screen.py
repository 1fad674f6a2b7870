"""What a phone needs to keep the site on its home screen, and to say so when it is offline."""

from csp.constants import NONCE
from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import path
from django.views.decorators.cache import cache_control

_GREEN = "#10362a"


@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"site/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {"name": "Emperor", "start_url": "/", "display": "standalone", "icons": icons}
    colours = {"theme_color": _GREEN, "background_color": _GREEN}
    return JsonResponse(app | colours, content_type="application/manifest+json")


@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """It serves only pages below its own address, which rules out a static file."""
    return HttpResponse(render_to_string("home_screen/worker.js"), content_type="text/javascript")


@csp_update({"style-src": [NONCE], "script-src": [NONCE]})
def offline(request: HttpRequest) -> HttpResponse:
    """The worker keeps this one page, so it has its styles and its script within it."""
    context = {"nonce": getattr(request, "csp_nonce", "")}
    return HttpResponse(render_to_string("home_screen/offline.html", context))


urlpatterns = [
    path("manifest.webmanifest", manifest, name="manifest"),
    path("worker.js", service_worker),
    path("offline/", offline),
]
