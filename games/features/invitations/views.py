"""The inbox's page, and the API of the inbox, blocks and rivals."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.joining import SignedInRequest
from emperor_site.common.api import Boolean, Integer, validated
from emperor_site.common.paging import CURSOR, chosen_page, page_of
from emperor_site.common.refusals import flashing_refusals
from games.models import NoticeKind, Outcome
from games.races.api import SignedInView, described
from games.races.namesakes import named
from games.races.serializers import PersonSerializer, PlayerSerializer

from . import queries
from .actions import decline, mark_seen, set_blocked


class NoticeSerializer(PersonSerializer):
    id = s.IntegerField()
    kind = s.ChoiceField(NoticeKind.values)
    player = s.CharField(allow_null=True, help_text="Null from an event or a moderator.")
    colour = s.CharField(required=False, help_text="Only from a player.")
    emblem = s.CharField(required=False, help_text="Only from a player.")
    race = s.CharField(allow_null=True)
    event = s.CharField(allow_null=True, help_text="The code of the event that it is from.")
    at = s.DateTimeField()
    open = s.BooleanField(help_text="Whether you can take it up, and have not.")
    seen = s.BooleanField()
    outcome = s.ChoiceField(
        Outcome.values, allow_null=True, help_text="Theirs, against your ghost."
    )
    results = s.IntegerField(help_text="How many of a rival's results were voided.")
    points = s.DictField(child=s.IntegerField(), help_text="Given back: by variant, or `ladder`.")
    details = s.CharField(help_text="In English: what follows from a moderator's action.")
    says = s.CharField(help_text="In English: what follows the name.")
    action = s.CharField(help_text="In English: a word for the link to `path`.")
    path = s.CharField(help_text="The page that it leads to.")


class InboxSerializer(s.Serializer[Any]):
    results = NoticeSerializer(many=True)
    next = s.URLField(allow_null=True)


class SeenSerializer(s.Serializer[Any]):
    ids = s.ListField(child=Integer(min_value=1, max_value=2**63 - 1), max_length=100)


class BlockSerializer(PlayerSerializer):
    blocked = Boolean()


class PeopleSerializer(s.Serializer[Any]):
    results = PersonSerializer(many=True)


class Inbox(SignedInView):
    @described(InboxSerializer, parameters=[CURSOR])
    def get(self, request: Request) -> Response:
        """Invitations, challenges, and news of your ghosts, events and ratings. Newest first."""
        return page_of(queries.notices().filter(user=self.user), request, queries.show_notice)


class Seen(SignedInView):
    @described(SeenSerializer, SeenSerializer)
    def post(self, request: Request) -> Response:
        """Say that these notices are no longer new."""
        fields = validated(SeenSerializer, request.data)
        mark_seen(self.user, **fields)
        return Response(fields)


class Blocks(SignedInView):
    @described(PeopleSerializer)
    def get(self, request: Request) -> Response:
        """Whom you have blocked."""
        return Response({"results": queries.blocked_by(self.user)})

    @described(PeopleSerializer, BlockSerializer)
    def post(self, request: Request) -> Response:
        """Hear nothing more from someone, or take that back. They are not told."""
        set_blocked(self.user, **validated(BlockSerializer, request.data))
        return self.get(request)


class Rivals(SignedInView):
    @described(PeopleSerializer)
    def get(self, request: Request) -> Response:
        """Members whom you have raced lately."""
        return Response({"results": [named(one, {}) for one in queries.rivals_of(self.user)]})


@require_POST
@login_required
def decline_challenge(request: SignedInRequest, notice_id: int) -> HttpResponse:
    decline(request.user, notice_id)
    return redirect("inbox")


@never_cache
@login_required
def inbox(request: SignedInRequest) -> HttpResponse:
    """A POST blocks or unblocks someone."""
    if request.method == "POST":
        blocked = request.POST.get("block")
        with flashing_refusals(request):
            set_blocked(request.user, blocked or request.POST.get("unblock", ""), bool(blocked))
        return redirect("inbox")
    page = chosen_page(request, queries.notices().filter(user=request.user))
    context = {
        "page": page,
        "notices": [queries.notice_for_page(notice) for notice in page],
        "blocked": queries.blocked_by(request.user),
    }
    mark_seen(request.user, [notice.pk for notice in page])
    return render(request, "invitations/inbox.html", context)
