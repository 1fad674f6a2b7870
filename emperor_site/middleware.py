"""What a request passes before its view: address, rate limits, refusals, caching and CORS."""

import logging

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.http.request import split_domain_port
from django.template.loader import render_to_string
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _

from . import doctor
from .common import limits, metrics, outages
from .common.addresses import address_of
from .common.http import is_api, is_page
from .common.refusals import DATABASE_FAULTS, Busy, Refusal, Unavailable

logger = logging.getLogger(__name__)


class NoCacheByDefaultMiddleware(MiddlewareMixin):
    """Without the header a proxy may guess, as Cloudflare does for an address that ends in .csv."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response


class PublicReadsMiddleware(MiddlewareMixin):
    """Lets a page of any origin read what the API answers to someone who is not signed in."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_read = is_api(request) and request.method in ("GET", "HEAD")
        if is_read and not is_page(response):
            patch_vary_headers(response, ["Authorization", "Cookie"])
            if not has_credentials(request):
                response["Access-Control-Allow-Origin"] = "*"
        return response


class WrongProxyMiddleware(MiddlewareMixin):
    """Tells the visitor and the log when a request shows that a tunnel or proxy is set up wrong."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            request.get_host()
        except DisallowedHost:
            name, port = split_domain_port(request.headers.get("Host", ""))
            url = f"https://{name or 'its.name'}{port and ':'}{port}"
            logger.warning("Asked for under an unknown name. If it is yours, set EMPEROR_URL.")
            return HttpResponseBadRequest(render_to_string("unknown_name.html", {"url": url}))
        if request.path.startswith("/ws/") and "Sec-WebSocket-Key" in request.headers:
            logger.warning(doctor.SOCKETS_DROPPED)
            return HttpResponse(doctor.SOCKETS_DROPPED, "text/plain", status=426)
        return None


class RefusalMiddleware(MiddlewareMixin):
    """Limits each address's requests, and answers a refusal that no view has answered."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            if outages.database_is_down():
                raise Unavailable
            if getattr(request, "scope", {}).get("busy"):
                raise Busy(_("The server has a lot to do just now."), retry_after=2)
            limits.REQUESTS.spend(address_of(request))
        except Refusal as refusal:
            return refusal_response(request, refusal)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        metrics.RESPONSES.labels(response.status_code).inc()
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, DATABASE_FAULTS):
            error = Unavailable.because(error)
        return refusal_response(request, error) if isinstance(error, Refusal) else None


def has_credentials(request: HttpRequest) -> bool:
    """Valid or not."""
    return "Authorization" in request.headers or settings.SESSION_COOKIE_NAME in request.COOKIES


def refusal_response(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if is_api(request):
        return refusal.as_response()
    # Without the request, because asking who is signed in would need the database.
    if isinstance(refusal, Busy):
        form = list(request.POST.lists()) if request.method == "POST" else None
        page = render_to_string("busy.html", {"refusal": refusal, "form": form})
    else:
        page = render_to_string("refused.html", {"message": refusal.message})
    headers = refusal.headers | {"Cache-Control": "no-store"}  # a form may hold a password
    return HttpResponse(page, status=refusal.status, headers=headers)
