from django import template

from accounts.models import User
from games.features.events.queries import coming_events_of

register = template.Library()


@register.inclusion_tag("events/coming.html")
def coming_events(user: User) -> dict[str, object]:
    return {"items": list(coming_events_of(user)[:3])}
