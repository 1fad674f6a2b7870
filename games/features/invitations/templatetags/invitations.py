from django import template

from accounts.models import User
from games.features.invitations.queries import pending, show

register = template.Library()


@register.inclusion_tag("invitations/pending.html")
def pending_notices(user: User) -> dict[str, object]:
    return {"items": [show(notice) for notice in pending(user)[:3]]}
