"""The two halves of the form for an event: when it is, and how its rounds are played."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from emperor_site.common.bidi import fill, isolate
from games.models import Event, Race, Repeat
from games.models.settings import MOST_SEATS
from games.races.formats import FORMATS
from games.races.forms import RaceForm, duration_label

from .settings import RACE_SETTINGS, zone_names

COUNTDOWN = 10  # seconds, in which everyone's page has to load
PAUSES = {30, 60, 120, 300, 600}
TOURNAMENT = ("final", "teams", "team_counts", "approval", "organisers")


class ClockTime(forms.DateTimeField):
    """A naive time, which is later read in the event's zone."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        time: datetime | None = super().to_python(value)
        return time and time.replace(tzinfo=None)


class Paragraphs(forms.CharField):
    """Its length is checked with the other settings. A browser would cut a pasted text short."""

    def __init__(self, rows: int = 3, **options: Any) -> None:
        super().__init__(required=False, widget=forms.Textarea({"rows": rows}), **options)

    def to_python(self, value: Any) -> Any:
        return "\n".join((super().to_python(value) or "").splitlines())


class Names(Paragraphs):
    """A list, typed one a line."""

    def to_python(self, value: Any) -> Any:
        return [name for line in super().to_python(value).splitlines() if (name := line.strip())]

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value


class EventForm(forms.ModelForm[Event]):
    starts_at = ClockTime(
        label=_("Starts"), required=False, help_text=_("Leave it empty to start when you say.")
    )
    weekly = forms.BooleanField(
        label=_("Every week"),
        required=False,
        help_text=_("At the same hour, also when the clocks change."),
    )
    timezone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(name, name.replace("_", " ")) for name in zone_names().values()],
        widget=forms.Select({"translate": "no"}),  # IANA's names are the same in every language
    )

    description = Paragraphs(
        label=_("Description"), help_text=_("For the event's page. Links in it will work.")
    )
    teams = Names(
        rows=4, label=_("Teams"), help_text=_("One a line. To rename a team, type over its name.")
    )
    organisers = Names(
        rows=2,
        label=_("Co-organisers"),
        help_text=_("Members' usernames, one a line. They share the desk and these settings."),
    )

    class Meta:
        model = Event
        fields = ["name", "rounds", "pause", "final", "team_counts", "approval"]
        labels = {
            "name": _("Name"),
            "rounds": _("Rounds an evening"),
            "pause": _("Pause between rounds"),
            "final": _("Players in the final"),
            "team_counts": _("Scores that count for a team"),
            "approval": _("Entrants wait for a yes"),
        }
        help_texts = {
            **dict.fromkeys(["rounds", "pause"], ""),
            "final": _("The best race once more, for the first places. Empty: no final."),
            "team_counts": _("Its best so many, in each round."),
            "approval": _("An organiser lets them in at the desk."),
        }
        widgets = {
            "name": forms.TextInput(
                {"placeholder": _("Tuesday club night"), "autocomplete": "off"}
            ),
            "rounds": forms.NumberInput({"max": 20}),
            "pause": forms.Select,
            "final": forms.NumberInput({"max": MOST_SEATS}),
        }

    def __init__(self, data: QueryDict | None, event: Event, user: User) -> None:
        start = event.starts_at and event.starts_at.astimezone(ZoneInfo(event.timezone))
        shown_start = start and start.replace(tzinfo=None, second=0, microsecond=0)
        initial = {name: getattr(event, name) for name in Event.SETTINGS} | {
            "starts_at": shown_start,
            "weekly": event.is_weekly,
            "organisers": sorted(one.username for one in event.organisers.all())
            if event.pk
            else [],
        }
        super().__init__(None if data is None else data.copy(), initial=initial)
        if event.pk and event.owner != user:
            del self.fields["organisers"]
        if isinstance(self.data, QueryDict):  # to leave these out of a post is not to empty them
            for name in ("pause", "team_counts"):
                self.data.setdefault(name, str(initial[name] or ""))
        pauses = sorted(filter(None, {*PAUSES, event.pause}))
        self.fields["pause"].widget.choices = [
            *((pause, duration_label(pause)) for pause in pauses),
            ("", _("Until I say")),
        ]
        # A browser leaves out a field that was disabled when the page was made.
        is_fixed = event.is_running if data is None else "starts_at" not in data
        self.fields["starts_at"].disabled = is_fixed
        self._is_new = event.pk is None
        _carry_initial_values(self, event)

    @property
    def shows_tournament(self) -> bool:
        """Whether those fields are unfolded, as one is in use or at fault."""
        fields = [field for field in self if field.name in TOURNAMENT]
        return any(one.errors or (one.name != "team_counts" and one.value()) for one in fields)

    def clean(self) -> None:
        """Asks before a text replaces one that this page never showed."""
        for name in [] if self._is_new else self.changed_data:
            if isinstance(field := self.fields[name], Paragraphs):
                key, current = self[name].html_initial_name, self.initial[name]
                if current not in (
                    field.to_python(self.data.get(key)),
                    self.cleaned_data.get(name),
                ):
                    text = _(
                        "Meanwhile this was changed to “%(text)s”. Save again to replace that."
                    )
                    shown = (
                        ", ".join(map(isolate, current)) if isinstance(field, Names) else current
                    )
                    self.add_error(name, fill(text, text=shown))
                    self.data[key] = field.prepare_value(current)  # type: ignore[index]

    def settings(self) -> dict[str, Any]:
        """For an existing event, only what was edited: the rest may have changed elsewhere."""
        names = set(self.fields if self._is_new else self.changed_data)
        if "timezone" in names and not self.fields["starts_at"].disabled:
            names.add("starts_at")
        chosen = {name: self.cleaned_data[name] for name in names}
        if "weekly" in chosen:
            chosen["repeat"] = Repeat.WEEKLY if chosen.pop("weekly") else Repeat.NONE
        return chosen


class RoundForm(RaceForm):
    def __init__(self, data: QueryDict | None, event: Event) -> None:
        super().__init__(data, for_member=True)
        for name in self.fields.keys() - {"format", *RACE_SETTINGS}:
            del self.fields[name]
        self.initial.update(countdown=COUNTDOWN)
        if event.pk:
            stored = Race(**event.round_settings).settings
            fitting = (
                key for key, one in FORMATS.items() if one.settings.items() <= stored.items()
            )
            self.initial.update(stored, format=next(fitting, None))
        for name in ("time_limit", "idle_limit", "grace"):
            field = self.fields[name]
            widget, seconds = field.widget, field.prepare_value(self[name].initial)
            if seconds and seconds not in dict(widget.choices):  # it was set through the API
                widget.choices = [(seconds, duration_label(seconds)), *widget.choices]
        clock = self.fields["time_limit"].widget
        clock.choices = [choice for choice in clock.choices if choice[0]]
        listed = self.fields["listed"]
        listed.label = _("Show its rounds on the front page")
        listed.help_text = _("During a round, anyone can then watch it and join the event.")
        self.fields["grace"].help_text = _(
            "Usually a minute in a sprint, or else three. With over 64 players, the whole clock."
        )
        self._event = event
        _carry_initial_values(self, event)

    def settings(self) -> dict[str, Any]:
        """For an existing event, its current settings with what was edited here."""
        chosen = {name: getattr(self.instance, name) for name in RACE_SETTINGS}
        if self._event.pk is None:
            return chosen
        changed = {name: value for name, value in chosen.items() if self._is_changed(name, value)}
        return {**self._event.race_settings, **changed}

    def _is_changed(self, name: str, value: object) -> bool:
        """Whether it was edited in its own field, or overridden by another, such as the format."""
        return name in self.changed_data or self.fields[name].has_changed(value, self[name].data)


def _carry_initial_values(form: forms.BaseForm, event: Event) -> None:
    """Add hidden inputs, so that `changed_data` compares with what the page first showed."""
    for field in form.fields.values():
        field.show_hidden_initial = event.pk is not None
