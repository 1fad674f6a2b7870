from dataclasses import replace
from itertools import count, islice

from games.engine import VARIANTS, Move, Playthrough, Position, Rules, deal_cards
from games.engine.position import Column


def dealt(seed, variant="emperor", worry_back=False):
    return Position.deal(Rules(VARIANTS[variant], worry_back), deal_cards(seed))


def ticks():
    """A clock that gains a second each time it is read, so that a search is the same everywhere."""
    return count().__next__


def end_of(position, line):
    """Where the server's own judge says that a line leads."""
    return Playthrough(position).replay((0, move.text) for move in line)


def moves(text):
    return [Move.parse(word) for word in text.split()]


def with_hidden_cards_shuffled(position, random):
    cards = iter(random.sample(position.face_down, len(position.face_down)))
    columns = tuple(Column(tuple(islice(cards, len(down))), up) for down, up in position.columns)
    return replace(position, columns=columns, stock=tuple(cards))
