"""Races made through the real actions, and ways to read the admin's pages."""

import html
import json
import re
from datetime import timedelta

from django.contrib.auth.models import Permission
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.models import User
from games.features.daily.actions import play_daily
from games.features.moderation.actions import report_game
from games.models import Daily, Deal, Report
from games.races.lobby import join_race, start_race
from games.races.moves import resign
from games.races.reading import current_row
from games.races.settings import create_race
from tests.people import boards_along, store_moves

LISTS = [
    "/admin/games/deal/",
    "/admin/games/race/",
    "/admin/games/game/",
    "/admin/accounts/user/",
    "/admin/games/report/",
    "/admin/games/remark/",
    "/admin/games/event/",
]
DEALS, RACES, GAMES, USERS, REPORTS, CHAT_MESSAGES, EVENTS = LISTS


def member(username):
    return User.objects.get_or_create(username=username)[0]


def staff(*permissions):
    """A browser of someone who may do only this."""
    user = User.objects.create_user("staff", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    client = Client()
    client.force_login(user)
    return client


def lobby(*usernames, **settings):
    host, *others = map(member, usernames or ["Ada"])
    race = create_race(host, **{"countdown": 0} | settings)
    for user in others:
        join_race(race.code, user)
    return race


def running(*usernames, moves=(), **settings):
    """A race in which the host has made `moves`."""
    race = lobby(*usernames, **settings)
    race = start_race(race.code, race.host)
    play(race, race.host, moves)
    return race


def finished(*usernames, **settings):
    return finish(running(*usernames, **settings))


def daily_try(clock, username="Ada", seed="of the day"):
    """A finished try at today's deal, which is sealed."""
    if not Daily.objects.filter(day=clock.now.date()).exists():
        deal = Deal.of(seed)
        deal.save()
        end = timezone.now() + timedelta(days=1)
        Daily.objects.create(day=clock.now.date(), variant="emperor", deal=deal, sealed_until=end)
    race = play_daily(member(username), "emperor")
    clock.now = race.starts_at
    race = current_row(race.code)
    play(race, race.host, ["draw"])
    return finish(race)


def reported(race, reason="Too good.", by="cy"):
    """A report of the host's game."""
    report_game(game_of(race), member(by), reason)
    return Report.objects.latest("id")


def play(race, user, moves):
    if moves:
        store_moves(race.code, user, moves, first=race.seating.get(user=user).game.seq + 1)


def finish(race):
    for seat in race.seating.filter(game__status="playing", user__isnull=False):
        resign(race.code, seat.user)
    race.refresh_from_db()
    return race


def game_of(race):
    """The host's game."""
    return race.seating.first().game


def url(row, view="change"):
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_{view}", args=[row.pk])


def found(client, path, **query):
    response = client.get(path, query)
    assert response.status_code == 200
    return list(response.context["cl"].result_list)


def words(markup):
    return " ".join(html.unescape(strip_tags(markup.replace("><", "> <"))).split())


def table_rows(response):
    body = re.search("<tbody>(.*?)</tbody>", response.text, re.DOTALL)[1]
    return [words(row) for row in re.findall("<tr.*?</tr>", body, re.DOTALL)]


def boards(response):
    """The boards on a game's page, unpacked as its script does."""
    replay = json.loads(re.search('id="replay-boards".*?>(.*?)</script>', response.text)[1])
    return boards_along(replay["board"], replay["steps"])
