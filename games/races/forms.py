"""A race's choices in a player's words, and their forms. Defaults and limits are the model's."""

from typing import Any, NamedTuple

from django import forms
from django.http import Http404, QueryDict
from django.utils.html import format_html

from accounts import names
from games.engine import VARIANTS, Undo
from games.models import Race, Watch
from games.models.settings import GRADE_CHOICES

from .formats import FORMATS, SPRINT

_TIME_LIMITS = [(minutes * 60, f"{minutes} minutes") for minutes in (3, 5, 10, 15, 20, 30, 45, 60)]
_IDLE_LIMITS = [(30, "After 30 seconds"), (60, "After a minute"), (180, "After 3 minutes")]


class Option(NamedTuple):
    name: str
    meaning: str


_VARIANT_MEANINGS = {
    "emperor": "Build down in alternating colours, one card at a time. Hard to win.",
    "rank-and-file": "Build down in alternating colours, and move whole runs. "
    "Won far more often: good for a first evening.",
    "forty-thieves": "Build down in suit, one card at a time, with every column face up. "
    "Hard to win.",
}


OPTIONS: dict[str, dict[str, Option]] = {
    "variant": {key: Option(v.name, _VARIANT_MEANINGS[key]) for key, v in VARIANTS.items()},
    "undo": {
        Undo.OFF: Option("No undo", "Every move stands."),
        Undo.SAFE: Option("Safe undo", "Take moves back as far as the last draw or turned card."),
        Undo.FREE: Option("Free undo", "Take any move back. For practice with one seat only."),
    },
    "watch": {
        Watch.MASKED: Option(
            "Masked boards", "Spectators see a card once everyone who is racing has seen it."
        ),
        Watch.OPEN: Option(
            "Open boards",
            "Spectators see every face-up card, and so can a player in a second window.",
        ),
        Watch.PROGRESS: Option("Standings only", "Spectators see no boards until the finish."),
    },
}


def _choices(setting: str) -> list[tuple[str, Any]]:
    if setting == "grade":
        return [("", "Any"), *GRADE_CHOICES.items()]
    options = FORMATS if setting == "format" else OPTIONS[setting]
    return [
        (key, format_html("<b>{}</b> <small>{}</small>", option.name, option.meaning))
        for key, option in options.items()
    ]


class SettingsForm(forms.ModelForm[Race]):
    seed = forms.CharField(
        required=False,
        help_text="The same seed always gives the same cards, which may not be winnable.",
        widget=forms.TextInput(attrs={"autocomplete": "off", "placeholder": "A secret one"}),
    )

    class Meta:
        model = Race
        fields = Race.SETTINGS
        labels = {
            "worry_back": "Allow worrying back",
            "listed": "Show on the front page",
            "watch": "Spectators",
            "winnable": "Winnable deal",
            "together": "Play together",
            "target": "Finish line",
            "restarts": "Allow starting over",
            "idle_limit": "Stop idle players",
        }
        help_texts = {
            "worry_back": "A card may come back from a foundation.",
            "listed": "Anyone can then find the race, join it, and watch it with its chat.",
            "seats": "The most who can play.",
            "winnable": "A solver has proven that it can be won.",
            "grade": "By how bots fare, not people. A sprint gets a hard deal only if you ask.",
            "rated": "For members, with no bots or boards to watch. It counts from 20 cards on.",
            "together": "Everyone plays one shared board.",
            "target": "The cards that win, up to 104.",
            "restarts": "Back to the deal, while the clock runs on.",
            "idle_limit": "When nobody is moving. They are asked first.",
            "undo": "",
            "watch": "",
            "time_limit": "",
        }
        widgets = {
            **dict.fromkeys(OPTIONS, forms.RadioSelect),
            "time_limit": forms.Select(choices=[*_TIME_LIMITS, ("", "No clock (one board)")]),
            "idle_limit": forms.Select(choices=[*_IDLE_LIMITS, ("", "Never")]),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            if isinstance(field, forms.ChoiceField):
                field.choices = _choices(name)
        # It may be left out, but one that was cleared is asked for.
        self.fields["target"].required = not self.is_bound or "target" in self.data

    def clean(self) -> dict[str, Any]:
        """Drops the choices that others override."""
        super().clean()
        chosen = self.cleaned_data
        if preset := FORMATS.get(chosen.get("format", "")):
            chosen.update(preset.settings)
        if chosen.get("seed") or not chosen.get("winnable"):
            chosen.update(winnable=False, grade=None)
        if chosen.get("rated"):
            chosen["watch"] = Watch.PROGRESS
        return chosen

    def settings(self) -> dict[str, Any]:
        """The keywords for `create_race`."""
        chosen = {name: getattr(self.instance, name) for name in Race.SETTINGS}
        return {**chosen, "seed": self.cleaned_data["seed"] or None}


class RaceForm(SettingsForm):
    # formats.js copies a format into the other fields, and unticks it when they depart from it.
    format = forms.ChoiceField(required=False, widget=forms.RadioSelect)
    formats = {key: preset.settings for key, preset in FORMATS.items()}

    def __init__(self, data: Any = None, *, for_member: bool) -> None:
        super().__init__(data, initial={"format": "sprint", **SPRINT.settings, "idle_limit": 60})
        if not for_member:
            del self.fields["rated"]


class NewRaceForm(RaceForm):
    """It also asks for the name of a guest who has not given one."""

    name = forms.CharField(
        label="Your name",
        required=False,
        max_length=names.MAX_LENGTH,
        help_text="What your friends will see.",
        widget=forms.TextInput(attrs={"autocomplete": "nickname"}),
    )


class SoloForm(SettingsForm):
    """Whatever is left out keeps its default, so that "Play solo" need only ask for `winnable`."""

    class Meta(SettingsForm.Meta):
        fields = (  # type: ignore[assignment]
            *("variant", "worry_back", "undo", "time_limit", "winnable", "grade"),
            *("target", "restarts"),
        )
        widgets = {
            **SettingsForm.Meta.widgets,
            "time_limit": forms.Select(choices=[("", "No clock"), *_TIME_LIMITS]),
        }

    def __init__(self, data: Any = None) -> None:
        super().__init__(data, instance=Race(seats=1, countdown=0, time_limit=None, winnable=True))
        for name in self.fields.keys() - {"target"}:
            self.fields[name].required = False


def chosen_variant(query: QueryDict) -> str:
    variant = query.get("variant", "").strip().lower() or next(iter(VARIANTS))
    if variant not in VARIANTS:
        raise Http404
    return variant
