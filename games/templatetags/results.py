"""Results in words, as `race/format.js` has them on the race page."""

from django import template

from games.engine import VARIANTS

register = template.Library()


@register.filter
def race_time(ms: int) -> str:
    """4:05.3 or 1:04:05.3. The tenth of a second is there because it decides places."""
    minutes, tenths = divmod(ms // 100, 600)
    hours, minutes = divmod(minutes, 60)
    seconds = f"{tenths / 10:04.1f}"
    return f"{hours}:{minutes:02}:{seconds}" if hours else f"{minutes}:{seconds}"


@register.filter
def variant_name(variant: str) -> str:
    return VARIANTS[variant].name
