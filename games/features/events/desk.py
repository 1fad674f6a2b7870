"""The organisers' page. Its script reads the event from the sockets."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page

from accounts.joining import SignedInRequest
from games.races.live_page import live_context

from .locking import NoSuchEvent, find_event
from .organising import require_organiser


@never_cache
@gzip_page
@ensure_csrf_cookie
@login_required
def desk(request: SignedInRequest, code: str) -> HttpResponse:
    try:
        event = find_event(code)
    except NoSuchEvent:
        raise Http404 from None
    require_organiser(event, request.user)
    if code != event.code:
        return redirect("event_desk", event.code)
    return render(request, "events/desk.html", {**live_context(request, None), "event": event})
