"""The forms for a race's settings, and their words. Defaults and limits are the model's."""

from typing import Any

from django import forms
from django.http import Http404, QueryDict
from django.utils.functional import lazy
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy

from accounts import names
from games.engine import VARIANTS, Undo
from games.engine_words import VARIANT_NAMES
from games.models import Race, Watch
from games.models.settings import GRADE_CHOICES, USUAL_GRACE

from .formats import FORMATS, SPRINT, Option, filled_in
from .solo import ALONE, FORGIVING

_IDLE_LIMITS = {30: _("After 30 seconds"), 60: _("After a minute"), 180: _("After 3 minutes")}
_VARIANT_MEANINGS = {
    "emperor": _("Build down in alternating colours, one card at a time. Hard to win."),
    "rank-and-file": _(
        "Build down in alternating colours, and move whole runs. "
        "Won far more often: good for a first evening."
    ),
    "forty-thieves": _(
        "Build down in suit, one card at a time, with every column face up. Hard to win."
    ),
}
OPTIONS: dict[str, dict[str, Option]] = {
    "variant": {key: Option(name, _VARIANT_MEANINGS[key]) for key, name in VARIANT_NAMES.items()},
    "undo": {
        Undo.OFF: Option(_("No undo"), _("Every move stands.")),
        Undo.SAFE: Option(
            _("Safe undo"), _("Take moves back as far as the last draw or turned card.")
        ),
        Undo.FREE: Option(
            _("Free undo"), _("Take any move back. For practice with one seat only.")
        ),
    },
    "watch": {
        Watch.MASKED: Option(
            _("Masked boards"), _("Spectators see a card once everyone who is racing has seen it.")
        ),
        Watch.OPEN: Option(
            _("Open boards"),
            _("Spectators see every face-up card, and so can a player in a second window."),
        ),
        Watch.PROGRESS: Option(
            _("Standings only"), _("Spectators see no boards until the finish.")
        ),
    },
}


def duration_label(seconds: int) -> str:
    if seconds % 60:
        return ngettext("%(count)d second", "%(count)d seconds", seconds) % {"count": seconds}
    minutes = seconds // 60
    return ngettext("%(count)d minute", "%(count)d minutes", minutes) % {"count": minutes}


_CLOCKS = {60 * minutes for minutes in (3, 5, 10, 15, 20, 30, 45, 60)}
_CLOCKS |= {preset.settings["time_limit"] for preset in FORMATS.values()}
_TIME_LIMITS = [(seconds, lazy(duration_label, str)(seconds)) for seconds in sorted(_CLOCKS)]


class GraceField(forms.IntegerField):
    """Blank is the usual time, so that a post which leaves it out keeps that."""

    NO_CUT = "none"
    widget = forms.Select(
        choices=[
            ("", _("The usual")),
            (0, _("No time")),
            *((seconds, lazy(duration_label, str)(seconds)) for seconds in (30, 60, 180, 300)),
            (NO_CUT, _("The rest of the clock")),
        ]
    )

    def to_python(self, value: Any) -> int | None:
        if value == self.NO_CUT:
            return None
        return USUAL_GRACE if (seconds := super().to_python(value)) is None else seconds

    def bound_data(self, data: Any, initial: Any) -> Any:
        return "" if data is None else data

    def prepare_value(self, value: Any) -> Any:
        return {None: self.NO_CUT, USUAL_GRACE: ""}.get(value, value)


def _choices(setting: str) -> list[tuple[str, Any]]:
    if setting == "grade":
        return [("", _("Any")), *GRADE_CHOICES.items()]
    options = FORMATS if setting == "format" else OPTIONS[setting]
    return [
        (key, format_html("<b>{}</b> <small>{}</small>", option.name, option.meaning))
        for key, option in options.items()
    ]


class SettingsForm(forms.ModelForm[Race]):
    seed = forms.CharField(
        label=_("Seed"),
        required=False,
        help_text=_("The same seed always gives the same cards, which may not be winnable."),
        widget=forms.TextInput(attrs={"autocomplete": "off", "placeholder": _("A secret one")}),
    )

    class Meta:
        model = Race
        fields = Race.SETTINGS
        field_classes = {"grace": GraceField}
        labels = {
            "variant": _("Variant"),
            "undo": pgettext_lazy("rule", "Undo"),
            "seats": _("Seats"),
            "time_limit": _("Time limit"),
            "countdown": _("Countdown"),
            "grade": _("Grade"),
            "rated": _("Rated"),
            "worry_back": _("Allow worrying back"),
            "listed": _("Show on the front page"),
            "watch": _("Spectators"),
            "winnable": _("Winnable deal"),
            "together": _("Play together"),
            "target": _("Finish line"),
            "restarts": _("Allow starting over"),
            "idle_limit": _("Stop idle players"),
            "grace": _("Time left after a win"),
        }
        help_texts = {
            "worry_back": _("A card may come back from a foundation."),
            "listed": _("Anyone can then find the race, join it, and watch it with its chat."),
            "seats": _("The most who can play."),
            "winnable": _("A solver has proven that the finish line can be reached."),
            "grade": _("How much planning it takes to reach the finish line."),
            "rated": _("For members, with no bots or boards to watch. It counts from 20 cards on."),
            "together": _("Everyone plays one shared board."),
            "target": _("The cards that win, up to 104."),
            "restarts": _("Back to the deal, while the clock runs on."),
            "idle_limit": _("When nobody is moving. They are asked first."),
            "countdown": _("In seconds."),
            "grace": _("For the others. Usually a minute in a sprint, or else three."),
            **dict.fromkeys(["undo", "watch", "time_limit"], ""),
        }
        widgets = {
            **dict.fromkeys(OPTIONS, forms.RadioSelect),
            "time_limit": forms.Select(choices=[*_TIME_LIMITS, ("", _("No clock (one board)"))]),
            "idle_limit": forms.Select(choices=[*_IDLE_LIMITS.items(), ("", _("Never"))]),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            if isinstance(field, forms.ChoiceField):
                field.choices = _choices(name)
        # A post may leave the finish line out, but not send it empty.
        self.fields["target"].required = not self.is_bound or "target" in self.data

    def clean(self) -> dict[str, Any]:
        """Drops the choices that others override."""
        super().clean()
        chosen = self.cleaned_data
        if key := chosen.get("format"):
            chosen.update(filled_in(key, {}, seed_chosen=bool(chosen.get("seed"))))
        if chosen.get("seed") or not chosen.get("winnable"):
            chosen.update(winnable=False, grade=None)
        if chosen.get("rated"):
            chosen["watch"] = Watch.PROGRESS
        return chosen

    def settings(self) -> dict[str, Any]:
        """The keywords for `create_race`."""
        return self.instance.settings | {"seed": self.cleaned_data["seed"] or None}


class RaceForm(SettingsForm):
    # The page's script copies a format into the other fields, and unticks it when one is edited.
    format = forms.ChoiceField(label=_("Format"), required=False, widget=forms.RadioSelect)
    name = forms.CharField(  # for a guest who has not given one
        label=_("Your name"),
        required=False,
        max_length=names.MAX_LENGTH,
        help_text=_("What your friends will see."),
        widget=forms.TextInput(attrs={"autocomplete": "nickname"}),
    )
    formats = {key: preset.settings for key, preset in FORMATS.items()}

    def __init__(self, data: Any = None, *, for_member: bool) -> None:
        super().__init__(data, initial={"format": "sprint", **SPRINT.settings, "idle_limit": 60})
        if not for_member:
            del self.fields["rated"]


class SoloForm(SettingsForm):
    """Whatever is left out keeps its default, so that "Play solo" need only ask for `winnable`."""

    class Meta(SettingsForm.Meta):
        fields = (  # type: ignore[assignment]
            *("variant", "worry_back", "undo", "time_limit", "winnable", "grade"),
            *("target", "restarts"),
        )
        widgets = {
            **SettingsForm.Meta.widgets,
            "time_limit": forms.Select(choices=[("", _("No clock")), *_TIME_LIMITS]),
        }

    def __init__(self, data: Any = None) -> None:
        # That button sends no form. In a form, a box that is left out was not ticked.
        if data and data.get("winnable") == "on" and "variant" not in data:
            data = FORGIVING | data.dict()
        super().__init__(data, instance=Race(**ALONE, **FORGIVING))
        for name in self.fields.keys() - {"target"}:
            self.fields[name].required = False


def chosen_variant(query: QueryDict) -> str:
    variant = query.get("variant", "").strip().lower() or next(iter(VARIANTS))
    if variant not in VARIANTS:
        raise Http404
    return variant
