"""Which language a request is answered in, the switch, and the messages of the pages' scripts."""

import gzip
import hashlib
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.locale import LocaleMiddleware
from django.urls import path, reverse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog, set_language

from .common.http import is_api, plain_or_gzipped


class LanguageMiddleware(LocaleMiddleware):
    """A page follows the switch, and then the browser. The API follows only `Accept-Language`.

    `?lang=` goes before those where nobody can use the switch or set a header.
    """

    def process_request(self, request: HttpRequest) -> None:
        asking = HttpRequest()
        asking.META = request.META
        if not is_api(request):
            asking.COOKIES = dict(request.COOKIES)
        if _takes_lang(request.path) and (wanted := request.GET.get("lang", "").strip()):
            asking.COOKIES[settings.LANGUAGE_COOKIE_NAME] = wanted.lower().replace("_", "-")
        super().process_request(asking)
        request.LANGUAGE_CODE = asking.LANGUAGE_CODE


def _takes_lang(path: str) -> bool:
    return path.endswith(("/tv/", "/overlay/", ".ics", ".csv"))


@cache
def _script_of(language: str) -> bytes:
    """Made once, as a hall asks for it all at a time."""
    with translation.override(language):
        return JavaScriptCatalog(packages=["emperor_site"]).get(HttpRequest()).content


@cache
def _gzipped_script_of(language: str) -> bytes:
    return gzip.compress(_script_of(language))


@cache
def script_url(language: str) -> str:
    """It changes with the messages, so a browser may keep them."""
    version = hashlib.sha256(_script_of(language)).hexdigest()[:12]
    return reverse("script_messages", args=[language], query={"v": version})


@require_safe
@cache_control(max_age=365 * 24 * 3600)
def script_messages(request: HttpRequest, language: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    plain, gzipped = _script_of(language), _gzipped_script_of(language)
    return plain_or_gzipped(request, plain, gzipped, "text/javascript; charset=utf-8")


urlpatterns = [
    # It changes no data, and the switch is on error pages too, which have no token.
    path("language/", csrf_exempt(set_language), name="set_language"),
    path("messages/<slug:language>.js", script_messages, name="script_messages"),
]
