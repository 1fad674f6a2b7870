"""A private site: only its members get past the sign-in page.

One middleware stands before every view, so a new route is private unless it is listed here.
Django's LoginRequiredMiddleware would let in guests, and lets every API view pass.
Sockets have their gate in `games.live.gate`.
"""

from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext_lazy as _

from emperor_site.common.http import is_api, is_page
from emperor_site.common.refusals import BadCredentials, NotSignedIn, Refusal

from . import joining
from .authentication import BAD_TOKEN, is_loaded_by_another_origin, user_by_token

# The names of the routes that strangers may use. None shows anything of a member or a game.
OPEN_ROUTES = frozenset(
    {
        *("login", "logout", "api_sign_in", "password_reset", "password_reset_confirm"),
        *("join_by_link", "privacy"),
        *("manifest", "service_worker", "offline", "set_language", "script_messages"),
    }
)
FOR_MEMBERS = _("This site is private. Sign in, or ask its admin for a link to join.")


class PrivateSiteMiddleware(MiddlewareMixin):
    """It answers before the view looks anything up, so a real code is answered as a wrong one."""

    def process_view(self, request: HttpRequest, *view_and_arguments: Any) -> HttpResponse | None:
        assert request.resolver_match
        if not settings.PRIVATE or request.resolver_match.view_name in OPEN_ROUTES:
            return None
        if (refusal := refusal_of(request)) is None:
            return None
        if is_api(request):
            return refusal.as_response()
        return redirect_to_login(_destination_of(request))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if settings.PRIVATE:
            response["X-Robots-Tag"] = "noindex"
            if is_page(response):
                # Or Back would show it to the next person at a shared computer.
                patch_cache_control(response, no_store=True)
            patch_cache_control(response, private=True)
        return response


def refusal_of(request: HttpRequest) -> Refusal | None:
    """None for a member. As in the API, a token goes before a cookie."""
    has_token, user = user_by_token(request)
    if has_token and user is None:
        return BadCredentials(BAD_TOKEN)
    if user:
        is_member = not user.is_guest
    else:
        is_member = not is_loaded_by_another_origin(request) and joining.is_member(request)
    return None if is_member else NotSignedIn(FOR_MEMBERS)


def _destination_of(request: HttpRequest) -> str:
    """Another way to sign up or in is no place to go on to, but it may name one."""
    assert request.resolver_match
    if request.resolver_match.view_name in ("signup", "guest", "admin:login"):
        return request.GET.get("next", "/")  # the sign-in page checks that it is ours
    return request.get_full_path()


def context(request: HttpRequest) -> dict[str, Any]:
    """A context processor, so that no page offers a stranger what is for members."""
    return {
        "is_private": settings.PRIVATE,
        "is_stranger": settings.PRIVATE
        and SimpleLazyObject(lambda: not joining.is_member(request)),
    }
