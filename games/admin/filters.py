"""Filters for the list of races."""

from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from games.models import Race


class AgeFilter(admin.SimpleListFilter):
    """In place of a date hierarchy, which reads every row to draw itself."""

    title = "age"
    parameter_name = "days"
    _AGES = {"1": "Last 24 hours", "7": "Last 7 days", "30": "Last 30 days"}

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(self._AGES.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Race]) -> QuerySet[Race]:
        if (days := self.value()) is None:
            return queryset
        if days not in self._AGES:
            raise IncorrectLookupParameters
        return queryset.filter(created_at__gte=timezone.now() - timedelta(days=int(days)))


class UserFilter(admin.SimpleListFilter):
    """One user's races. Their page links here, since there are too many users to offer."""

    title = "player"
    parameter_name = "user"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        if (pk := self.value()) is None:
            return []
        try:
            self.user = User.objects.get(pk=pk)
        except (User.DoesNotExist, ValueError) as error:
            raise IncorrectLookupParameters from error
        return [(pk, self.user.name)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Race]) -> QuerySet[Race]:
        return queryset.filter(seating__user=self.user)
