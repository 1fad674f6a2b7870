from threading import Condition

from cachetools import LRUCache, cached
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from emperor_site.common import limits
from emperor_site.common.addresses import address_of
from emperor_site.common.queues import WorkQueue
from games.races import visibility
from games.races.race_page import race_or_404

from .drawing import png_of
from .result import result_of

PICTURES = WorkQueue(
    limits.PICTURES_UNDER_WAY, _("Many pictures are being drawn."), longest_pause=3
)


@require_safe
@never_cache  # a game may be voided, or a player delete their account
def picture(request: HttpRequest, code: str) -> HttpResponse:
    limits.COSTLY_READS.spend_for(request.user.pk, address_of(request))
    state = race_or_404(code)
    if not state.race.is_finished:
        raise Http404
    result = result_of(visibility.race(state))
    svg = render_to_string("sharing/picture.svg", {"result": result})
    return HttpResponse(_drawn(svg), content_type="image/png")


@cached(LRUCache(4_000_000, len), condition=Condition())
def _drawn(svg: str) -> bytes:
    """The SVG is the cache's key, so each language has its own picture."""
    return PICTURES.run(png_of, svg)
