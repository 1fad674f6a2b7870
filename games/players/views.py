"""A player's profile, as a page and in the API, and their games as a download."""

from collections.abc import AsyncIterator, Iterator
from threading import Lock
from typing import Any

from asgiref.sync import sync_to_async
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView
from zipstream import ZIP_DEFLATED, ZipStream

from accounts.joining import SignedInRequest, signed_in
from accounts.models import User
from emperor_site.common import limits
from emperor_site.common.paging import chosen_page
from emperor_site.common.pools import Queue
from games.engine import VARIANTS
from games.models import Race, RaceStatus
from games.races import visibility
from games.races.api import described
from games.races.reading import load_race

from . import naming, queries, score_chart, sprint_chart

ARCHIVES = Queue(limits.ARCHIVES_UNDER_WAY, "Others are downloading their games.", longest_pause=5)
_packing = Lock()


@never_cache
def player(request: HttpRequest, player: str) -> HttpResponse:
    reader = signed_in(request)
    try:
        user = queries.find_player(player)
    except queries.NoSuchPlayer:
        if reader and player.isprintable() and reader.seats.filter(player=player.lower()).exists():
            return redirect("player", reader.player)  # the guest that they were
        raise Http404 from None
    careers = queries.careers_of(user)
    page = chosen_page(request, queries.history_of(user))
    races = queries.summaries_of(list(page))
    context = {
        "profile": queries.profile_of(user, careers),
        "is_guest": user.is_guest,
        "is_own": reader == user,
        "careers": {key: careers[key] for key in VARIANTS if key in careers},
        "head_to_head": queries.head_to_head(reader, user) if reader and reader != user else None,
        "chart": score_chart.draw(queries.latest_scores(user, score_chart.MOST_GAMES)),
        "sprints": sprint_chart.of(user),
        "history": [queries.past_game(race, user, request.user.pk) for race in races],
        "page": page,
    }
    return render(request, "games/players/profile.html", context)


class ProfileSerializer(s.Serializer[Any]):
    player = s.CharField()
    name = s.CharField()
    games = s.IntegerField(help_text="In finished races, and not voided.")
    wins = s.IntegerField(help_text="Games in which all 104 cards went home.")
    firsts = s.IntegerField(help_text="First places in races against other people.")
    bests = s.DictField(child=s.IntegerField(), help_text="By variant, of games that set records.")
    ratings = s.DictField(child=s.IntegerField(), help_text="By variant.")


class Profile(APIView):
    @described(ProfileSerializer)
    def get(self, request: Request, player: str) -> Response:
        """A member's or a guest's results. The key may be in any letter case."""
        user = queries.find_player(player)
        return Response(queries.profile_of(user, queries.careers_of(user)))


@require_safe
@never_cache
@login_required
def download_games(request: SignedInRequest) -> StreamingHttpResponse:
    chunks = _chunks(request.user)
    with limits.ARCHIVES.spent_unless_busy(request.user.pk):
        next(chunks)  # it takes a place in the queue, and keeps it for as long as it lasts
    disposition = content_disposition_header(as_attachment=True, filename="emperor-games.zip")
    return StreamingHttpResponse(
        _stream_archive(chunks),
        content_type="application/zip",
        headers={"Content-Disposition": disposition},
    )


async def _stream_archive(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Asynchronous, because under ASGI Django reads a plain iterator whole before it sends any."""

    @sync_to_async
    def read() -> bytes | None:
        with _packing:  # so that all downloads together keep one thread busy
            return next(chunks, None)

    while (chunk := await read()) is not None:
        yield chunk


def _chunks(user: User) -> Iterator[bytes]:
    with ARCHIVES.place():
        yield b""
        finished = Race.objects.filter(seating__user=user, status=RaceStatus.FINISHED)
        archive = ZipStream(compress_type=ZIP_DEFLATED)
        for code in finished.order_by("id").values_list("code", flat=True):
            state = load_race(code, with_boards=False)
            if visibility.deal_is_public(state.race):  # without its seed, a record proves nothing
                name = f"{state.race.starts_at:%Y-%m-%d}-{state.race.variant}-{code}.json"
                archive.add(visibility.record_text(state, user.pk), name)
                ARCHIVES.step_aside()
                yield b"".join(archive.all_files())  # now, so that one record is held at a time
        yield b"".join(archive.footer())


routes = [path("players/<str:player>/", Profile.as_view()), path("me/name/", naming.Name.as_view())]
pages = [
    path("players/<str:player>/", player, name="player"),
    path("accounts/games.zip", download_games, name="account_games"),
    path("accounts/name/", naming.change_name, name="change_name"),
]
