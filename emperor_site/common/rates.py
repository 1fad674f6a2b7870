"""How a rate is counted. `limits.py` has the figures.

The buckets are in each worker's memory, so they hold while Redis is down and cost a move nothing.
"""

import logging
import math
import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache
from django.conf import settings
from django.utils.functional import lazystr
from django.utils.text import format_lazy
from django.utils.translation import ngettext_lazy
from django_stubs_ext import StrPromise

from .networks import is_within, network_of
from .refusals import Busy, RateLimited, Refusal

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class Bucket:
    """Holds up to `burst` tokens, and gains `per_second`."""

    burst: int
    per_second: float
    _spent: float = 0
    _at: float = 0

    def take(self, tokens: float = 1) -> float:
        """Returns 0 if the tokens were there, and else the seconds until they will be."""
        now = time.monotonic()
        self._spent, self._at = max(0, self._spent - (now - self._at) * self.per_second), now
        if settings.THROTTLE and (lacking := self._spent + tokens - self.burst) > 0:
            return lacking / self.per_second
        self._spent += tokens
        return 0


def _try_again_in(seconds: int) -> tuple[StrPromise, int]:
    """The words and their count, in the unit that a person would use, rounded up."""
    if seconds <= 90:
        return ngettext_lazy(
            "Try again in %(count)d second.", "Try again in %(count)d seconds.", seconds
        ), seconds
    if (minutes := math.ceil(seconds / 60)) <= 90:
        return ngettext_lazy(
            "Try again in %(count)d minute.", "Try again in %(count)d minutes.", minutes
        ), minutes
    hours = math.ceil(minutes / 60)
    return ngettext_lazy(
        "Try again in %(count)d hour.", "Try again in %(count)d hours.", hours
    ), hours


@dataclass
class Rate:
    """A bucket for each person."""

    burst: int
    per_second: float
    complaint: StrPromise
    _buckets: LRUCache[Hashable, Bucket] = field(default_factory=lambda: LRUCache(20_000))
    _lock: Lock = field(default_factory=Lock)

    def bucket(self) -> Bucket:
        return Bucket(self.burst, self.per_second)

    def refusal(self, wait: float) -> RateLimited:
        seconds = math.ceil(wait)
        advice, count = _try_again_in(seconds)
        text = format_lazy("{} {}", self.complaint, advice)
        return RateLimited(lazystr(text), seconds, count=count)

    def spend(self, who: Hashable, tokens: int = 1) -> None:
        """Raises RateLimited if `who` has had their share."""
        with self._lock:
            if (bucket := self._buckets.get(who)) is None:
                bucket = self._buckets[who] = self.bucket()
            wait = bucket.take(tokens)
        if wait:
            raise self.refusal(wait)

    def refund(self, who: Hashable) -> None:
        self.spend(who, -1)

    @contextmanager
    def spent_unless_busy(self, who: Hashable) -> Iterator[None]:
        """Like `spend`, but refunded if the server turns out to be too busy."""
        self.spend(who)
        try:
            yield
        except Busy:
            self.refund(who)
            raise


class AddressRate(Rate):
    """A bucket for each client's address that is not exempt."""

    def spend(self, who: Hashable, tokens: int = 1) -> None:
        if network := limited_network(str(who)):
            try:
                super().spend(network, tokens)
            except RateLimited:
                log_refusal(network)
                raise


class Share(NamedTuple):
    burst: int
    per_second: float


class HallRate(AddressRate):
    """An address's rate, with room for a hall besides.

    A holder, such as an event or a person, has a share of `each` at an address, and all the holders
    there have `together`. Only what goes beyond those, or has no holder, counts at the usual rate.
    """

    def __init__(
        self, burst: int, per_second: float, complaint: StrPromise, *, each: Share, together: Share
    ) -> None:
        super().__init__(burst, per_second, complaint)
        self.each, self.together = each, together

    def spend_for(self, holder: Hashable | None, address: str) -> None:
        if not self._take_share(holder, address):
            self.spend(address)

    @contextmanager
    def spent_for(self, holder: Hashable | None, address: str) -> Iterator[None]:
        """Like `spent_unless_busy`. A share is refunded after any refusal: crowds make mistakes."""
        if not self._take_share(holder, address):
            with self.spent_unless_busy(address):
                yield
            return
        try:
            yield
        except Refusal:
            self._take_share(holder, address, -1)
            raise

    def _take_share(self, holder: Hashable | None, address: str, tokens: int = 1) -> bool:
        if not holder or not (network := limited_network(address)):
            return False
        with self._lock:
            own = self._buckets.setdefault((network, holder), Bucket(*self.each))
            shared = self._buckets.setdefault((network,), Bucket(*self.together))
            if own.take(tokens):
                return False
            if shared.take(tokens):
                own.take(-tokens)
                return False
            return True


class Guesses(NamedTuple):
    """Tries at a secret. A browser has fewer than its address, so it cannot spend a hall's.

    Spend before looking at a guess, or a refusal would tell a wrong one from a right one.
    """

    of_a_browser: Rate
    of_an_address: Rate

    def spend(self, browser: str, address: str) -> None:
        if browser:
            self.of_a_browser.spend(browser)
        try:
            self.of_an_address.spend(address)
        except RateLimited:
            if browser:
                self.of_a_browser.refund(browser)
            raise

    def refund(self, browser: str, address: str) -> None:
        if browser:
            self.of_a_browser.refund(browser)
        self.of_an_address.refund(address)


def limited_network(address: str) -> str | None:
    """What every limit by address counts a client as. None if the operator has exempted it."""
    if is_within(address, settings.EXEMPT_NETWORKS):
        return None
    return network_of(address) or "A client without an address"


def log_refusal(network: str) -> None:
    logger.warning(
        "%s is refused by a limit on one address. If a hall or a school shares it, add it to "
        "EMPEROR_EXEMPT_NETWORKS. If it is your proxy, add it to EMPEROR_TRUSTED_PROXIES instead.",
        network,
    )
