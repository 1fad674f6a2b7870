"""The forms that make a race. Defaults and limits are the model's; these add the wording."""

from typing import Any

from django import forms
from django.utils.html import format_html

from accounts import names
from games.models import Race

from .words import OPTIONS

_TIME_LIMITS = [(minutes * 60, f"{minutes} minutes") for minutes in (3, 5, 10, 15, 20, 30, 45, 60)]


class SettingsForm(forms.ModelForm[Race]):
    seed = forms.CharField(
        required=False,
        help_text="Leave it empty for a secret deal. The same seed always gives the same cards.",
        widget=forms.TextInput(attrs={"autocomplete": "off"}),
    )

    class Meta:
        model = Race
        fields = Race.SETTINGS[:8]
        labels = {
            "worry_back": "Allow worrying back",
            "listed": "Show on the front page",
            "watch": "Spectators",
        }
        help_texts = {
            "worry_back": "A card may come back from a foundation.",
            "listed": "Anyone can then find the race, and join or watch.",
            "seats": "The most who can play.",
            "undo": "",
            "watch": "",
            "time_limit": "",
        }
        widgets = {
            **dict.fromkeys(OPTIONS, forms.RadioSelect),
            "time_limit": forms.Select(choices=[*_TIME_LIMITS, ("", "No clock (one seat)")]),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            if isinstance(field, forms.ChoiceField):
                field.choices = [
                    (key, format_html("<b>{}</b> <small>{}</small>", *option))
                    for key, option in OPTIONS[name].items()
                ]

    def settings(self) -> dict[str, Any]:
        """The keywords for `create_race`."""
        chosen = {name: getattr(self.instance, name) for name in Race.SETTINGS}
        return {**chosen, "seed": self.cleaned_data["seed"] or None}


class RaceForm(SettingsForm):
    def __init__(self, data: Any = None) -> None:
        super().__init__(data, instance=Race(listed=True))


class NewRaceForm(RaceForm):
    """It also asks the name of a guest who has only a stand-in."""

    name = forms.CharField(
        label="Your name",
        required=False,
        max_length=names.MAX_LENGTH,
        help_text="What your friends will see.",
        widget=forms.TextInput(attrs={"autocomplete": "nickname"}),
    )


class SoloForm(SettingsForm):
    """Whatever is left out keeps its default, so that "Play now" can send nothing at all."""

    class Meta(SettingsForm.Meta):
        fields = ("variant", "worry_back", "undo", "time_limit")  # type: ignore[assignment]
        widgets = {
            **SettingsForm.Meta.widgets,
            "time_limit": forms.Select(choices=[("", "No clock"), *_TIME_LIMITS]),
        }

    def __init__(self, data: Any = None) -> None:
        super().__init__(data, instance=Race(seats=1, countdown=0, time_limit=None))
        for field in self.fields.values():
            field.required = False
