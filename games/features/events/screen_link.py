"""A join link on an event's big screen.

The site keeps only a link's digest, so an organiser pastes one that they were given. It stays in
that browser's session, and no other browser can ask for it.
"""

import segno
from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.joining import SignedInRequest
from accounts.models import JoinLink
from emperor_site.common.addresses import site_of
from emperor_site.common.http import posted
from games.models import Event, Race

from .actions import require_not_over
from .admission import organisers_of
from .views import own_event_or_404


class ScreenLinkForm(forms.Form):
    link = forms.CharField(
        label=_("Join link"),
        max_length=500,
        help_text=_("An admin makes these. Whoever sees the screen can make an account."),
        widget=forms.TextInput({"autocomplete": "off", "inputmode": "url"}),
    )

    def clean_link(self) -> str:
        """Only its key is kept."""
        path: str = self.cleaned_data["link"].partition("?")[0]
        key = path.rstrip("/").rpartition("/")[2].lower()
        if (link := JoinLink.with_key(key)) is None:
            raise forms.ValidationError(_("That is not a join link of this site."))
        if link.state != JoinLink.State.OPEN:
            raise forms.ValidationError(_("That link no longer works. Ask the admin for another."))
        return key


@sensitive_post_parameters("link")
@never_cache
@login_required
def choose_link(request: SignedInRequest, code: str) -> HttpResponse:
    event = own_event_or_404(code, request.user)
    require_not_over(event)
    if "take_down" in request.POST:
        request.session.pop(_session_key(code), None)
        return redirect("event_tv", event.code)
    form = ScreenLinkForm(posted(request))
    if form.is_valid():
        request.session[_session_key(code)] = form.cleaned_data["link"]
        return redirect("event_tv", event.code)
    context = {"event": event, "form": form, "is_shown": bool(_key_to_show(request, code))}
    return render(request, "events/screen_link.html", context)


@never_cache
def shown_link(request: HttpRequest, code: str) -> JsonResponse:
    """The big screen keeps asking, so that a link which stops working comes down."""
    if (key := _key_to_show(request, code)) is None:
        return JsonResponse({"link": None})
    address = site_of(request) + reverse("join_by_link", args=[key])
    to_the_event = f"{address}?next={reverse('event', args=[Race.tidy_code(code)])}"
    picture = segno.make_qr(to_the_event).svg_data_uri(light="white", omitsize=True)
    return JsonResponse({"link": {"address": address, "qr_code": picture}})


def _key_to_show(request: HttpRequest, code: str) -> str | None:
    key: str | None = request.session.get(_session_key(code))
    if not (key and (link := JoinLink.with_key(key)) and link.state == JoinLink.State.OPEN):
        return None
    event = Event.objects.filter(code=Race.tidy_code(code)).first()
    return key if event and not event.is_over and request.user.pk in organisers_of(event) else None


def _session_key(code: str) -> str:
    return f"join link on the screen of {Race.tidy_code(code)}"
