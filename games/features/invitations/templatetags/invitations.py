from django import template

from accounts.models import User
from games.features.invitations.queries import notice_for_page, pending_notices_of

register = template.Library()


@register.inclusion_tag("invitations/pending.html")
def pending_notices(user: User) -> dict[str, object]:
    return {"items": [notice_for_page(notice) for notice in pending_notices_of(user)[:3]]}
