"""Every route, for the tests that walk the whole site."""

from django.urls import get_resolver


def routes(patterns=None, prefix="/"):
    """As they are written, such as "/r/<str:code>/". Without `patterns`, those of HTTP."""
    for pattern in patterns or get_resolver().url_patterns:
        route = prefix + str(pattern.pattern)
        if not hasattr(pattern, "url_patterns"):
            yield route
        elif pattern.url_patterns:
            yield from routes(pattern.url_patterns, route)
