"""What a search term finds. No answer names a race by its secret, or leads from it to its seed."""

import re

from django.db.models import Q, QuerySet

from games import engine, visibility
from games.models import Deal, Race, Seat

HELP = "A player, a name or a race's code. Or the whole seed or commitment of a finished race."

_COMMITMENT = re.compile("[0-9a-f]{64}")
_MAX_TEXT_LENGTH = 254  # an e-mail address, the longest text that is searched


def is_public(deal: Deal) -> bool:
    races = deal.races.all()
    return bool(races) and all(map(visibility.deal_is_public, races))


def containing(term: str, *fields: str) -> Q:
    """Rows that have the term in one of the fields, in any letter case."""
    if len(term) > _MAX_TEXT_LENGTH or re.search("[\0\ud800-\udfff]", term):
        return Q(pk__in=[])
    if term.isascii():
        return _in_any(fields, "icontains", term)
    # SQLite's LIKE folds only ASCII. Its patterns fold all but are slow, so one letter sifts first.
    letter = next(letter for letter in term if not letter.isascii())
    likely = _in_any(fields, "contains", letter, letter.lower(), letter.upper())
    return likely & _in_any(fields, "iregex", re.escape(term))


def seats(term: str) -> QuerySet[Seat]:
    return Seat.objects.filter(containing(term, "player", "name"))


def races(term: str) -> QuerySet[Race]:
    """The races with this code, seed or commitment."""
    deals = [*_deals_by_seed(term), *_deals_by_commitment(term)]
    return Race.objects.filter(Q(code=Race.tidy_code(term)) | Q(deal__in=deals))


def _deals_by_seed(term: str) -> list[Deal]:
    try:
        commitment = engine.commitment(term)  # which has an index, as the seed has not
    except engine.InvalidSeed:
        return []
    return list(filter(is_public, _committed_to(commitment)))


def _deals_by_commitment(term: str) -> list[Deal]:
    # A racer can read their race's commitment. It must not find a finished race on the same seed.
    deals = _committed_to(term.lower()) if _COMMITMENT.fullmatch(term.lower()) else []
    return deals if all(map(is_public, deals)) else []


def _committed_to(commitment: str) -> list[Deal]:
    deals = Deal.objects.filter(commitment=commitment).only("id")
    return list(deals.prefetch_related("races__daily"))


def _in_any(fields: tuple[str, ...], lookup: str, *texts: str) -> Q:
    return Q(*((f"{field}__{lookup}", text) for field in fields for text in texts), _connector=Q.OR)
