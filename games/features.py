"""The table of features. Each is a folder here, and is found by the names of its files.

hooks.py   its part in a race's life: a `Hooks` class, after `games.races.hooks.RaceHooks`
views.py   its `pages`, and its `routes` in the API
jobs.py    its `JOBS` for the background
feeds.py   a `SOURCE` of things that a socket can follow, after `games.live.feeds.Source`
admin.py   its pages in the admin
"""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

# Where several take part in one step, they do so in this order.
FEATURES = [
    "ghosts",
    "daily",
    "ratings",  # before players: ratings are always locked before seats
    "players",
    "quick",
    "bots",
    "chat",
    "series",
    "events",  # after chat, whose earlier remarks it replaces in a round
    "invitations",
    "stragglers",
    "sharing",
    "tv",
    "hints",
    "reviews",  # before deals, which fills its pool in the same spare time
    "practice",
    "lesson",
    "deals",
    "moderation",
]


def feature_modules(name: str) -> list[ModuleType]:
    """The module of that name, of each feature that has one."""
    paths = (f"games.{feature}.{name}" for feature in FEATURES)
    return [import_module(path) for path in paths if find_spec(path)]
