from datetime import datetime
from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from emperor_site.common import steady
from games.models import Game, Race, Seat


class Kind(models.TextChoices):
    OPEN_BOARDS = "open_boards", _("Open boards")
    CHOSEN_SEED = "chosen_seed", _("Chosen seed")
    KNOWN_DEAL = "known_deal", _("Known deal")
    SCOUT = "scout", _("Beside a possible scout")
    SCOUTING = "scouting", _("Possibly scouted for another")
    AHEAD = "ahead", _("A rival was ahead")
    SAME_BROWSER = "same_browser", _("Same browser")
    WATCHING = "watching", _("Watched from their browser")
    SAME_ADDRESS = "same_address", _("Same address")
    TOKEN = "token", _("API token")
    AID = "aid", _("Allowed help")


class Weight(models.IntegerChoices):
    POSSIBLE = 1, _("Merely possible")
    WORTH_A_LOOK = 2, _("Worth a look")
    STRONG = 3, _("Strong")


class Finding(NamedTuple):
    kind: Kind
    weight: Weight
    sentence: str  # plain text, in the reader's language
    concerns: Game | Race | User | None = None  # for a link. Another seat is given by its game


Found = tuple[Seat, Finding]


def game_of(seat: Seat) -> Game:
    """For a seat in a race that has started."""
    assert seat.game
    return seat.game


def end_of(seat: Seat) -> datetime:
    """Whatever happened later was no help to its game."""
    ended_ms = game_of(seat).ended_ms
    return steady.now() if ended_ms is None else seat.race.time_at(ended_ms)
