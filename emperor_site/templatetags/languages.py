from django import template

from emperor_site.common.ordinals import nth
from emperor_site.common.sentences import close_up, comma
from emperor_site.languages import script_url

register = template.Library()
register.filter(nth)
register.filter(close_up, is_safe=True)
register.simple_tag(comma)
register.filter("script_messages_url", script_url)
