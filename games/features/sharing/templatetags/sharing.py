"""A result in words, for the tags that a link unfurls to."""

from django import template

from games.features.sharing.result import result_of

register = template.Library()
register.filter(result_of)
