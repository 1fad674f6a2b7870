from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def site_name() -> str:
    """A tag, as error pages, mail and pictures are rendered without context processors."""
    return settings.SITE_NAME
