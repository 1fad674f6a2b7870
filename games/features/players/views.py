"""A player's profile, as a page and in the API, and the list of their own races."""

from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.joining import signed_in
from emperor_site.common.paging import CURSOR, chosen_page, page_of
from games.engine import VARIANTS
from games.features.daily.queries import streak_of
from games.features.ladder.queries import ladder_of
from games.models import Daily
from games.races.api import SignedInView, described
from games.races.reading import summarised, summary_of
from games.races.serializers import RaceListSerializer

from . import charts, queries


@never_cache
def player(request: HttpRequest, player: str) -> HttpResponse:
    reader = signed_in(request)
    try:
        user = queries.find_player(player)
    except queries.NoSuchPlayer:
        if reader and player.isprintable() and reader.seats.filter(player=player.lower()).exists():
            return redirect("player", reader.player)  # it was their key as a guest
        raise Http404 from None
    careers = queries.careers_of(user)
    page = chosen_page(request, queries.history_of(user))
    context = {
        "profile": user,
        "totals": queries.totals_of(careers),
        "fastest_sprints": queries.fastest_sprints(user),
        "is_own": reader == user,
        "careers": {key: careers[key] for key in VARIANTS if key in careers},
        "head_to_head": queries.head_to_head(reader, user) if reader and reader != user else None,
        "ladder": ladder_of(user.pk),
        "streak": streak_of(user.pk, Daily.today()),
        "rating_chart": charts.rating_chart(user),
        "chart": charts.score_chart(user),
        "sprints": charts.week_chart(user),
        "history": list(queries.past_games(user, list(page), request.user.pk)),
        "page": page,
    }
    return render(request, "players/profile.html", context)


@never_cache
def weeks(request: HttpRequest, player: str) -> HttpResponse:
    """The profile's chart again, for a page that has found out its reader's `zone`."""
    try:
        user, zone = queries.find_player(player), ZoneInfo(request.GET.get("zone", ""))
    except (queries.NoSuchPlayer, ZoneInfoNotFoundError, ValueError, OSError):
        raise Http404 from None
    with timezone.override(zone):
        return render(request, "players/sprints.html", {"sprints": charts.week_chart(user)})


class FastestSprintSerializer(s.Serializer[Any]):
    variant = s.CharField()
    target = s.IntegerField()
    ms = s.IntegerField(help_text="On the race clock, which runs on through starting over.")
    sprints = s.IntegerField(help_text="How many it is the fastest of.")


class LadderSerializer(s.Serializer[Any]):
    rating = s.IntegerField()
    races = s.IntegerField()


class ProfileSerializer(s.Serializer[Any]):
    player = s.CharField()
    name = s.CharField()
    colour = s.CharField()
    emblem = s.CharField()
    program = s.BooleanField(help_text="Whether a program plays this account.")
    games = s.IntegerField(help_text="In finished races, and not voided.")
    races_won = s.IntegerField(help_text="Wins as pages count them: sprints too, and against bots.")
    wins = s.IntegerField(help_text="Games in which all 104 cards went home.")
    firsts = s.IntegerField(help_text="First places in races against other people.")
    bests = s.DictField(child=s.IntegerField(), help_text="By variant, of games that set records.")
    ratings = s.DictField(child=s.IntegerField(), help_text="By variant.")
    fastest_sprints = FastestSprintSerializer(many=True)
    ladder = LadderSerializer(allow_null=True, help_text="Null before their first quick race.")


class Profile(APIView):
    @described(ProfileSerializer)
    def get(self, request: Request, player: str) -> Response:
        """A member's or a guest's results. The key may be in any letter case."""
        return Response(queries.profile_of(queries.find_player(player)))


class OwnRaces(SignedInView):
    @described(RaceListSerializer, parameters=[CURSOR])
    def get(self, request: Request) -> Response:
        """The races in which you have a seat: unfinished ones first, and then newest first."""
        races = summarised(queries.races_in_order(self.user))
        return page_of(races, request, lambda race: self.show(summary_of(race)), by="rank")
