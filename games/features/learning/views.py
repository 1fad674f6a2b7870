"""The lesson's page. It needs no account, and stores nothing."""

from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie

from emperor_site.common.json_data import Json
from games.engine import VARIANTS, Move, Playthrough, Rules, Undo, assists
from games.engine_words import VARIANT_NAMES
from games.models import GameStatus
from games.races import visibility
from games.races.boards import playthroughs_along
from games.races.live_page import live_context
from games.races.state import GameState

from .script import LESSONS, Step, cards_as_dealt


@ensure_csrf_cookie
def lesson(request: HttpRequest, variant: str = "emperor") -> HttpResponse:
    if variant not in LESSONS:
        raise Http404
    lesson = lesson_of(variant) | {"variant_names": VARIANT_NAMES}
    context = {"lesson": lesson, **live_context(request, snapshot=None)}
    return render(request, "learning/lesson.html", context)


@cache
def lesson_of(variant: str) -> Json:
    """Each step with the game before it, and the game after the last. Its texts are lazy."""
    script, rules = LESSONS[variant], Rules(VARIANTS[variant], undo=Undo.OFF)
    play = Playthrough.deal(rules, cards_as_dealt()).replay((0, move) for move in script.opening)
    steps = []
    for step in script.steps:
        move = Move.parse(step.move)
        moves = [] if step.is_refused else assists.shifts(play.position).get(move, [move])
        line = list(map(str, moves))
        plays = playthroughs_along(play, ((0, each) for each in line))
        halfway = [
            _asked(Step(step.title, text, each), [each], before)
            for text, each, before in zip(step.halfway, line[1:], plays[1:-1], strict=True)
        ]
        steps.append(_asked(step, line, play) | {"halfway": halfway})
        play = plays[-1]
    return {"variant": variant, "steps": steps, "ending": script.ending, "game": _shown(play)}


def _asked(step: Step, line: list[str], before: Playthrough) -> Json:
    return step._asdict() | {"line": line, "game": _shown(before)}


def _shown(play: Playthrough) -> Json:
    return visibility.game(GameState(GameStatus.PLAYING, play))
