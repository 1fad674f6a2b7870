"""What the script of a live page starts from. router.tsx and site.ts give its types."""

from django.http import HttpRequest

from accounts import joining
from accounts.emblems import emblem_options
from emperor_site.common.addresses import is_local, link_is_elsewhere, site_of
from emperor_site.common.json_data import Json
from games.models import Race
from games.models.rating import LOWEST_TARGET

from .bots import rungs
from .forms import OPTIONS


def live_context(request: HttpRequest, snapshot: Json | None, *, as_visitor: bool = False) -> Json:
    """`snapshot` is what the socket will send first, so that the page need not wait for it."""
    user = None if as_visitor else joining.signed_in(request)
    reader = {
        "player": user and user.player,
        "name": user.name if user else "",
        "is_member": joining.is_member(request),
        "is_program": joining.is_program(request),
        "is_nameless": joining.is_nameless(request),
        "is_newcomer": not (user and user.seats.finished().exists()),
        "may_play": joining.may_play(request),
    }
    site = {
        **joining.signup_options(),
        "url": site_of(request),
        "link_is_local": is_local(site_of(request)),
        "link_is_elsewhere": link_is_elsewhere(request),
        "options": OPTIONS,
        "emblem_options": emblem_options(),
        "bots": [rung._asdict() for rung in rungs()],
        "default_settings": Race().settings,
        "lowest_rated_target": LOWEST_TARGET,
    }
    return {"snapshot": snapshot, "reader": reader, "site": site}
