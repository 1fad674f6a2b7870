"""The pages of events. An event's own link always leads its reader to the right place."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page

from accounts.joining import SignedInRequest, is_member, signed_in
from accounts.models import User
from emperor_site.common import steady
from emperor_site.common.http import posted
from emperor_site.common.json_data import Json, moment
from emperor_site.common.paging import chosen_page
from emperor_site.common.refusals import Refusal, flashing_refusals, show_refusal
from games.models import Entry, Event
from games.races.live_page import live_context
from games.races.race_page import name_given, qr_picture

from .actions import require_not_over
from .codes import LONGEST_TYPED, destination_of
from .door import enter
from .field import field_of
from .forms import EventForm, RoundForm
from .lifecycle import opened_event
from .locking import NoSuchEvent
from .organising import require_organiser
from .queries import EventReading, events_of
from .settings import change_event, create_event
from .short_lists import short_field, short_lists


@never_cache
@gzip_page
@ensure_csrf_cookie
def event(request: HttpRequest, code: str) -> HttpResponse:
    """A POST enters it. An entrant who has a game to play is sent there, unless with `?stay`."""
    user = signed_in(request)
    event = _event_or_404(code, user)
    if request.method == "POST":
        with flashing_refusals(request):
            enter(request, event, name_given(request), request.POST.get("team") or None)
        return redirect(event)

    reading = EventReading(event)
    seat = reading.seats.get(user.pk) if user and "stay" not in request.GET else None
    if seat and seat.is_playing and event.people.filter(user=user, entry=Entry.ENTERED).exists():
        return redirect("race", seat.race)
    return render(request, "events/event.html", live_context(request, _snapshot(reading, user)))


@never_cache
def join_by_code(request: HttpRequest) -> HttpResponse:
    """Leads to the event or race whose code or link was typed, and else asks again."""
    context, status = {"typed": request.GET.get("code", "")[:LONGEST_TYPED]}, 200
    if "code" in request.GET:
        try:
            return redirect(destination_of(request, context["typed"]))
        except Refusal as refusal:
            context["error"], status = refusal.message, refusal.status
    return render(request, "events/join.html", context, status=status)


@never_cache
@gzip_page
def tv(request: HttpRequest, code: str) -> HttpResponse:
    """A round that is a single race has its own big screen, which leads back here."""
    event = _event_or_404(code)
    if event.open_round and event.open_round.heats == 1:
        return redirect(reverse("tv", args=[event.race_id], query=request.GET))
    context = live_context(request, _snapshot(EventReading(event), None), as_visitor=True)
    return render(request, "games/app/tv.html", context)


@never_cache
@gzip_page
@ensure_csrf_cookie
@login_required
def desk(request: SignedInRequest, code: str) -> HttpResponse:
    """The organisers' page. Its script reads the event from the sockets."""
    event = own_event_or_404(code, request.user)
    if code != event.code:
        return redirect("event_desk", event.code)
    return render(request, "events/desk.html", {**live_context(request, None), "event": event})


def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    return qr_picture(request, _event_or_404(code).get_absolute_url())


@never_cache
def events(request: HttpRequest) -> HttpResponse:
    """The reader's own, and the way to a new one."""
    user = signed_in(request)
    page = chosen_page(request, events_of(user) if user else [])
    return render(request, "events/events.html", {"page": page, "is_member": is_member(request)})


@never_cache
@gzip_page
def new_event(request: HttpRequest) -> HttpResponse:
    if not is_member(request):
        return redirect("events")
    return _settings_page(request, Event())


@never_cache
@gzip_page
@login_required
def change(request: SignedInRequest, code: str) -> HttpResponse:
    event = own_event_or_404(code, request.user)
    require_not_over(event)
    return _settings_page(request, event)


def _settings_page(request: HttpRequest, event: Event) -> HttpResponse:
    data, user = posted(request), signed_in(request)
    assert user
    form, round_form = EventForm(data, event, user), RoundForm(data, event)
    back = reverse("event_desk" if "desk" in request.GET else "event", args=[event.code])
    if form.is_valid() and round_form.is_valid():
        settings = {**form.settings(), "race_settings": round_form.settings()}
        try:
            if event.pk:
                change_event(event.code, user, **settings)
                return redirect(back)
            return redirect(create_event(user, **settings))
        except Refusal as refusal:
            show_refusal(form, refusal)
    context = {"form": form, "round_form": round_form, "event": event, "back": back}
    return render(request, "events/settings.html", context)


def _snapshot(reading: EventReading, user: User | None) -> Json:
    fields = reading.fields() | reading.own_fields()(user.pk if user else None)
    short = short_lists(fields)(fields["you"]) | short_field(field_of(reading))(fields["you"])
    return {**fields, **short, "now": moment(steady.now())}


def own_event_or_404(code: str, user: User) -> Event:
    """For the pages of its organisers."""
    require_organiser(event := _event_or_404(code), user)
    return event


def _event_or_404(code: str, reader: User | None = None) -> Event:
    try:
        return opened_event(code, reader.pk if reader else None)
    except NoSuchEvent:
        raise Http404 from None
