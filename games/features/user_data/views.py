"""Changing a guest's name, and downloading one's data."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import GuestSerializer
from accounts.joining import SignedInRequest
from emperor_site.common import limits
from emperor_site.common.api import validated
from emperor_site.common.downloads import download
from emperor_site.common.refusals import flashing_refusals
from games.races.api import RaceView, described
from games.races.serializers import PersonSerializer

from .actions import rename_guest
from .download import archive_of


class Name(RaceView):
    @described(PersonSerializer, GuestSerializer)
    def post(self, request: Request) -> Response:
        """Change a guest's name, also in their races that are not over."""
        rename_guest(self.user, **validated(GuestSerializer, request.data))
        return Response({"player": self.user.player, "name": self.user.name})


@require_POST
@login_required
def change_name(request: SignedInRequest) -> HttpResponse:
    with flashing_refusals(request):
        rename_guest(request.user, request.POST.get("name", ""))
    back = request.POST.get("next", "")
    return redirect(
        back if back[:1] == "/" and url_has_allowed_host_and_scheme(back, None) else "/"
    )


@require_safe
@never_cache
@login_required
def download_games(request: SignedInRequest) -> StreamingHttpResponse:
    with limits.ARCHIVES.spent_unless_busy(request.user.pk):
        return download(archive_of(request.user), "emperor-games.zip", "application/zip")
