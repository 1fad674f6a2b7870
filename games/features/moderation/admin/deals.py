"""Deals in the admin, with a check that each belongs to its seed."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from games.admin import display
from games.admin.display import column
from games.admin.lists import SearchFormAdmin
from games.models import Deal, Race
from games.races import visibility

from .audit import deal_faults, stored_cards

_CARDS_IN_A_ROW = 10


def _is_public(deal: Deal) -> bool:
    return any(map(visibility.deal_is_public, deal.races.all()))


@admin.register(Deal)
class DealAdmin(SearchFormAdmin):
    # No column is named after a secret field: Django would show that field, and sort by it.
    list_display = ["__str__", "public_seed", "race_links"]
    race_field = "pk"  # the search is of races: see `narrow`

    public_seed = column(
        Deal, _("Seed"), lambda deal: display.secret(deal.seed, public=_is_public(deal))
    )
    race_links = column(Deal, _("Races"), lambda deal: display.links([*deal.races.all()]) or None)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deal]:
        return super().get_queryset(request).prefetch_related("races__daily", "races__round")

    def narrow(self, rows: QuerySet[Deal], condition: Q) -> QuerySet[Deal]:
        """A deal may have many races, and one of them must meet the whole condition."""
        return rows.filter(pk__in=Race.objects.filter(condition).values("deal"))

    def get_fields(self, request: HttpRequest, obj: Deal | None = None) -> list[Any]:
        shown = ["commitment", "card_rows", "verdict"] if obj and _is_public(obj) else []
        return ["race_links", "version", "public_seed", *shown]

    @admin.display(description=_("Cards, as dealt"))
    def card_rows(self, deal: Deal) -> str:
        texts = [card.text for card in stored_cards(deal)]
        rows = (texts[i : i + _CARDS_IN_A_ROW] for i in range(0, len(texts), _CARDS_IN_A_ROW))
        return format_html_join("", '<div class="card-row">{}</div>', ([" ".join(r)] for r in rows))

    @admin.display(description=_("Check"))
    def verdict(self, deal: Deal) -> object:
        return " ".join(deal_faults(deal)) or _("The cards and the commitment belong to the seed.")
