"""Following a line of foundation moves. Each ack looks for such lines, so this must be quick."""

from dataclasses import dataclass

from games.engine.position import Pile, Position, foundation_for


@dataclass(slots=True)
class Homeward:
    """As much of a position as foundation moves need. It turns no cards."""

    piles: dict[str, Pile]  # the face-up cards of the waste and of each column
    heights: list[int]

    @classmethod
    def of(cls, position: Position) -> "Homeward":
        return cls(position.open_piles(), position.heights)

    def after(self, source: str) -> "Homeward":
        """When that pile's top card, which must have a place, has gone home."""
        pile, heights = self.piles[source], self.heights.copy()
        home = foundation_for(pile[-1], heights)
        assert home is not None
        heights[home] += 1
        return Homeward({**self.piles, source: pile[:-1]}, heights)
