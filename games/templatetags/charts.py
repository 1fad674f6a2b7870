"""What the table needs to foresee a player's moves while the server's answers are on their way."""

from functools import cache

from django import template
from django.utils.html import json_script

from games.engine import VARIANTS, Variant
from games.engine.cards import CARDS

register = template.Library()


@register.simple_tag
@cache
def charts() -> str:
    """A chart for every variant, because the host may change it while the page is open."""
    return json_script({key: _chart(variant) for key, variant in VARIANTS.items()}, "charts")


def _chart(variant: Variant) -> dict[str, str | bool]:
    pairs = {f"{card}{base}" for card in CARDS for base in CARDS if variant.builds_on(card, base)}
    return {"builds": " ".join(sorted(pairs)), "runs": variant.moves_runs}
