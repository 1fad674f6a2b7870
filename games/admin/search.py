"""Conditions for the admin's searches. None finds a race by a seed that is still secret."""

import re
from contextlib import suppress
from datetime import date, datetime, time
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import names
from accounts.models import User
from games import engine
from games.models import Deal, Race, RaceStatus, Remark, Seat
from games.models.race import sealed_now
from games.races.namesakes import digits_of

_COMMITMENT = re.compile("[0-9a-f]{64}")
_DAYS = re.compile(r"(\d{4}-\d\d-\d\d)(?:\.\.(\d{4}-\d\d-\d\d))?")
_MARKED_NAME = re.compile(r"(.+?) ?#(\d{2,9})")
_TERM = re.compile(r'["“]([^"“”]+)["”]|(\S+(?: #\d+\b)?)')
_MAX_TEXT_LENGTH = 254  # an e-mail address, the longest text that is searched
_MOST_TERMS = 6  # each may read a whole table


class Days(NamedTuple):
    first: date
    last: date

    @classmethod
    def parse(cls, term: str) -> "Days | None":
        if match := _DAYS.fullmatch(term):
            with suppress(ValueError):
                return cls(*sorted(map(date.fromisoformat, (match[1], match[2] or match[1]))))
        return None

    def contain(self, field: str) -> Q:
        # Times, and not `__date`, which the database would work out for every row.
        span = datetime.combine(self.first, time.min), datetime.combine(self.last, time.max)
        return Q((f"{field}__range", [timezone.make_aware(moment) for moment in span]))


def interpretations(query: str) -> list[list[str]]:
    """What may be meant: one phrase, or terms that must all match."""
    terms = [quoted or word for quoted, word in _TERM.findall(query)]
    return [[query]] if terms == [query] or len(terms) > _MOST_TERMS else [[query], terms]


def containing(term: str, *fields: str) -> Q:
    """Rows that have the term in one of the fields, in any letter case."""
    if len(term) > _MAX_TEXT_LENGTH or re.search("[\0\ud800-\udfff]", term):
        return Q(pk__in=[])
    if term.isascii():
        return _in_any(fields, "icontains", term)
    # SQLite's LIKE folds only ASCII. A regex folds all but is slow, so filter by a letter first.
    letter = next(letter for letter in term if not letter.isascii())
    likely = _in_any(fields, "contains", letter, letter.lower(), letter.upper())
    return likely & _in_any(fields, "iregex", re.escape(term))


def account(term: str) -> Q:
    return containing(names.username_key(term), "username_key") | containing(term, "name")


def person(term: str, *, whole: bool = False) -> Q:
    """Seats or messages, by the key and name on them, or by the account that they now belong to."""
    if whole:
        own = Q(player=term.lower()) | Q(name__iexact=term)
        users = User.objects.filter(username_key=names.username_key(term))
    else:
        own, users = containing(term, "player", "name"), User.objects.filter(account(term))
    found = own | Q(user__in=users)
    if marked := _MARKED_NAME.fullmatch(term):
        found |= Q(player__in=_players_marked(*marked.groups()))
    return found


def _players_marked(name: str, number: str) -> set[str]:
    """The keys of those whom a page may show as "Sam #27"."""
    named = containing(name, "name")
    seated = Seat.objects.filter(named).order_by().values_list("player", flat=True)
    keys = seated.union(Remark.objects.filter(named).values_list("player", flat=True))
    return {key for key in keys if digits_of(key).startswith(number)}


def dealt_from(term: str) -> QuerySet[Race]:
    """The races with this seed or commitment, as far as their deals are public."""
    commitments = []
    with suppress(engine.InvalidSeed):
        commitments.append(engine.commitment(term))  # which has an index, as the seed has not
    if _COMMITMENT.fullmatch(term.lower()):
        # A racer can read their race's commitment. It must not find a finished race on that seed.
        same_seed = Race.objects.filter(deal__commitment=term.lower())
        if not same_seed.exclude(_public()).exists():
            commitments.append(term.lower())
    return Race.objects.filter(_public(), deal__in=Deal.objects.filter(commitment__in=commitments))


def _public() -> Q:
    """`visibility.deal_is_public`, for the database."""
    # Not status=FINISHED: SQLite would then scan all finished races.
    finished = Q(finished_at__isnull=False) & ~Q(status=RaceStatus.CANCELLED)
    return finished & ~sealed_now()


def _in_any(fields: tuple[str, ...], lookup: str, *texts: str) -> Q:
    return Q(*((f"{field}__{lookup}", text) for field in fields for text in texts), _connector=Q.OR)
