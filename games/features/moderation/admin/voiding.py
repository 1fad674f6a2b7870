"""Voiding all of a player's results, or those since a day, in one step."""

from datetime import date
from typing import Any

from django import forms
from django.db.models import Model, QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models import User
from emperor_site.common.bidi import fill
from games.admin import display
from games.admin.moderating import ActionForm, Button, ModeratorAction
from games.features.moderation.actions import NOTHING_TO_VOID, suspend, void_results, voidable_games
from games.features.moderation.voids import standing
from games.models import Game, Race

from . import conflicts
from .accounts import SUSPEND, suspension_entries


class VoidAllForm(ActionForm):
    since = forms.DateField(
        required=False,
        label=_("Only since this day (UTC)"),
        help_text=_("Leave it empty for all. With a day, you first see what that touches."),
        widget=forms.TextInput({"type": "date"}),
    )
    counted_since = forms.CharField(required=False, widget=forms.HiddenInput)
    suspends = forms.BooleanField(required=False, label=_("Suspend them too"))

    def __init__(self, data: QueryDict | None, row: User, moderator: User) -> None:
        super().__init__(data and data.copy(), row, moderator)
        self._since: date | None = None
        if SUSPEND.why_not(row):
            del self.fields["suspends"]

    def clean(self) -> None:
        """Nothing is voided but what the page has counted."""
        self._since = self.cleaned_data.get("since")
        if (day := str(self._since or "")) != self.cleaned_data.get("counted_since"):
            self.data["counted_since"] = day  # type: ignore[index]
            raise forms.ValidationError(_("Nothing is voided yet. Check the figures, and confirm."))

    def _races(self) -> QuerySet[Race]:
        return Race.objects.filter(pk__in=voidable_games(self.row, self._since).values("race"))

    def summary(self) -> str:
        races = self._races()
        results, running = races.count(), races.filter(finished_at=None).count()
        rivals = User.objects.filter(seats__race__in=races.filter(together=False))
        people = rivals.exclude(pk=self.row.pk).values("pk").distinct().count()
        voided = ngettext("This voids %(count)d result.", "This voids %(count)d results.", results)
        waiting = ngettext(
            "%(count)d of them is in a race that is still on, and is voided when that ends.",
            "%(count)d of them are in races that are still on, and are voided when those end.",
            running,
        )
        touched = ngettext("It touches %(count)d rival.", "It touches %(count)d rivals.", people)
        parts = [(voided, results), *([(waiting, running)] if running else []), (touched, people)]
        return " ".join(text % {"count": count} for text, count in parts)

    def conflict(self) -> str:
        return conflicts.in_races(self._races(), self.moderator)

    def choices(self, reason: str) -> dict[str, Any]:
        chosen = {"since": self._since, "suspends": self.cleaned_data.get("suspends", False)}
        return chosen | {"moderator": self.moderator, "reason": reason}


def _void_all(player: User, suspends: bool, **choices: Any) -> None:
    if suspends:
        suspend(player)
    void_results(player, **choices)


def _log_entries(
    player: User, since: date | None, suspends: bool, **choices: Any
) -> list[tuple[Model, str]]:
    """Each game gets its own entry from the job."""
    which = f"results since {since}" if since else "results"
    entry = player, f"Voided all {which}: {voidable_games(player, since).count()}."
    return [entry, *(suspension_entries(player) if suspends else [])]


VOID_ALL = ModeratorAction(
    "void-all",
    _("Void all results"),
    effect=_(
        "Each result is voided, and its reports are closed. Rivals move up, get their rating back, "
        "and are told once. This cannot be undone."
    ),
    done=_("Their results are being voided."),
    perform=_void_all,
    conflict=conflicts.in_player,
    why_not=lambda player: "" if voidable_games(player).exists() else NOTHING_TO_VOID,
    log_entries=_log_entries,
    form=VoidAllForm,
)


def void_all_buttons(game: Game) -> list[Button]:
    return [
        (VOID_ALL, seat.user, fill(_("Void all results of %(name)s"), name=name))
        for seat, name in display.with_names(game.seats.all())
        if seat.user
    ]


def progress_of_voids(player: User) -> str:
    if left := standing(Game.objects.filter(voiding__is_done=False, seats__user=player)).count():
        return ngettext(
            "%(count)d result is yet to be voided.", "%(count)d results are yet to be voided.", left
        ) % {"count": left}
    return ""
