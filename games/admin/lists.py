"""What the admin's lists have in common. They cost the same however long a table is."""

from functools import cached_property
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts import names

from . import search
from .moderating import ModeratingAdmin

PAGES_AHEAD = 20
_MAX_PAGE_DIGITS = 9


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
    """A list that never counts a whole table, and answers only the questions that it offers."""

    ordering = ["-id"]
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    search_fields = ["id"]  # only turns the search box on: see `matching`

    def matching(self, term: str, request: HttpRequest) -> Q:
        """The rows that one term of a search finds."""
        raise NotImplementedError

    def searched(self, query: str, request: HttpRequest) -> Q:
        found = Q()
        if query := names.tidy(query):
            for terms in search.interpretations(query):
                found |= Q(*(self.matching(term, request) for term in terms))
        return found

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return queryset.filter(self.searched(search_term, request)), False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows any of the model's own columns, and ?seed__startswith=a spells out a seed.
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
