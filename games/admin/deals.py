from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join

from games.models import Deal

from . import display, search
from .audit import deal_faults, stored_cards
from .base import ReadOnlyAdmin

_CARDS_IN_A_ROW = 10


class DealAdmin(ReadOnlyAdmin):
    # No column is named after a secret field: Django would show that field, and sort by it.
    list_display = ["__str__", "public_seed", "race_links"]
    search_help_text = search.HELP

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deal]:
        return super().get_queryset(request).prefetch_related("races__daily")

    def matching(self, term: str) -> Q:
        named = search.races(term).values("deal")
        return Q(pk__in=named) | Q(pk__in=search.seats(term).values("race__deal"))

    def get_fields(self, request: HttpRequest, obj: Deal | None = None) -> list[Any]:
        shown = ["commitment", "card_rows", "verdict"] if obj and search.is_public(obj) else []
        return ["race_links", "version", "public_seed", *shown]

    @admin.display(description="Seed")
    def public_seed(self, deal: Deal) -> str:
        return display.secret(deal.seed, public=search.is_public(deal))

    @admin.display(description="Races")
    def race_links(self, deal: Deal) -> str:
        return display.links(list(deal.races.all())) or "None"

    @admin.display(description="Cards, as dealt")
    def card_rows(self, deal: Deal) -> str:
        texts = [card.text for card in stored_cards(deal) or []]
        rows = (texts[i : i + _CARDS_IN_A_ROW] for i in range(0, len(texts), _CARDS_IN_A_ROW))
        return format_html_join("", '<div class="card-row">{}</div>', ([" ".join(r)] for r in rows))

    @admin.display(description="Check")
    def verdict(self, deal: Deal) -> str:
        return " ".join(deal_faults(deal)) or "The cards and the commitment belong to the seed."
