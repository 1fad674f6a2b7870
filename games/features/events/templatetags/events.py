from datetime import datetime, timedelta

from django import template
from django.utils.translation import gettext, ngettext

from accounts.models import User
from emperor_site.common import steady
from games.features.events.queries import coming_events_of

register = template.Library()


@register.inclusion_tag("events/coming.html")
def coming_events(user: User) -> dict[str, object]:
    return {"items": list(coming_events_of(user)[:3])}


@register.filter
def starts_in(start: datetime) -> str:
    """Django's `timeuntil` is no whole sentence, and has wrong plurals in Arabic."""
    left = start - steady.now()
    if left >= timedelta(days=2):
        count = round(left / timedelta(days=1))
        text = ngettext("Starts in %(count)s day", "Starts in %(count)s days", count)
    elif left >= timedelta(hours=2):
        count = round(left / timedelta(hours=1))
        text = ngettext("Starts in %(count)s hour", "Starts in %(count)s hours", count)
    elif left >= timedelta(seconds=90):
        count = left // timedelta(minutes=1)
        text = ngettext("Starts in %(count)s minute", "Starts in %(count)s minutes", count)
    else:
        return gettext("About to start")
    return text % {"count": count}
