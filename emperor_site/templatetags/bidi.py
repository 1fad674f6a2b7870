from django import template
from django.template.defaultfilters import stringfilter

from emperor_site.common import bidi

register = template.Library()
register.filter("isolate", stringfilter(bidi.isolate))  # where `<bdi>` cannot go, as in a title
