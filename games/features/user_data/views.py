"""Changing a name or an emblem, making an account a program's, and downloading one's data."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import GuestSerializer, MeSerializer
from accounts.emblems import Colour, Emblem
from accounts.forms import ConfirmationForm
from accounts.joining import SignedInRequest
from emperor_site.common import limits
from emperor_site.common.api import Choice, validated
from emperor_site.common.downloads import download
from emperor_site.common.http import posted
from emperor_site.common.refusals import NotAllowed, flashing_refusals
from games.races.api import RaceView, described
from games.races.namesakes import named
from games.races.serializers import PersonSerializer

from .actions import change_emblem, rename_guest, switch_to_program
from .download import archive_of


class Name(RaceView):
    @described(PersonSerializer, GuestSerializer)
    def post(self, request: Request) -> Response:
        """Change a guest's name, also in their races that are not over."""
        rename_guest(self.user, **validated(GuestSerializer, request.data))
        return Response(named(self.user, {}))


class EmblemSerializer(serializers.Serializer[Any]):
    colour = Choice(Colour.values, required=False)
    emblem = Choice(Emblem.values, required=False)


class OwnEmblem(RaceView):
    @described(MeSerializer, EmblemSerializer)
    def post(self, request: Request) -> Response:
        """Choose your colour, your emblem or both. They mark you everywhere, in past races too."""
        change_emblem(self.user, **validated(EmblemSerializer, request.data))
        return Response(MeSerializer(self.user).data)


@require_POST
@login_required
def change_name(request: SignedInRequest) -> HttpResponse:
    with flashing_refusals(request):
        rename_guest(request.user, request.POST.get("name", ""))
    back = request.POST.get("next", "")
    return redirect(
        back if back[:1] == "/" and url_has_allowed_host_and_scheme(back, None) else "/"
    )


@never_cache
@login_required
def become_program(request: SignedInRequest) -> HttpResponse:
    """It asks first, and for the password, as it cannot be undone."""
    user = request.user
    if user.is_guest:
        raise NotAllowed(_("Only a member's account can be a program's. Sign up first."))
    if user.program:
        return redirect("account")
    form = ConfirmationForm(user, posted(request))
    if not form.is_valid():
        return render(request, "user_data/program.html", {"form": form})
    switch_to_program(user)
    messages.success(request, _("This account is now a program's."))
    return redirect("account")


@require_safe
@never_cache
@login_required
def download_games(request: SignedInRequest) -> StreamingHttpResponse:
    with limits.ARCHIVES.spent_unless_busy(request.user.pk):
        return download(archive_of(request.user), "emperor-games.zip", "application/zip")
