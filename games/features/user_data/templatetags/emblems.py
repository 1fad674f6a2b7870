from typing import Any

from django import template

from accounts.emblems import emblem_options
from games.races.namesakes import named

register = template.Library()


@register.inclusion_tag("user_data/emblem_picker.html", takes_context=True)
def emblem_picker(context: template.RequestContext) -> dict[str, Any]:
    return {"props": {"me": named(context["user"], {}), "options": emblem_options()}}
