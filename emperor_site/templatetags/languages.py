from django import template

from emperor_site.common.ordinals import nth
from emperor_site.languages import script_url

register = template.Library()
register.filter(nth)
register.filter("script_messages_url", script_url)
