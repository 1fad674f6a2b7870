"""A result as a line of text, for a chat."""

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from emperor_site.common.addresses import site_of
from emperor_site.common.bidi import isolate, link_in_text
from games.models import Daily, Game
from games.races.times import race_time

_SQUARES = 8
# By whether it is a sprint, and whether it had hints.
_LINES = {
    (False, False): _("Daily %(variant)s %(day)s %(bar)s %(score)s in %(time)s %(link)s"),
    (False, True): _(
        "Daily %(variant)s %(day)s %(bar)s %(score)s in %(time)s, with hints %(link)s"
    ),
    (True, False): _("Daily %(variant)s sprint %(day)s %(bar)s %(score)s in %(time)s %(link)s"),
    (True, True): _(
        "Daily %(variant)s sprint %(day)s %(bar)s %(score)s in %(time)s, with hints %(link)s"
    ),
}
# By whether it is a sprint. With no card home there is no time, and no hint has helped.
_LINES_WITHOUT_CARDS = {
    False: _("Daily %(variant)s %(day)s %(bar)s %(score)s %(link)s"),
    True: _("Daily %(variant)s sprint %(day)s %(bar)s %(score)s %(link)s"),
}


def line_to_share(request: HttpRequest, daily: Daily, game: Game) -> str:
    """Its bar shows only the score. A bar for each foundation would give cards away."""
    is_sprint = daily.is_sprint
    line = _LINES[is_sprint, game.hinted] if game.best else _LINES_WITHOUT_CARDS[is_sprint]
    return line % {
        "variant": daily.get_variant_display(),
        "day": isolate(str(daily.day)),
        "bar": isolate(("■" * (game.best * _SQUARES // daily.target)).ljust(_SQUARES, "□")),
        "score": isolate(f"{game.best}/{daily.target}"),
        "time": race_time(game.best_ms),
        "link": link_in_text(site_of(request) + daily.get_absolute_url()),
    }
