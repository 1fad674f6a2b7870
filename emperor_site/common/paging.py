"""Long lists, a page at a time. The API's come as `{"results", "next"}`."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from .addresses import site_of
from .refusals import Invalid

PAGE_SIZE, ROWS_PER_PAGE = 50, 25  # in the API, and on a page
CURSOR = OpenApiParameter("cursor", description="From `next`.")

M = TypeVar("M", bound=Model)


class PageSerializer(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, max_value=1_000_000, default=1)


def page_of(
    rows: QuerySet[M], request: Request, show: Callable[[M], Any], by: str = "pk"
) -> Response:
    """Highest first, `by` a number that no two rows share."""
    paginator = CursorPagination()
    paginator.page_size, paginator.ordering = PAGE_SIZE, f"-{by}"
    try:
        page = paginator.paginate_queryset(rows, request) or []
    except (NotFound, ValueError):
        raise Invalid.of_field("cursor", _("Must be taken from a `next` link.")) from None
    paginator.base_url = site_of(request) + request.get_full_path()  # not any host that is named
    return Response({"results": list(map(show, page)), "next": paginator.get_next_link()})


def numbered_page(
    rows: Any, request: Request, page: int, show: Callable[[list[Any]], Iterable[Any]]
) -> Response:
    """For a list in an order of its own, such as a table. Past its end, a page is empty."""
    start = (page - 1) * PAGE_SIZE
    found = list(rows[start : start + PAGE_SIZE + 1])
    link = replace_query_param(site_of(request) + request.get_full_path(), "page", page + 1)
    results = list(show(found[:PAGE_SIZE]))
    return Response({"results": results, "next": link if len(found) > PAGE_SIZE else None})


def chosen_page(request: HttpRequest, rows: Any, parameter: str = "page") -> "Page[Any]":
    """A number that is no page gets the nearest one."""
    return Paginator(rows, ROWS_PER_PAGE).get_page(request.GET.get(parameter))
