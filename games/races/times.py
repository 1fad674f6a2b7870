"""The race clock in writing, as the pages' scripts write it."""

from django.utils.formats import get_format


def race_time(ms: int) -> str:
    """4:05.3 or 1:04:05.3. The tenth of a second is there because it decides places."""
    minutes, tenths = divmod(ms // 100, 600)
    hours, minutes = divmod(minutes, 60)
    seconds = f"{tenths / 10:04.1f}".replace(".", get_format("DECIMAL_SEPARATOR"))
    return f"{hours}:{minutes:02}:{seconds}" if hours else f"{minutes}:{seconds}"
