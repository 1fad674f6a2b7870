"""The two halves of the form for an event: when it is, and how its rounds are played."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict

from games.models import Event, Race, Repeat
from games.races.formats import FORMATS
from games.races.forms import RaceForm

from .schedule import zone_names
from .settings import RACE_SETTINGS

COUNTDOWN = 10  # seconds, in which everyone's page has to load
_PAUSES = {30: "30 seconds", 60: "1 minute", 120: "2 minutes", 300: "5 minutes", 600: "10 minutes"}


class ClockTime(forms.DateTimeField):
    """As the clocks of the event's zone show it."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        time: datetime | None = super().to_python(value)
        return time and time.replace(tzinfo=None)


class EventForm(forms.ModelForm[Event]):
    starts_at = ClockTime(
        label="Starts", required=False, help_text="Leave it empty to start when you say."
    )
    weekly = forms.BooleanField(
        label="Every week",
        required=False,
        help_text="At the same hour, also when the clocks change.",
    )
    timezone = forms.ChoiceField(label="Time zone", initial="UTC")

    class Meta:
        model = Event
        fields = ["name", "rounds", "pause"]
        labels = {"rounds": "Rounds an evening", "pause": "Pause between rounds"}
        help_texts = {"rounds": "", "pause": ""}
        widgets = {
            "name": forms.TextInput({"placeholder": "Tuesday club night", "autocomplete": "off"}),
            "rounds": forms.NumberInput({"max": 20}),
            "pause": forms.Select,
        }

    def __init__(self, data: QueryDict | None, event: Event) -> None:
        start = event.starts_at and event.starts_at.astimezone(ZoneInfo(event.timezone))
        self._shown_start = start and start.replace(tzinfo=None, second=0, microsecond=0)
        initial = {name: getattr(event, name) for name in ("name", "rounds", "pause", "timezone")}
        super().__init__(
            data, initial=initial | {"starts_at": self._shown_start, "weekly": event.is_weekly}
        )
        zones: Any = self.fields["timezone"]
        zones.choices = [(name, name.replace("_", " ")) for name in zone_names().values()]
        pauses = {event.pause: f"{event.pause} seconds"} | _PAUSES
        self.fields["pause"].widget.choices = sorted(pauses.items())
        self.fields["starts_at"].disabled = event.is_running

    def settings(self) -> dict[str, Any]:
        """A start that was not touched is left out, as it may have passed, or have seconds."""
        chosen = dict(self.cleaned_data)
        chosen["repeat"] = Repeat.WEEKLY if chosen.pop("weekly") else Repeat.NONE
        is_moved = chosen["starts_at"] != self._shown_start or "timezone" in self.changed_data
        if self.fields["starts_at"].disabled or not is_moved:
            del chosen["starts_at"]
        return chosen


class RoundForm(RaceForm):
    def __init__(self, data: QueryDict | None, event: Event) -> None:
        super().__init__(data, for_member=True)
        for name in self.fields.keys() - {"format", *RACE_SETTINGS}:
            del self.fields[name]
        self.initial.update(listed=False, countdown=COUNTDOWN)
        if event.pk:
            stored = Race(**event.race_settings).settings
            fitting = (
                key for key, one in FORMATS.items() if one.settings.items() <= stored.items()
            )
            self.initial.update(stored, format=next(fitting, None))
        for name in ("time_limit", "idle_limit"):
            widget, seconds = self.fields[name].widget, self.initial[name]
            if seconds and seconds not in dict(widget.choices):  # it was set through the API
                widget.choices = [(seconds, f"{seconds} seconds"), *widget.choices]
        clock = self.fields["time_limit"].widget
        clock.choices = [choice for choice in clock.choices if choice[0]]

    def settings(self) -> dict[str, Any]:
        return {name: getattr(self.instance, name) for name in RACE_SETTINGS}
