"""Who has sockets open: their quotas, and whether they are still signed in."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.sockets import Credential, ended_credentials
from emperor_site.common import limits, metrics, rates
from emperor_site.common.refusals import RateLimited
from emperor_site.common.threads import shared_thread

from .messages import SIGNED_OUT
from .viewer import Viewer


class Audience:
    def __init__(self) -> None:
        self._held: Counter[tuple[str, int | str]] = Counter()  # by kind, and user id or quota
        self._signed_in: dict[Viewer, Credential] = {}

    @contextmanager
    def admit(
        self, viewer: Viewer, address: str, credential: Credential | None, kind: str
    ) -> Iterator[None]:
        """Counts a socket while it lasts. Raises RateLimited if its holder has too many."""
        limits.REQUESTS.spend(address)
        holders: list[tuple[str, int | str]] = []
        if network := rates.limited_network(address):
            holders.append((kind, self._quota_with_room(network, credential, kind)))
        if credential:
            if self._has_reached(limits.SOCKETS_OF_A_USER, kind, credential.user_id):
                text = _("You have too many pages open. Close some tabs.")
                raise RateLimited(text, retry_after=10)
            holders.append((kind, credential.user_id))

        self._held.update(holders)
        if credential:
            self._signed_in[viewer] = credential
        try:
            with metrics.SOCKETS.track_inprogress():
                yield
        finally:
            self._signed_in.pop(viewer, None)
            for who in holders:
                self._held[who] -= 1
                if not self._held[who]:
                    del self._held[who]

    def _quota_with_room(self, network: str, credential: Credential | None, kind: str) -> str:
        """An address has room for a hall, so long as each socket is somebody else's."""
        quotas = {}
        if credential is None:
            quotas[f"visitors at {network}"] = limits.VISITORS_OF_AN_ADDRESS.get(kind, 0)
        elif self._held[kind, credential.user_id] < limits.FIRST_SOCKETS:
            quotas[f"people at {network}"] = limits.FIRST_SOCKETS_OF_AN_ADDRESS
        quotas[network] = limits.SOCKETS_OF_AN_ADDRESS
        for holder, most in quotas.items():
            if not self._has_reached(most, kind, holder):
                return holder
        rates.log_refusal(network)
        raise RateLimited(_("Too many pages are open at your address."), retry_after=10)

    def _has_reached(self, most: int, kind: str, holder: int | str) -> bool:
        return settings.THROTTLE and self._held[kind, holder] >= most

    async def close_the_signed_out(self) -> None:
        if self._signed_in:
            ended = await shared_thread.run(ended_credentials, set(self._signed_in.values()))
            for viewer, credential in self._signed_in.items():
                if credential in ended:
                    viewer.close(SIGNED_OUT)
