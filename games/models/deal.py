from django.db import models

from games import engine
from games.engine.cards import CARDS
from games.engine.deal import MAX_SEED_LENGTH


class Deal(models.Model):
    """A seed and the cards that it gave.

    Two races on one seed have a row each, so that a finished one leads nobody to the other's seed.
    """

    seed = models.CharField(max_length=MAX_SEED_LENGTH)
    version = models.PositiveSmallIntegerField(help_text="Of the way from seed to cards.")
    order = models.JSONField(help_text="The numbers of the 104 cards, as they are dealt.")
    commitment = models.CharField(max_length=64, db_index=True)

    def __str__(self) -> str:
        return f"Deal {self.pk}"

    @classmethod
    def of(cls, seed: object) -> "Deal":
        """The deal of a seed as it was typed, not yet saved. Raises InvalidSeed."""
        text = engine.normalise_seed(seed)
        return cls(
            seed=text,
            version=engine.DEAL_VERSION,
            order=[card.number for card in engine.deal_cards(text)],
            commitment=engine.commitment(text),
        )

    @property
    def cards(self) -> list[engine.Card]:
        return [CARDS[number] for number in self.order]
