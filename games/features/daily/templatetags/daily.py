from typing import Any

from django import template

from accounts.joining import may_play
from games.features.daily import queries
from games.models import Daily

register = template.Library()


@register.inclusion_tag("daily/todays_sprint.html", takes_context=True)
def daily_sprint(context: template.RequestContext) -> dict[str, Any]:
    """Today's sprint in the main variant: Play, Continue, or the reader's result and place."""
    deals = queries.deals_of(Daily.today(), context.request.user.pk)
    deal = deals[queries.MAIN_VARIANT, Daily.Format.SPRINT]
    game = deal.result
    has_place = game and not game.hinted and not deal.is_programs
    return deal._asdict() | {
        "is_programs": deal.is_programs,
        "place": queries.place_of(game, deal.daily) if game and has_place else None,
        "may_play": may_play(context.request),
    }


@register.simple_tag(takes_context=True)
def daily_streak(context: template.RequestContext) -> int:
    return queries.streak_of(context.request.user.pk, Daily.today())
