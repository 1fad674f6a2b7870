"""Deals in the admin, with a check that each belongs to its seed."""

from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join

from games import engine
from games.admin import display, search
from games.admin.display import column
from games.admin.lists import FindingAdmin
from games.engine.cards import CARDS
from games.engine_words import explain
from games.models import Deal, Race

_CARDS_IN_A_ROW = 10
_DEAL_PARTS = {"order": "order of the cards", "commitment": "commitment", "version": "version"}


@admin.register(Deal)
class DealAdmin(FindingAdmin):
    # No column is named after a secret field: Django would show that field, and sort by it.
    list_display = ["__str__", "public_seed", "race_links"]
    race_field, day_field = "pk", "created_at"  # of its races: see `narrow`

    public_seed = column(
        Deal, "Seed", lambda deal: display.secret(deal.seed, public=search.is_public(deal))
    )
    race_links = column(Deal, "Races", lambda deal: display.links(list(deal.races.all())) or "None")
    verdict = column(
        Deal,
        "Check",
        lambda deal: (
            " ".join(deal_faults(deal)) or "The cards and the commitment belong to the seed."
        ),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deal]:
        return super().get_queryset(request).prefetch_related("races__daily")

    def narrow(self, rows: QuerySet[Deal], condition: Q) -> QuerySet[Deal]:
        """A deal may have many races, and one of them must meet the whole condition."""
        return (
            rows.filter(pk__in=Race.objects.filter(condition).values("deal")) if condition else rows
        )

    def get_fields(self, request: HttpRequest, obj: Deal | None = None) -> list[Any]:
        shown = ["commitment", "card_rows", "verdict"] if obj and search.is_public(obj) else []
        return ["race_links", "version", "public_seed", *shown]

    @admin.display(description="Cards, as dealt")
    def card_rows(self, deal: Deal) -> str:
        texts = [card.text for card in stored_cards(deal) or []]
        rows = (texts[i : i + _CARDS_IN_A_ROW] for i in range(0, len(texts), _CARDS_IN_A_ROW))
        return format_html_join("", '<div class="card-row">{}</div>', ([" ".join(r)] for r in rows))


def deal_faults(deal: Deal) -> list[str]:
    try:
        dealt = Deal.of(deal.seed)
    except engine.InvalidSeed as error:
        return [f"The stored seed cannot be dealt. {explain(error)}"]
    return [
        f"The stored {part} does not belong to the seed."
        for name, part in _DEAL_PARTS.items()
        if getattr(deal, name) != getattr(dealt, name)
    ]


def stored_cards(deal: Deal) -> list[engine.Card] | None:
    """The deal's cards, unless they are not two whole decks."""
    with suppress(TypeError, IndexError):
        if len(deal.cards) == len(set(deal.cards)) == len(CARDS):
            return deal.cards
    return None
