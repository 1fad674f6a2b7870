from django import template

from emperor_site.common.json_data import Json
from games.races import maintenance

register = template.Library()


@register.simple_tag(takes_context=True)
def maintenance_notice(context: template.Context) -> Json | None:
    """An error page that is rendered without a request may have no database either."""
    return maintenance.notice() if context.get("request") else None
