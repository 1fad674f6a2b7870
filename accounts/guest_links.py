"""Private links that take a guest to another browser. Nothing is stored: a link is signed."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

import segno
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import RedirectURLMixin
from django.core.signing import BadSignature, TimestampSigner
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views import View
from django.views.decorators.cache import never_cache

from emperor_site.common.addresses import is_local, site_of

from . import joining
from .models import Kind, User

LIFETIME = timedelta(hours=1)
_LONGEST_QUERY = 300  # a longer link makes a QR code that is slow to draw and hard to scan


def path_for(guest: User) -> str:
    signed = _signer(guest).sign(str(guest.pk))
    return reverse("follow_guest_link", args=signed.split(":"))


def guest_with(pk: int, made: str, signature: str) -> User | None:
    """The guest whose link has these parts, while it works."""
    guest = User.objects.filter(pk=pk, kind=Kind.GUEST, is_active=True).first()
    try:
        if guest:
            _signer(guest).unsign(f"{pk}:{made}:{signature}", max_age=LIFETIME)
    except BadSignature:
        return None
    return guest


def _signer(guest: User) -> TimestampSigner:
    # Using a link changes `last_login`, which ends every link that was made before.
    return TimestampSigner(salt=f"guest link {guest.username} {guest.last_login}")


@method_decorator(never_cache, name="dispatch")
class ShowLink(RedirectURLMixin, View):
    next_page = "home"

    def get(self, request: HttpRequest) -> HttpResponse:
        onward = self.get_success_url()
        guest = joining.guest_of(request)
        if guest is None:  # a member signs in instead, and a visitor has nothing to take
            return redirect(onward)
        link = site_of(request) + path_for(guest)
        query = urlencode({"next": onward}, safe="/")
        if self.get_redirect_url() and len(query) <= _LONGEST_QUERY:
            link += f"?{query}"
        context = {
            "link": link,
            "link_is_local": is_local(link),
            "qr_code": segno.make_qr(link).svg_data_uri(light="white", omitsize=True),
            "next": onward,
        }
        return render(request, "accounts/guest_link.html", context)


@method_decorator(never_cache, name="dispatch")
class FollowLink(RedirectURLMixin, View):
    """Only a POST acts, since messengers fetch links to preview them."""

    next_page = "home"

    def dispatch(self, request: HttpRequest, *args: Any, **parts: Any) -> HttpResponseBase:
        if request.user.pk == parts["pk"]:
            return redirect(self.get_success_url())
        guest = guest_with(**parts)
        if guest is None:
            context = {"next": self.get_success_url()}
            return render(request, "accounts/guest_link_ended.html", context, status=410)
        return super().dispatch(request, guest)

    def get(self, request: HttpRequest, guest: User) -> HttpResponse:
        context = {"guest": guest, "onward": self.get_success_url()}
        return render(request, "accounts/guest_link_followed.html", context)

    def post(self, request: HttpRequest, guest: User) -> HttpResponse:
        user = request.user
        if request.POST.get("heir", "") != (user.player if user.is_authenticated else ""):
            # The page was drawn before someone signed in or out, and so asked something else.
            return redirect(request.get_full_path())
        if not user.is_authenticated:
            login(request, guest)
            return redirect(self.get_success_url())
        all_went = joining.transfer_games(guest, user)
        but = ", but for races and daily deals in which you both took part"
        news = f"The games of {guest.name} are now yours{'' if all_went else but}."
        messages.success(request, news)
        return redirect(joining.page_after(self.get_success_url(), guest.player, user))
