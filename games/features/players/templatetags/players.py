from typing import Any

from django import template

from accounts.models import User
from games.features.ladder.queries import ladder_of, next_bot

register = template.Library()


@register.simple_tag
def place_on_ladder(user: User) -> dict[str, Any] | None:
    """Their `rating`, and the `next_bot` above it. None before their first quick race."""
    own = ladder_of(user.pk)
    return {"rating": own.rating, "next_bot": next_bot(own.rating)} if own else None
