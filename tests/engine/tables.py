"""Games to test on: laid out by hand, or played at random."""

from random import Random

from hypothesis import strategies as st

from games.engine import VARIANTS, Playthrough, Position, Rules, Undo, deal_cards
from games.engine.cards import CARDS
from games.engine.moves import RESTART
from games.engine.position import Column


def table(*columns, waste="", stock="KC", home=(), rest="KD", variant="emperor", **options):
    """A game in which each column is like "9S | 8H 7C", with face-down cards before the bar.

    `home` has the heights of the foundations, and the other columns hold `rest`.
    """
    unused = list(CARDS)

    def card(text):
        found = next((card for card in unused if card.text == text), None)
        if found:
            unused.remove(found)
        return found or next(card for card in CARDS if card.text == text)

    def pile(text):
        return tuple(map(card, text.split()))

    heights = [*home, *[0] * 8][:8]
    foundations = tuple(
        tuple(card(CARDS[index // 2 * 13 + rank].text) for rank in range(height))
        for index, height in enumerate(heights)
    )
    texts = [*columns, *[rest] * 10][:10]
    piles = tuple(Column(*map(pile, text.rpartition("|")[::2])) for text in texts)
    rules = Rules(VARIANTS[variant], **options)
    position = Position(rules, piles, foundations, pile(waste), pile(stock))
    return Playthrough(position, best=position.score)


def after(play, moves):
    return play.replay((1000 * n, move) for n, move in enumerate(moves.split(), 1))


def random_game(rules, seed, most_moves):
    """The playthroughs of a game, and its log. Left to chance, a restart would come too often."""
    random = Random(seed)
    plays, log = [Playthrough.deal(rules, deal_cards(seed))], []
    while len(log) < most_moves and (legal := plays[-1].legal_moves()):
        [move] = random.choices(legal, [0.1 if move is RESTART else 1 for move in legal])
        log.append((10 * len(log), move.text))
        plays.append(plays[-1].play(move, log[-1][0]))
    return plays, log


@st.composite
def games(draw):
    variant, undo = (draw(st.sampled_from(list(kind))) for kind in (VARIANTS.values(), Undo))
    target = draw(st.sampled_from([104, 104, 8]))
    rules = Rules(variant, draw(st.booleans()), undo, target, restarts=draw(st.booleans()))
    return random_game(rules, draw(st.integers(0, 10**6)), most_moves=250)
