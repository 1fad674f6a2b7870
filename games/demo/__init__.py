"""What `emperor demo` puts on an empty site."""

from .week import play_a_week

__all__ = ["play_a_week"]
