from collections.abc import Mapping
from typing import Any

from django import template

from accounts import joining
from accounts.models import User
from emperor_site.common.paging import chosen_page
from games.features.ladder import leaderboard
from games.features.ladder.queries import ladder_of, next_bot
from games.races.bots import Rung, bot_seat
from games.races.emblems import emblem_without_account

register = template.Library()


@register.inclusion_tag("ladder/table.html", takes_context=True)
def ladder_table(context: template.RequestContext, programs: bool) -> dict[str, Any]:
    request = context.request
    page = chosen_page(request, leaderboard.members_by_place(programs), parameter="ladder")
    is_readers = joining.is_program(request) == programs
    own = ladder_of(request.user.pk) if is_readers else None
    return {
        "request": request,
        "may_play": is_readers and joining.may_play(request),
        **joining.signup_options(),
        "page": page,
        "rows": leaderboard.with_rungs(page),
        "own": own,
        "place": own and leaderboard.place_of(own, programs),
    }


@register.filter
def rung_emblem(rung: Rung) -> Mapping[str, str]:
    return emblem_without_account(bot_seat(rung.level)["player"])


@register.simple_tag
def place_on_ladder(user: User) -> dict[str, Any] | None:
    """Their `rating`, and the `next_bot` above it. None before their first quick race."""
    own = ladder_of(user.pk)
    return {"rating": own.rating, "next_bot": next_bot(own.rating)} if own else None
