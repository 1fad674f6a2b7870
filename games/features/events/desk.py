"""The organisers' page. Its script reads the event from the sockets."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page

from accounts.joining import SignedInRequest
from games.races.live_page import live_context

from .views import own_event_or_404


@never_cache
@gzip_page
@ensure_csrf_cookie
@login_required
def desk(request: SignedInRequest, code: str) -> HttpResponse:
    event = own_event_or_404(code, request.user)
    if code != event.code:
        return redirect("event_desk", event.code)
    return render(request, "events/desk.html", {**live_context(request, None), "event": event})
