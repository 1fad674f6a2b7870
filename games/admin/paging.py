"""Pages of a list that cost the same however long the list is."""

from functools import cached_property
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet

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
