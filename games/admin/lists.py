"""The admin's lists, and searching them by any mix of player, days and seed.

A list costs the same however long its table is.
"""

from datetime import date
from functools import cached_property
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import names
from games.models import Race, Seat

from .moderating import ModeratingAdmin
from .search import Days, dealt_from, interpretations, person

PAGES_AHEAD = 20
_MAX_PAGE_DIGITS = 9
_DATE_INPUT = forms.TextInput({"type": "date"})


class MoreThan(int):
    """A count that was cut short, and says so wherever the admin prints it."""

    def __str__(self) -> str:
        return f"{int(self)}+"


class LookaheadPaginator(Paginator[Any]):
    """Counts only some pages beyond the open one. Going on to the last of them shows more."""

    def __init__(self, rows: QuerySet[Any], per_page: int, page: str) -> None:
        super().__init__(rows, per_page)
        number = int(page) if page.isdecimal() and len(page) <= _MAX_PAGE_DIGITS else 1
        self._rows = rows
        self._limit = (number - 1 + PAGES_AHEAD) * per_page

    @cached_property
    def count(self) -> int:
        count = self._rows.order_by().values("pk")[: self._limit + 1].count()
        return MoreThan(self._limit) if count > self._limit else count


class ListAdmin(ModeratingAdmin):
    """A list that never counts a whole table, and allows only the filters that it shows."""

    ordering = ["-id"]
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    search_fields = ["id"]  # only turns the search box on: see `matching`

    def matching(self, term: str, request: HttpRequest) -> Q:
        """The rows that one term of a search finds."""
        raise NotImplementedError

    def matching_query(self, query: str, request: HttpRequest) -> Q:
        found = Q()
        if query := names.tidy(query):
            for terms in interpretations(query):
                found |= Q(*(self.matching(term, request) for term in terms))
        return found

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return queryset.filter(self.matching_query(search_term, request)), False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows any of the model's columns, so ?seed__startswith=a would leak a seed.
        filters: Any = self.list_filter
        offered = [f"{f}__exact" if isinstance(f, str) else f.parameter_name for f in filters]
        return lookup in offered and value.isprintable()

    def get_paginator(
        self, request: HttpRequest, queryset: QuerySet[Any], per_page: int, *args: Any, **kw: Any
    ) -> LookaheadPaginator:
        return LookaheadPaginator(queryset, per_page, request.GET.get("p", ""))


class ReadOnlyAdmin(ListAdmin):
    """For what only the actions may write. Not even a superuser changes it through a form."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class SearchForm(forms.Form):
    player = forms.CharField(required=False, label=_("Player"))
    day = forms.DateField(required=False, label=_("Day (UTC)"), widget=_DATE_INPUT)
    until = forms.DateField(required=False, label=_("Last day"), widget=_DATE_INPUT)
    with_seed = forms.CharField(required=False, label=_("Seed"))

    def clean_until(self) -> date | None:
        day, until = self.cleaned_data.get("day"), self.cleaned_data["until"]
        if day and until and until < day:
            raise forms.ValidationError(_("The last day cannot be before the first."))
        return until or day


class SearchFormChangeList(ChangeList):
    """Django would take the form's fields for filters. They are left to `get_search_results`."""

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        self.form = SearchForm(request.GET, label_suffix="")
        super().__init__(request, *args, **kwargs)

    def get_filters_params(self, params: Any = None) -> dict[str, Any]:
        lookups = super().get_filters_params(params)
        return {name: value for name, value in lookups.items() if name not in self.form.fields}


class SearchFormAdmin(ReadOnlyAdmin):
    """For rows that belong to a race, and so can be searched by its players, day and seed."""

    change_list_template = "admin/games/search_form_list.html"
    search_help_text = _(
        "Any mix of player, race's code, day (2027-03-10 or 2027-03-01..2027-03-10), and the whole "
        "seed or commitment of a finished race. Put quotes around several words that belong "
        "together."
    )
    race_field = "race"  # the lookup from a row to its race
    day_field = "created_at"

    def by_person(self, person: Q) -> Q:
        """Someone's rows, given a condition on their seat or chat message."""
        return self.in_races(Seat.objects.filter(person).values("race"))

    def narrow(self, rows: QuerySet[Any], condition: Q) -> QuerySet[Any]:
        return rows.filter(condition)

    def matching(self, term: str, request: HttpRequest) -> Q:
        if days := Days.parse(term):
            return days.contain(self.day_field) | self.in_races(dealt_from(term))
        # A term that is a seed matches only whole names, so that "42" does not find Guest 421.
        is_seed = (dealt := dealt_from(term)).exists()
        found = self.by_person(person(term, whole=is_seed))
        if code := Race.code_in(term):
            found |= self.in_races(Race.objects.filter(code=code))
        return found | self.in_races(dealt) if is_seed else found

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return SearchFormChangeList

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not (form := SearchForm(request.GET)).is_valid():
            return queryset.none(), False
        asked, found = form.cleaned_data, self.matching_query(search_term, request)
        if player := names.tidy(asked["player"]):
            found &= self.by_person(person(player))
        if asked["until"]:
            found &= Days(asked["day"] or date.min, asked["until"]).contain(self.day_field)
        if seed := names.tidy(asked["with_seed"]):
            found &= self.in_races(dealt_from(seed))
        return self.narrow(queryset, found) if found else queryset, False

    def in_races(self, races: QuerySet[Any]) -> Q:
        return Q((f"{self.race_field}__in", races))
