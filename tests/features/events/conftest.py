import pytest


@pytest.fixture(autouse=True)
def _known_deal(known_deal):
    """So that a player can be given any score."""
