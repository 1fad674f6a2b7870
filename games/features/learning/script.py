"""What the lesson says, and the moves that it asks for. The engine plays them on one set deal."""

from random import Random
from typing import NamedTuple

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise, StrPromise

from games.engine.cards import CARDS, Card
from games.races.formats import GENTLE

# From the bottom up. A dot is any card. As dealt, the only moves are those that the lesson wants.
_COLUMNS = [
    ". . . 5C",
    ". 8S 6S 7D",
    ". . . KS",
    "3H JS 2H AH",
    ". . . 8D",
    ". . . TC",
    ". . KD 8C",
    ". . . 5S",
    ". . . KH",
    ". . . TS",
]
_FIRST_DRAWN = "QD"


class Step(NamedTuple):
    title: StrPromise
    text: StrPromise
    move: str
    is_marked: bool = True  # or else only once the learner hesitates or errs
    is_refused: bool = False
    # For a run that is moved a card at a time: what to say after each move but the last.
    halfway: tuple[StrPromise, ...] = ()


class Lesson(NamedTuple):
    steps: list[Step]
    ending: StrOrPromise
    opening: tuple[str, ...] = ()  # moves that have been made


LESSONS = {
    "emperor": Lesson(
        [
            Step(
                _("Aces go home"),
                _("A card scores when it is home, on a foundation. Tap the A♥, then its place."),
                "t4-f",
            ),
            Step(
                _("Then 2, 3, 4…"),
                _("Each home pile goes up in one suit. A double tap is quicker: try it on the 2♥."),
                "t4-f",
            ),
            Step(
                _("Build down, in alternate colours"),
                _("That is how you dig for cards. Put the red 7 on the black 8: tap, or drag."),
                "t2-t7",
            ),
            Step(
                _("Your turn"),
                _("That turned up a black 6. Move it to where it fits."),
                "t2-t7",
                is_marked=False,
            ),
            Step(
                _("One card at a time"),
                _("The 7♦ fits the 8♠ too, but the 6♠ lies on it. Try to move both, and see."),
                "t7-t2x2",
                is_refused=True,
            ),
            Step(
                _("Stuck? Draw a card"),
                _(
                    "Cards move only one at a time, so nothing can move. Tap "
                    "the stock, marked blue."
                ),
                "draw",
            ),
            Step(
                _("The stock goes round once"),
                _("The next draw would bury this queen, with no second pass. Play her now."),
                "w-t3",
            ),
            Step(
                _("Your turn"),
                _("The queen has made a new move possible."),
                "t4-t3",
                is_marked=False,
            ),
            Step(_("Clear the column"), _("Send the 3♥ home."), "t4-f"),
            Step(
                _("An empty column is precious"),
                _(
                    "It takes any card, so the 6♠ can step aside there. Move "
                    "the 7♦ to the 8♠ again."
                ),
                "t7-t2x2",
                halfway=(
                    _("The 6♠ has stepped aside, and the 7♦ is free. Move it to the 8♠."),
                    _("Now bring the 6♠ back onto the 7♦."),
                ),
            ),
        ],
        format_lazy(
            _(
                "Both moved, by way of the empty column. Keep one free when you can. "
                "In your first races, whoever first sends {target} cards home wins."
            ),
            target=GENTLE["target"],
        ),
    ),
    "rank-and-file": Lesson(
        [
            Step(
                _("Whole runs move"),
                _(
                    "In Rank and File a run needs no empty column. Move the 7♦ "
                    "and its 6♠ to the 8♠."
                ),
                "t7-t2x2",
            )
        ],
        _("That is the only difference, and it makes far more deals come out."),
        opening=("t4-f", "t4-f", "t2-t7", "t2-t7"),
    ),
    "forty-thieves": Lesson(
        [
            Step(
                _("Build down in suit"),
                _(
                    "In Forty Thieves the columns lie face up, and a 7♦ builds "
                    "only on an 8♦. Move it."
                ),
                "t2-t5",
            )
        ],
        _("The rest is as in Emperor: one card at a time, and once through the stock."),
    ),
}


def cards_as_dealt() -> list[Card]:
    rows = zip(*(column.split() for column in _COLUMNS), strict=True)
    texts = [*(text for row in rows for text in row), _FIRST_DRAWN]
    placed = {card.text: card for card in CARDS if card.text in texts}
    others = [card for card in CARDS if card not in placed.values()]
    Random(0).shuffle(others)
    return [placed.get(text) or others.pop() for text in texts] + others
