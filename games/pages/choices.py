"""What a page's address chooses: a variant, and a page of a long list."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, QueryDict

from games.engine import VARIANTS

PAGE_SIZE = 25


def chosen_variant(query: QueryDict) -> str:
    variant = query.get("variant", "").strip().lower() or next(iter(VARIANTS))
    if variant not in VARIANTS:
        raise Http404
    return variant


def chosen_page(request: HttpRequest, rows: Any) -> "Page[Any]":
    """A number that is no page gets the nearest one."""
    return Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
