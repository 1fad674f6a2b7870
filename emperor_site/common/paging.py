"""Long lists, a page at a time. The API's come newest first, as `{"results", "next"}`."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response

from .addresses import site_of
from .refusals import Invalid

PAGE_SIZE, ROWS_PER_PAGE = 50, 25  # in the API, and on a page
CURSOR = OpenApiParameter("cursor", description="From `next`.")

M = TypeVar("M", bound=Model)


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


def chosen_page(request: HttpRequest, rows: Any, parameter: str = "page") -> "Page[Any]":
    """A number that is no page gets the nearest one."""
    return Paginator(rows, ROWS_PER_PAGE).get_page(request.GET.get(parameter))
