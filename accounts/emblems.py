"""The colours and emblems that people choose from. emblems.css draws them."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence

from django.db import models
from django.utils.translation import pgettext_lazy


class Colour(models.TextChoices):
    BLUE = "blue", pgettext_lazy("colour", "Blue")
    RED = "red", pgettext_lazy("colour", "Red")
    GREEN = "green", pgettext_lazy("colour", "Green")
    PURPLE = "purple", pgettext_lazy("colour", "Purple")
    ORANGE = "orange", pgettext_lazy("colour", "Orange")
    TEAL = "teal", pgettext_lazy("colour", "Teal")
    PINK = "pink", pgettext_lazy("colour", "Pink")
    LIME = "lime", pgettext_lazy("colour", "Lime")


class Emblem(models.TextChoices):
    HORSE = "horse", pgettext_lazy("emblem", "Horse")
    BIRD = "bird", pgettext_lazy("emblem", "Bird")
    FISH = "fish", pgettext_lazy("emblem", "Fish")
    BUTTERFLY = "butterfly", pgettext_lazy("emblem", "Butterfly")
    CAT = "cat", pgettext_lazy("emblem", "Cat")
    RABBIT = "rabbit", pgettext_lazy("emblem", "Rabbit")
    ANCHOR = "anchor", pgettext_lazy("emblem", "Anchor")
    ROCKET = "rocket", pgettext_lazy("emblem", "Rocket")
    TULIP = "tulip", pgettext_lazy("emblem", "Tulip")
    LIGHTNING = "lightning", pgettext_lazy("emblem", "Lightning")
    MOON = "moon", pgettext_lazy("emblem", "Moon")
    STAR = "star", pgettext_lazy("emblem", "Star")
    ACORN = "acorn", pgettext_lazy("emblem", "Acorn")
    KEY = "key", pgettext_lazy("emblem", "Key")
    CASTLE = "castle", pgettext_lazy("emblem", "Castle")
    BOAT = "boat", pgettext_lazy("emblem", "Boat")
    FLAME = "flame", pgettext_lazy("emblem", "Flame")
    CACTUS = "cactus", pgettext_lazy("emblem", "Cactus")
    UMBRELLA = "umbrella", pgettext_lazy("emblem", "Umbrella")
    BELL = "bell", pgettext_lazy("emblem", "Bell")


def any_colour() -> str:
    return random.choice(Colour.values)


def any_emblem() -> str:
    return random.choice(Emblem.values)


def least_used(choices: Sequence[str], used: Iterable[str], preferred: str) -> str:
    """Among equals, `preferred` or else the next after it."""
    counts, first = Counter(used), choices.index(preferred)
    return min([*choices[first:], *choices[:first]], key=counts.__getitem__)


def emblem_options() -> dict[str, dict[str, str]]:
    """For the picker: each choice's name in the reader's language."""
    return {
        "colour": {one.value: str(one.label) for one in Colour},
        "emblem": {one.value: str(one.label) for one in Emblem},
    }
