"""The Report button of a table or a profile. report.tsx gives the types of what it is handed."""

import json
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from django import template
from django.template.defaultfilters import date
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts import joining
from accounts.models import User
from emperor_site.common.json_data import Json
from games.models import Daily, GameStatus
from games.races.times import race_time

register = template.Library()
_button = register.inclusion_tag("moderation/report_button.html", takes_context=True)


@_button
def report_in_daily(context: template.Context, daily: Daily, rows: Iterable[Json]) -> Json:
    def suspect(row: Json) -> Json:
        player = row["username"].lower()
        subjects = [_daily_game(daily, player), *([_name(player)] if row["player"] else [])]
        return {"player": player, "name": row["name"], "mark": row["mark"], "subjects": subjects}

    return _props(context, map(suspect, rows))


@_button
def report_in_leaderboard(context: template.Context, rows: Iterable[Any]) -> Json:
    users = [row.user for row in rows if hasattr(row, "user")]  # a bot's rung has none
    return _props(context, (_suspect(user, []) | {"games_elsewhere": True} for user in users))


@_button
def report_in_profile(context: template.Context, user: User, history: Iterable[Json]) -> Json:
    """With the games whose race or daily table the reader can open."""
    games = []
    for game in history:
        race = game["race"]
        if game["status"] == GameStatus.VOIDED:
            continue
        if race.is_daily_try and not (game["hinted"] or user.program):
            subject = _daily_game(race.daily, user.player)
        elif game["url"] and not race.is_sealed:
            body = {"player": game["player"]}
            subject = {"kind": "game", "route": f"races/{race.code}/report/", "body": body}
        else:
            continue
        games.append(subject | {"detail": _which(game)})
    return _props(context, [_suspect(user, games)])


def _which(game: Json) -> str:
    race = game["race"]
    return _("Their game of %(day)s: %(variant)s, best %(best)d in %(time)s") % {
        "day": date(race.finished_at, pgettext("date format", "j M")),
        "variant": race.get_variant_display(),
        "best": game["best"],
        "time": race_time(game["best_ms"]),
    }


def _suspect(user: User, games: list[Json]) -> Json:
    return {"player": user.player, "name": user.name, "subjects": [_name(user.player), *games]}


def _name(player: str) -> Json:
    return {"kind": "name", "route": f"players/{quote(player)}/report-name/"}


def _daily_game(daily: Daily, player: str) -> Json:
    body = {"day": str(daily.day), "variant": daily.variant, "format": daily.format}
    return {"kind": "game", "route": "daily/report/", "body": body | {"player": player}}


def _props(context: template.Context, people: Iterable[Json]) -> Json:
    request = context["request"]
    own = user.player if (user := joining.signed_in(request)) else None
    others = [person for person in people if person["player"] != own]
    reader = {"player": own, "may_play": joining.may_play(request)}
    return {"props": others and json.dumps({"people": others, "reader": reader})}
