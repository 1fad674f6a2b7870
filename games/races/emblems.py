"""The colour and the emblem that mark someone. A person's are those of their account today."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from games.models.seat import Person
from games.solver import Level

# No person can choose these, so a bot or a ghost never has a person's colour.
_MUTED = ("steel", "sand", "sage", "heather")
_FORMER = {"colour": "steel", "emblem": "person"}


def emblem_of(someone: Any) -> Mapping[str, str]:
    """Of a user, a `Person` that was read with its user, or a row with the two columns."""
    account = someone.user if isinstance(someone, Person) else someone
    if account and account.colour:
        return {"colour": account.colour, "emblem": account.emblem}
    return emblem_without_account(someone.player)


@lru_cache(maxsize=1024)
def emblem_without_account(player: str) -> Mapping[str, str]:
    """A bot's or a ghost's follows from its key. All former players have the same."""
    kind, _, rest = player.partition("~")
    if kind not in ("bot", "ghost"):
        return _FORMER
    level = rest.rstrip("0123456789")
    rank = list(Level).index(Level(level)) if level else 0
    return {"colour": _MUTED[(rank + int(rest.removeprefix(level))) % len(_MUTED)], "emblem": kind}
