"""Filters for the tags that a link unfurls to, and for fitting text into the picture."""

from unicodedata import category, east_asian_width

from django import template
from django.utils.translation import get_language_bidi

from games.features.sharing.result import result_of

register = template.Library()
register.filter(result_of)


@register.filter
def width(text: str) -> int:
    """Roughly, in Latin letters."""
    shown = (letter for letter in text if category(letter) not in ("Cf", "Mn"))
    return sum(2 if east_asian_width(letter) in ("W", "F") else 1 for letter in shown)


@register.filter
def in_readers_direction(text: str) -> str:
    """resvg starts every line at the left."""
    return f"\N{RIGHT-TO-LEFT ISOLATE}{text}" if get_language_bidi() else text
