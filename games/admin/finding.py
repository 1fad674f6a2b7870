"""Finding what belongs to a race by any mix of player, days and seed."""

from datetime import date
from typing import Any

from django import forms
from django.contrib.admin.views.main import SEARCH_VAR, ChangeList
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts import names
from games.models import Race, Seat

from . import search
from .lists import ReadOnlyAdmin


class FindForm(forms.Form):
    player = forms.CharField(required=False)
    day = forms.DateField(
        required=False, label="Day (UTC)", widget=forms.TextInput({"type": "date"})
    )
    until = forms.DateField(
        required=False, label="Last day", widget=forms.TextInput({"type": "date"})
    )
    with_seed = forms.CharField(required=False, label="Seed")

    def clean_player(self) -> str:
        return names.tidy(self.cleaned_data["player"])

    def clean_with_seed(self) -> str:
        return names.tidy(self.cleaned_data["with_seed"])

    def clean_until(self) -> date | None:
        day, until = self.cleaned_data.get("day"), self.cleaned_data["until"]
        if day and until and until < day:
            raise forms.ValidationError("The last day cannot be before the first.")
        return until or day


class FindingList(ChangeList):
    """Leaves the form's fields to `FindingAdmin`, and keeps them in the list's links."""

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        self.find_form = FindForm(request.GET, label_suffix="")
        super().__init__(request, *args, **kwargs)

    def get_filters_params(self, params: Any = None) -> dict[str, Any]:
        lookups = super().get_filters_params(params)
        return {name: value for name, value in lookups.items() if name not in FindForm.base_fields}

    @property
    def kept_params(self) -> dict[str, Any]:
        """The filters and the order, which a new search keeps."""
        asked = {SEARCH_VAR, *FindForm.base_fields}
        return {name: value for name, value in self.params.items() if name not in asked}

    @property
    def is_searched(self) -> bool:
        return bool(self.query) or self.find_form.has_changed()


class FindingAdmin(ReadOnlyAdmin):
    change_list_template = "admin/games/finding_list.html"
    search_help_text = search.HELP
    race_field: str  # the way from a row to its race
    seat_field = "pk", "race"  # a field of a row, and the field of a seat that equals it
    day_field: str  # the time that the list shows

    def by_person(self, person: Q) -> Q:
        """The rows of someone, given a condition on their seat or remark."""
        of_row, of_seat = self.seat_field
        return Q((f"{of_row}__in", Seat.objects.filter(person).values(of_seat)))

    def narrow(self, rows: QuerySet[Any], condition: Q) -> QuerySet[Any]:
        return rows.filter(condition) if condition else rows

    def matching(self, term: str, request: HttpRequest) -> Q:
        if days := search.Days.parse(term):
            return days.holding(self.day_field) | self._in(search.dealt_from(term))
        # The seed 42 does not find Guest 421, but nobody can hide by using their name as a seed.
        is_seed = (dealt := search.dealt_from(term)).exists()
        found = self.by_person(search.person(term, whole=is_seed))
        if code := Race.tidy_code(term):
            found |= self._in(Race.objects.filter(code=code))
        return found | self._in(dealt) if is_seed else found

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return FindingList

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not (form := FindForm(request.GET)).is_valid():
            return queryset.none(), False
        asked, found = form.cleaned_data, self.searched(search_term, request)
        if asked["player"]:
            found &= self.by_person(search.person(asked["player"]))
        if asked["until"]:
            found &= search.Days(asked["day"] or date.min, asked["until"]).holding(self.day_field)
        if asked["with_seed"]:
            found &= self._in(search.dealt_from(asked["with_seed"]))
        return self.narrow(queryset, found), False

    def _in(self, races: QuerySet[Race]) -> Q:
        return Q((f"{self.race_field}__in", races))
