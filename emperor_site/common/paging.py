"""Long lists, a page at a time. The API's come newest first, as `{"results", "next"}`."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from .addresses import site_of
from .api import validated

PAGE_SIZE = 50
CURSOR = OpenApiParameter("cursor", description="From `next`.")

M = TypeVar("M", bound=Model)
ROWS_PER_PAGE = 25


class CursorSerializer(serializers.Serializer[Any]):
    cursor = serializers.IntegerField(required=False, min_value=1, max_value=2**63 - 1)


def page_of(
    rows: QuerySet[M], request: Request, show: Callable[[M], Any], by: str = "pk"
) -> Response:
    """Highest first, `by` a number that no two rows share."""
    # The cursor is that number, so new rows shift no page.
    if cursor := validated(CursorSerializer, request.query_params).get("cursor"):
        rows = rows.filter(**{f"{by}__lte": cursor})
    page = list(rows.order_by(f"-{by}")[: PAGE_SIZE + 1])
    following = None
    if len(page) > PAGE_SIZE:
        url = site_of(request) + request.get_full_path()
        following = replace_query_param(url, "cursor", getattr(page.pop(), by))
    return Response({"results": [show(row) for row in page], "next": following})


def chosen_page(request: HttpRequest, rows: Any) -> "Page[Any]":
    """A number that is no page gets the nearest one."""
    return Paginator(rows, ROWS_PER_PAGE).get_page(request.GET.get("page"))
