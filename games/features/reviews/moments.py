"""Moments to learn from, as facts about the game or the winning line. `words.py` words them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine import Card, Move, Position
from games.engine.moves import COLUMNS, DRAW, FOUNDATION, RESTART, WASTE
from games.solver.lines import replay

_SOON = 6  # moves
_RUSH = 10  # moves, as the sentence "then_home" says


class Fact(NamedTuple):
    """The code of one sentence, and its values. Cards are in the engine's notation."""

    code: str
    card: str = ""
    base: str = ""
    number: int = 0


class Moment(NamedTuple):
    move_index: int  # in its try
    played: Fact
    instead: list[Fact]
    cards: Sequence[Card | None]  # those that the facts name
    empty_column: str = ""  # the column that the facts name


def turning_point(index: int, position: Position, played: Move, line: Sequence[Move]) -> Moment:
    """The move that was `played`, and what it took from the `line` that wins from `position`."""
    if played is RESTART:
        return _by_its_first_move(index, position, Fact("started_over"), line)
    if played is DRAW:
        moved, blocked = None, position.waste[-1] if position.waste else None
        did = Fact("buried", blocked.text) if blocked else Fact("drew")
    else:
        moved, did = _card_of(played, position), _move_fact("went", played, position)
        blocked = moved if played.target == FOUNDATION else _base_of(played, position)

    for before, (move, here) in enumerate(zip(line, replay(position, line), strict=False)):
        if move is not DRAW and (use := _use_of(blocked, played, moved, move, here)):
            cards = [blocked, _card_of(move, here), _base_of(move, here)]
            instead = [use, *_gain_of(move, here)]
            if before:
                instead.append(Fact("later") if before > _SOON else Fact("after", number=before))
            hidden = [card for card in dict.fromkeys(cards) if card and card in position.face_down]
            instead += [Fact("hidden", card.text) for card in hidden]
            return Moment(index, did, instead, [moved, *cards], "" if blocked else played.target)
    return _by_its_first_move(index, position, did, line, blocked)


def breakthrough(index: int, position: Position, played: Move, rest: Sequence[Move]) -> Moment:
    """A build that was `played`, and what came of it in the `rest` of the try."""
    then = Fact("then_home", number=cards_home_soon(rest))
    cards = [_card_of(played, position), base := _base_of(played, position)]
    did, gain = _move_fact("went", played, position), _gain_of(played, position)
    gain = [fact._replace(code=f"{fact.code}_as_played") for fact in gain]
    return Moment(index, did, [*gain, then], cards, "" if base else played.target)


def cards_home_soon(moves: Sequence[Move]) -> int:
    return sum(move.target == FOUNDATION for move in moves[:_RUSH])


def _by_its_first_move(
    index: int, position: Position, did: Fact, line: Sequence[Move], blocked: Card | None = None
) -> Moment:
    if (first := line[0]) is DRAW:
        return Moment(index, did, [Fact("draws_first")], [blocked])
    instead = [_move_fact("first_moves", first, position), *_gain_of(first, position)]
    return Moment(index, did, instead, [_card_of(first, position), _base_of(first, position)])


def _use_of(
    blocked: Card | None, played: Move, moved: Card | None, move: Move, here: Position
) -> Fact | None:
    """What a `move` of the line does with the card or the empty column that `played` blocked."""
    card, base = _card_of(move, here), _base_of(move, here)
    is_twin = moved is not None and moved is not card and moved.text == card.text
    if blocked is None:
        fills_a_column = move.target in COLUMNS and base is None
        if played.target in COLUMNS and fills_a_column and card is not moved:
            return Fact("needs_column_for_twin" if is_twin else "needs_column", card.text)
    elif base is blocked:
        return Fact("needs_base_for_twin" if is_twin else "needs_base", card.text, blocked.text)
    elif card is blocked and move.target != played.target:
        return _move_fact("moves", move, here)
    return None


def worst_slip(
    positions: Sequence[Position], moves: Sequence[Move], is_one_of_several_tries: bool = False
) -> Moment | None:
    """A draw that passed over a good move in plain sight, with a card that then never moved."""
    if not (slips := list(_slips(positions, moves))):
        return None
    _, index, missed = min(slips, key=lambda slip: slip[:2])
    position = positions[index]
    card = _card_of(missed, position)
    did = Fact("buried" if missed.source == WASTE else "passed_over", card.text)
    stayed = Fact("stayed_in_try" if is_one_of_several_tries else "stayed", card.text)
    instead = [_move_fact("could_go", missed, position), *_gain_of(missed, position), stayed]
    return Moment(index, did, instead, [card, _base_of(missed, position)])


def _slips(positions: Sequence[Position], moves: Sequence[Move]) -> Iterator[tuple[int, int, Move]]:
    """For each missed move: its rank (0 is the most obvious), the draw's index, and the move."""
    moved_later: set[Card] = set()
    for index in reversed(range(len(moves))):
        position, move = positions[index], moves[index]
        if move is not DRAW:
            moved_later.update(position.face_up(move.source)[-move.count :])
            continue
        for missed in position.legal_moves():
            if missed is DRAW or _card_of(missed, position) in moved_later:
                continue
            gain, is_buried = _gain_of(missed, position), missed.source == WASTE
            if missed.target == FOUNDATION and missed.source in (WASTE, *COLUMNS):
                yield 0 if is_buried else 1, index, missed
            elif _base_of(missed, position) and (gain or is_buried):
                yield 2 if gain else 3, index, missed


def _card_of(move: Move, position: Position) -> Card:
    """The card that is moved. Of a run, the highest."""
    return position.face_up(move.source)[-move.count]


def _base_of(move: Move, position: Position) -> Card | None:
    """The card in a column that the move builds on."""
    cards = () if move.target == FOUNDATION else position.face_up(move.target)
    return cards[-1] if cards else None


def _move_fact(prefix: str, move: Move, position: Position) -> Fact:
    card = _card_of(move, position).text
    if base := _base_of(move, position):
        return Fact(f"{prefix}_onto", card, base.text)
    return Fact(f"{prefix}_home" if move.target == FOUNDATION else f"{prefix}_to_empty", card)


def _gain_of(move: Move, position: Position) -> list[Fact]:
    """What the move does for the column that it leaves, if anything."""
    if move.source not in COLUMNS:
        return []
    after, column = position.play(move), COLUMNS.index(move.source) + 1
    if not after.face_up(move.source):
        return [Fact("empties", number=column)]
    return [Fact("turns_up", number=column)] if after.turned_a_card_since(position) else []
