"""Asking for a review, and starting practice: the same deal, with some moves already made."""

from collections.abc import Sequence

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from emperor_site.common import limits
from emperor_site.common.refusals import Invalid, NotAllowed
from games.engine import Move
from games.models import Game, GameStatus, Race, Review
from games.models.race import PRACTICE
from games.races.changes import RaceChanged, announce
from games.races.lobby import start_race
from games.races.locking import lock_and_advance
from games.races.logs import GameLog, Mover, save_moves
from games.races.moves import log_of, resign
from games.races.settings import create_race
from games.races.state import RaceState
from games.races.visibility.finished import game_of_a_public_deal

from .tries import kept_moves

LONGEST_HEAD_START = 1000  # moves, which are stored in one transaction


def request_review(game: Game, user: User) -> None:
    if Review.objects.filter(game=game).exists():
        return
    limits.REVIEWS.spend(user.pk)
    review = Review(game=game)
    if game.status == GameStatus.WON:
        review.proven = game.seq
    Review.objects.bulk_create([review], ignore_conflicts=True)
    announce(RaceChanged(game.race.code, game.race.version))  # which wakes the background tasks


def moves_up_to(state: RaceState, user_id: int | None, player: str, seq: int) -> list[Move]:
    """The first `seq` moves of a game, without those that were undone or of an earlier try."""
    game = game_of_a_public_deal(state, user_id, player)
    if not 0 <= seq <= game.seq:
        raise Invalid.of_field("seq", _("Must be from 0 to %(last)d."), last=game.seq)
    moves = _first_moves(game, seq)
    kept = [moves[index] for index in kept_moves(moves)]
    if len(kept) > LONGEST_HEAD_START:
        text = _("Practice can begin at most %(limit)s moves into a game.")
        raise NotAllowed(text, limit=intcomma(LONGEST_HEAD_START))
    return kept


@transaction.atomic
def start_practice(user: User, source: Race, moves: Sequence[Move]) -> Race:
    names = ("variant", "worry_back", "target", "restarts", "daily")
    kept = {name: getattr(source, name) for name in names}
    race = create_race(user, seed=source.dealt.seed, head_start=len(moves), **kept, **PRACTICE)
    race = start_race(race.code, user)
    [mover] = Mover.of([race.pk], [user.pk])
    log = GameLog(race, mover)
    for move in moves:
        log.append(move, 0, mover)
    if log.state.status == GameStatus.WON:
        raise NotAllowed(_("The game was won by then. Choose an earlier move."))
    save_moves([log])
    return race


@transaction.atomic
def start_over(code: str, user: User) -> Race:
    """Ends a practice game, and begins another at the position where that one began.

    The move `restart` cannot do this, as it goes back to the deal.
    """
    race, _now = lock_and_advance(code)
    if race.head_start is None:
        raise NotAllowed(_("This is not a practice game."))
    log = log_of(race, user)
    if log.state.is_playing:
        resign(code, user)
    return start_practice(user, race, _first_moves(race.games.get(), race.head_start))


def _first_moves(game: Game, count: int) -> list[Move]:
    texts = game.moves.filter(seq__lte=count).order_by("seq").values_list("text", flat=True)
    return list(map(Move.parse, texts))
