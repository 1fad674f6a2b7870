"""A finished race in a few words, from what anyone with its code may see."""

from typing import NamedTuple

from django.db.models import Count, Q
from django.utils.translation import gettext, ngettext

from emperor_site.common.json_data import Json
from games.engine.cards import CARDS
from games.engine_words import VARIANT_NAMES
from games.models import GameStatus, Round
from games.races.names import full_name
from games.races.namesakes import marks, named
from games.races.times import race_time

MOST_LINES = 5  # the picture has room for so many winners' emblems
STEPS = 3  # of the podium


class Places(NamedTuple):
    leaders: list[Json]  # rows like those of the standings
    placed: int
    winners: int


def result_of(race: Json) -> Json:
    """A round's result is that of all who came to it, once its last heat is over."""
    played = Round.objects.get(races__code=race["code"]) if race["round"] else None
    places = _in_the_field(played) if played else _in_the_race(race)
    if race["target"] < len(CARDS):
        game = gettext("%(variant)s solitaire, first to %(target)d")
    else:
        game = gettext("%(variant)s solitaire")
    lines = [
        row | {"full_name": full_name(row), "outcome": _outcome(row)} for row in places.leaders
    ]
    podium = lines[:STEPS] if places.placed > 1 and not race["together"] else []
    is_open = played and played.is_open
    headline = gettext("The round is still on") if is_open else _headline(race, places)
    return {
        "game": game % {"variant": VARIANT_NAMES[race["variant"]], "target": race["target"]},
        "headline": headline,
        "is_latin": max(headline) <= "ÿ",  # the display font has no other letters
        "leaders": lines[:STEPS],
        "winners": lines[: places.winners],
        "podium": podium,
        "others": places.placed - len(podium),
        "has_keepsake": bool(lines) and lines[0]["best"] == len(CARDS) and not race["head_start"],
        "target": race["target"],
    }


def _in_the_race(race: Json) -> Places:
    rows = [row for row in race["standings"] if row["place"]]
    return Places(rows[:MOST_LINES], len(rows), sum(row["place"] == 1 for row in rows))


def _in_the_field(played: Round) -> Places:
    placed = played.scores.filter(place__isnull=False)
    scores = placed.select_related("seat__game", "seat__user").order_by("place", "pk")[:MOST_LINES]
    marked = marks([score.seat for score in scores])
    leaders = [
        named(score.seat, marked)
        | {"place": score.place, "best": game.best, "best_ms": game.best_ms, "status": game.status}
        for score in scores
        if (game := score.seat.game)
    ]
    counts = placed.aggregate(placed=Count("pk"), winners=Count("pk", filter=Q(place=1)))
    return Places(leaders, **counts)


def _headline(race: Json, places: Places) -> str:
    if not places.winners:
        return gettext("The race is over")
    row, players = places.leaders[0], places.winners
    cards, is_timed = row["best"], row["status"] == GameStatus.WON
    had_rivals = len(race["standings"]) > 1
    if players > 1 and not race["together"]:
        text = ngettext(
            "%(players)d player has first place", "%(players)d players share first place", players
        )
    elif players > 1 and is_timed:
        text = ngettext(
            "The team reached %(cards)d card in %(time)s",
            "The team reached %(cards)d cards in %(time)s",
            cards,
        )
    elif players > 1:
        text = ngettext(
            "The team reached %(cards)d card", "The team reached %(cards)d cards", cards
        )
    elif cards == len(CARDS):
        text = gettext("%(name)s brought all 104 cards home in %(time)s")
    elif had_rivals and is_timed:
        text = ngettext(
            "%(name)s won with %(cards)d card in %(time)s",
            "%(name)s won with %(cards)d cards in %(time)s",
            cards,
        )
    elif had_rivals:
        text = ngettext(
            "%(name)s won with %(cards)d card", "%(name)s won with %(cards)d cards", cards
        )
    elif is_timed:
        text = ngettext(
            "%(name)s reached %(cards)d card in %(time)s",
            "%(name)s reached %(cards)d cards in %(time)s",
            cards,
        )
    else:
        text = ngettext(
            "%(name)s reached %(cards)d card", "%(name)s reached %(cards)d cards", cards
        )
    return text % {
        "name": full_name(row),
        "players": players,
        "cards": cards,
        "time": race_time(row["best_ms"]),
    }


def _outcome(row: Json) -> str:
    if row["status"] == GameStatus.WON:
        text = ngettext("%(cards)d card in %(time)s", "%(cards)d cards in %(time)s", row["best"])
    else:
        text = ngettext("%(cards)d card", "%(cards)d cards", row["best"])
    return text % {"cards": row["best"], "time": race_time(row["best_ms"])}
