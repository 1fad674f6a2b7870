"""Who has sockets open: their quotas, and whether they are still signed in."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.authentication import Credential, ended_credentials
from emperor_site.common import limits, metrics
from emperor_site.common.refusals import RateLimited
from emperor_site.common.threads import shared_thread

from .messages import SIGNED_OUT
from .viewer import Viewer


class Audience:
    def __init__(self) -> None:
        self._held: Counter[tuple[str, int | str]] = Counter()  # by kind, and user id or address
        self._signed_in: dict[Viewer, Credential] = {}

    @contextmanager
    def admit(
        self, viewer: Viewer, address: str, credential: Credential | None, kind: str
    ) -> Iterator[None]:
        """Counts a socket while it lasts. Raises RateLimited if its holder has too many."""
        limits.REQUESTS.spend(address)
        quotas: dict[tuple[str, int | str], int] = {(kind, address): limits.SOCKETS_OF_AN_ADDRESS}
        if credential:
            quotas[kind, credential.user_id] = limits.SOCKETS_OF_A_USER
        if settings.THROTTLE and any(self._held[who] >= most for who, most in quotas.items()):
            raise RateLimited(_("You have too many pages open. Close some tabs."), retry_after=10)

        self._held.update(quotas.keys())
        if credential:
            self._signed_in[viewer] = credential
        try:
            with metrics.SOCKETS.track_inprogress():
                yield
        finally:
            self._signed_in.pop(viewer, None)
            for who in quotas:
                self._held[who] -= 1
                if not self._held[who]:
                    del self._held[who]

    async def close_the_signed_out(self) -> None:
        if self._signed_in:
            ended = await shared_thread.run(ended_credentials, set(self._signed_in.values()))
            for viewer, credential in self._signed_in.items():
                if credential in ended:
                    viewer.close(SIGNED_OUT)
