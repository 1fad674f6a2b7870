"""The page on which organisers move or skip a weekly event's evenings."""

from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts.joining import SignedInRequest
from accounts.models import User
from emperor_site.common import steady
from emperor_site.common.http import posted
from emperor_site.common.refusals import Refusal, show_refusal
from games.models import Event

from .forms import ClockTime
from .rescheduling import (
    changeable_evenings,
    move_evening,
    put_evening_back,
    schedule_of,
    skip_evening,
)
from .schedule import PlannedEvening
from .settings import zone_names
from .views import own_event_or_404

FIRST_SHOWN = 8
_DONE = {
    "move": _("The evening is moved, and the entrants have been told."),
    "skip": _("The evening is skipped, and the entrants have been told."),
    "put_back": _("The evening is back at its usual time, and the entrants have been told."),
}


class EveningForm(forms.Form):
    action = forms.ChoiceField(choices=_DONE)  # the button that was pressed
    date = forms.DateField()
    # The one that the page showed, as the event's may have changed since.
    zone = forms.ChoiceField(choices=lambda: [(name, name) for name in zone_names().values()])
    starts_at = ClockTime(label=_("New start"), required=False)

    def clean_starts_at(self) -> Any:
        start = self.cleaned_data["starts_at"]
        if start is None and self.cleaned_data.get("action") == "move":
            raise forms.ValidationError(self.fields["starts_at"].error_messages["required"])
        return start

    def save(self, event: Event, user: User) -> None:
        chosen = self.cleaned_data
        if chosen["action"] == "move":
            start = chosen["starts_at"].replace(tzinfo=ZoneInfo(chosen["zone"]))
            move_evening(event.code, user, chosen["date"], start)
        elif chosen["action"] == "skip":
            skip_evening(event.code, user, chosen["date"])
        else:
            put_evening_back(event.code, user, chosen["date"])


@never_cache
@login_required
def schedule_page(request: SignedInRequest, code: str) -> HttpResponse:
    event = own_event_or_404(code, request.user)
    sent = EveningForm(posted(request))
    if sent.is_valid():
        try:
            sent.save(event, request.user)
        except Refusal as refusal:
            show_refusal(sent, refusal)
        else:
            messages.success(request, _DONE[sent.cleaned_data["action"]])
            return redirect(request.get_full_path())

    now, zone = steady.now(), ZoneInfo(event.timezone)
    evenings = list(changeable_evenings(schedule_of(event), now))
    rows = [
        {"evening": evening, "form": _form_for(evening, zone, sent)}
        for number, evening in enumerate(evenings)
        if number < FIRST_SHOWN or evening.is_changed or "all" in request.GET
    ]
    context = {
        "event": event,
        "now": now,
        "rows": rows,
        "sent": sent,
        "has_more": len(rows) < len(evenings),
    }
    with timezone.override(zone):
        return render(request, "events/schedule.html", context)


def _form_for(evening: PlannedEvening, zone: ZoneInfo, sent: EveningForm) -> EveningForm:
    if "starts_at" in sent.errors and sent.cleaned_data.get("date") == evening.date:
        return sent
    start = (evening.starts_at or evening.planned_at).astimezone(zone).replace(tzinfo=None)
    return EveningForm(initial={"starts_at": start}, auto_id=f"%s-{evening.date}")
