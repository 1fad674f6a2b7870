"""Ten wrong passwords lock one username out from one address. django-axes keeps the count."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from ipaddress import IPv6Address
from typing import Any

from axes.backends import AxesBackend
from axes.handlers.proxy import AxesProxyHandler
from django.conf import settings
from django.contrib.auth.backends import AllowAllUsersModelBackend
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from emperor_site.common import limits, rates
from emperor_site.common.addresses import address_of
from emperor_site.common.networks import network_hash
from emperor_site.common.refusals import BadCredentials, Busy, RateLimited

from . import names
from .clients import browser_in
from .models import User

_LOCKED_OUT = ngettext_lazy(
    "Too many wrong passwords. Try again in %(minutes)d minute, or reset your password.",
    "Too many wrong passwords. Try again in %(minutes)d minutes, or reset your password.",
    "minutes",
)


class Backend(AxesBackend):
    """Raises a refusal, so that a form and the API can each show it in their own way."""

    def authenticate(self, request: HttpRequest | None, *args: Any, **credentials: Any) -> Any:
        current = credentials | _current_username(credentials.get("username"))
        check = partial(AllowAllUsersModelBackend().authenticate, request, *args, **current)
        if request is None or not settings.AXES_ENABLED:
            user = check()
        elif AxesProxyHandler.is_locked(request, credentials):
            seconds = settings.AXES_COOLOFF_TIME.seconds
            raise RateLimited(_LOCKED_OUT, seconds, minutes=seconds // 60)
        else:
            user = _counted(request, check)
        if user and not user.is_active:  # told only to someone who knows the password
            raise BadCredentials(_("This account is suspended. Ask the site's admin."))
        return user


def _counted(request: HttpRequest, check: Callable[[], User | None]) -> User | None:
    """A whole school may sign in from one address, so a member's first right passwords are free."""
    guesses = rates.Guesses(limits.WRONG_PASSWORDS, limits.SIGN_INS)
    client = browser_in(request.COOKIES), address_of(request)
    guesses.spend(*client)
    try:
        user = check()
    except Busy:
        guesses.refund(*client)
        raise
    if user:
        with suppress(RateLimited):
            limits.FREE_SIGN_INS.spend(user.pk)
            guesses.refund(*client)
    return user


def _current_username(typed: str | None) -> dict[str, str]:
    """Someone who was away when a moderator reset their name knows only the former one."""
    key = names.username_key(typed or "")
    renamed = key and key.isprintable() and User.objects.filter(former_key=key).first()
    return {"username": renamed.username} if renamed else {}


def lift(user: User) -> None:
    """For when `user` has a new password: the wrong guesses were at the old one."""
    AxesProxyHandler.reset_attempts(username=counted_name(None, {"username": user.username}))


def counted_name(request: HttpRequest | None, credentials: dict[str, Any] | None) -> str:
    """The same in any letter case, and a digest, since people type passwords in the wrong box."""
    typed = str((credentials or {}).get("username") or "")
    key = names.username_key(_current_username(typed).get("username", typed))
    return hashlib.sha256(key.encode(errors="surrogatepass")).hexdigest()[:32]


def counted_address(request: HttpRequest) -> str | None:
    """Its keyed hash, in the form of an address, since the column takes nothing else."""
    address = address_of(request)
    return str(IPv6Address(network_hash(address))) if address else None
