"""What the table needs to foresee or refuse a player's moves without asking the server."""

from functools import cache
from typing import Any

from django import template
from django.utils.html import json_script

from games.engine import VARIANTS, Undo, Variant, reasons
from games.engine.cards import CARDS
from games.engine.moves import COLUMNS, FOUNDATIONS, WASTE

register = template.Library()


@register.simple_tag
@cache
def charts() -> str:
    """A chart for every variant, because the host may change it while the page is open."""
    return json_script({key: _chart(variant) for key, variant in VARIANTS.items()}, "charts")


def _chart(variant: Variant) -> dict[str, Any]:
    pairs = {f"{card}{base}" for card in CARDS for base in CARDS if variant.builds_on(card, base)}
    return {
        "builds": " ".join(sorted(pairs)),
        "runs": variant.moves_runs,
        "reasons": _reasons(variant),
    }


def _reasons(variant: Variant) -> dict[str, Any]:
    deck = CARDS[: len(CARDS) // 2]
    return {
        "column": [reasons.does_not_build(variant, card) for card in deck],
        "foundation": [reasons.no_foundation(card) for card in deck],
        "empty": {pile[0]: reasons.empty(pile) for pile in (WASTE, COLUMNS[0], FOUNDATIONS[0])},
        "undo": {
            undo: [reasons.no_undo(undo, has_moved=moved) for moved in (False, True)]
            for undo in Undo
        },
        "no_redeal": reasons.NO_REDEAL,
        "one_at_a_time": reasons.one_at_a_time(variant),
        "stays_home": reasons.STAYS_HOME,
    }
