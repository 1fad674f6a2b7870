"""Fewer taps under the same rules: lines of ordinary moves that a player may want made for them.

They rest only on cards that lie face up, so offering one gives nothing away.
"""

from .autoplay import autoplay
from .dead_ends import DeadEnd, dead_end
from .finish import finish
from .shifts import last_shift, shifts

__all__ = ["DeadEnd", "autoplay", "dead_end", "finish", "last_shift", "shifts"]
