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
from django.utils.translation import gettext_lazy as _
from django.views import View
from django.views.decorators.cache import never_cache

from emperor_site.common.addresses import is_local, site_of
from emperor_site.common.bidi import fill

from . import actions, joining
from .models import Kind, User

LIFETIME = timedelta(hours=1)
_LONGEST_QUERY = 300  # a longer link makes a QR code that is slow to draw and hard to scan


def _signer(guest: User) -> TimestampSigner:
    # Using a link changes `last_login`, which ends every link that was made before.
    return TimestampSigner(salt=f"guest link {guest.username} {guest.last_login}")


@method_decorator(never_cache, name="dispatch")
class ShowLink(RedirectURLMixin, View):
    next_page = "home"

    def get(self, request: HttpRequest) -> HttpResponse:
        next_url = self.get_success_url()
        guest = joining.guest_of(request)
        if guest is None:  # a member signs in instead, and a visitor has no games
            return redirect(next_url)
        signed = _signer(guest).sign(str(guest.pk))
        link = site_of(request) + reverse("follow_guest_link", args=signed.split(":"))
        query = urlencode({"next": next_url}, safe="/")
        if self.get_redirect_url() and len(query) <= _LONGEST_QUERY:
            link += f"?{query}"
        context = {
            "link": link,
            "link_is_local": is_local(link),
            "qr_code": segno.make_qr(link).svg_data_uri(light="white", omitsize=True),
            "next": next_url,
        }
        return render(request, "accounts/guest_link.html", context)


@method_decorator(never_cache, name="dispatch")
class FollowLink(RedirectURLMixin, View):
    """Only a POST acts, since messengers fetch links to preview them."""

    next_page = "home"

    def dispatch(self, request: HttpRequest, *args: Any, **parts: Any) -> HttpResponseBase:
        if request.user.pk == parts["pk"]:
            return redirect(self.get_success_url())
        try:
            guest = User.objects.get(pk=parts["pk"], kind=Kind.GUEST, is_active=True)
            _signer(guest).unsign("{pk}:{made}:{signature}".format(**parts), max_age=LIFETIME)
        except (User.DoesNotExist, BadSignature):
            context = {"next": self.get_success_url()}
            return render(request, "accounts/guest_link_ended.html", context, status=410)
        return super().dispatch(request, guest)

    def get(self, request: HttpRequest, guest: User) -> HttpResponse:
        context = {"guest": guest, "next_url": self.get_success_url()}
        return render(request, "accounts/guest_link_followed.html", context)

    def post(self, request: HttpRequest, guest: User) -> HttpResponse:
        user = joining.signed_in(request)
        if request.POST.get("recipient", "") != (user.player if user else ""):
            # Someone has signed in or out since the page was shown, so it must ask again.
            return redirect(request.get_full_path())
        if user is None:
            login(request, guest)
            return redirect(self.get_success_url())
        if actions.transfer_games(guest, user):
            text = _("The games of %(name)s are now yours.")
        else:
            text = _(
                "The games of %(name)s are now yours, "
                "but for races and daily deals in which you both took part."
            )
        messages.success(request, fill(text, name=guest.name))
        return redirect(joining.url_after_transfer(self.get_success_url(), guest, user))
