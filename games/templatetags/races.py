"""What pages need to know of the rules, and results in words."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django import template
from django.core.paginator import Page
from django.utils.html import format_html, json_script
from django.utils.translation import get_language

from emperor_site.common.ordinals import nth
from games.engine import VARIANTS, Cause, IllegalMove, Undo, Variant, reasons
from games.engine.cards import CARDS
from games.engine.moves import COLUMNS, FOUNDATIONS, WASTE
from games.engine_words import VARIANT_NAMES, explain
from games.races.emblems import emblem_of
from games.races.names import display_name, full_name, tag_of
from games.races.times import race_time

_MEDALS = 3

register = template.Library()
register.filter(race_time)
register.filter(display_name)
register.filter(full_name)
register.filter(tag_of)


@register.filter
def variant_name(variant: str) -> str:
    return str(VARIANT_NAMES[variant])


@register.simple_tag
def emblem(someone: Any) -> str:
    """Its size follows the font's. It says nothing to a screen reader, so a name goes with it."""
    shown = someone if isinstance(someone, Mapping) else emblem_of(someone)
    html = '<span class="emblem" data-colour="{}" data-emblem="{}"></span>'
    return format_html(html, shown["colour"], shown["emblem"])


@register.simple_tag
def placing(place: int, page: "Page[Any]", has_scored: bool = True) -> str:
    """A place in a table. The first three have a medal, if they are ahead of someone."""
    if place <= _MEDALS and has_scored and (page.has_next() or place < page[-1].place):
        return format_html('<span class="placing" data-medal="{}">{}</span>', place, nth(place))
    return format_html('<span class="placing">{}</span>', nth(place))


@register.simple_tag
def rulebooks() -> str:
    """For refusing a move without the server. Every variant has one, as the host may change it."""
    return _rulebooks_in(get_language())


@cache
def _rulebooks_in(language: str) -> str:
    return json_script({key: _rulebook(variant) for key, variant in VARIANTS.items()}, "rulebooks")


def _rulebook(variant: Variant) -> dict[str, Any]:
    pairs = {f"{card}{base}" for card in CARDS for base in CARDS if variant.builds_on(card, base)}
    return {
        "builds": " ".join(sorted(pairs)),
        "runs": variant.moves_runs,
        "reasons": _reasons(variant),
    }


def _reasons(variant: Variant) -> dict[str, Any]:
    deck = CARDS[: len(CARDS) // 2]
    return {
        "column": [explain(reasons.does_not_build(variant, card)) for card in deck],
        "foundation": [explain(reasons.no_foundation(card)) for card in deck],
        "empty": {
            pile[0]: explain(reasons.empty(pile)) for pile in (WASTE, COLUMNS[0], FOUNDATIONS[0])
        },
        "undo": {
            undo: [explain(reasons.no_undo(undo, has_moved=moved)) for moved in (False, True)]
            for undo in Undo
        },
        "as_dealt": explain(IllegalMove(Cause.STILL_AS_DEALT)),
        "no_redeal": explain(IllegalMove(Cause.NO_REDEAL)),
        "one_at_a_time": explain(reasons.one_at_a_time(variant)),
        "stays_home": explain(IllegalMove(Cause.NO_WORRYING_BACK)),
    }


@register.simple_tag(takes_context=True)
def page_url(context: template.Context, number: int, parameter: str) -> str:
    """As `querystring`, which cannot take its parameter's name from a variable."""
    query = context["request"].GET.copy()
    query[parameter or "page"] = number
    return f"?{query.urlencode()}"
