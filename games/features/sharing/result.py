"""A finished race in a few words, from what anyone with its code may see."""

from django.utils.translation import gettext, ngettext

from emperor_site.common.json_data import Json
from games.engine.cards import CARDS
from games.engine_words import VARIANT_NAMES
from games.models import GameStatus
from games.races.names import full_name
from games.races.times import race_time


def result_of(race: Json) -> Json:
    rows = [row for row in race["standings"] if row["place"]]
    if race["target"] < len(CARDS):
        game = gettext("%(variant)s solitaire, first to %(target)d")
    else:
        game = gettext("%(variant)s solitaire")
    return {
        "game": game % {"variant": VARIANT_NAMES[race["variant"]], "target": race["target"]},
        "headline": _headline(race, [row for row in rows if row["place"] == 1]),
        "lines": [row | {"full_name": full_name(row), "outcome": _outcome(row)} for row in rows],
        "target": race["target"],
    }


def _headline(race: Json, winners: list[Json]) -> str:
    if not winners:
        return gettext("The race is over")
    row, players = winners[0], len(winners)
    cards, is_timed = row["best"], row["status"] == GameStatus.WON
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
    elif len(race["standings"]) > 1 and is_timed:
        text = ngettext(
            "%(name)s won with %(cards)d card in %(time)s",
            "%(name)s won with %(cards)d cards in %(time)s",
            cards,
        )
    elif len(race["standings"]) > 1:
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
