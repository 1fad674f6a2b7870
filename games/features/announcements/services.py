"""Sending to the services. Each has a thread of its own, which nothing ever waits for.

A URL is a secret, so a service is only ever named by its number and its kind. settings.LOGGING
silences the libraries, which would log parts of one.
"""

import logging
import time
from queue import Full, Queue
from threading import Thread

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from .words import plain

logger = logging.getLogger(__name__)

RETRY_AFTER = (5.0, 30.0)  # seconds
STALE_SECONDS = 600
MOST_WAITING = 50


class Service:
    def __init__(self, number: int, url: str) -> None:
        import apprise  # here, as it is large and most sites announce nothing

        # With a time limit, Apprise would use a pool of threads that a shutdown has to wait for.
        name = plain(settings.SITE_NAME)
        asset = apprise.AppriseAsset(
            app_id=name, app_desc=name, async_mode=False, service_timeout=0, interpret_emojis=False
        )
        try:
            plugin = apprise.Apprise.instantiate(url, asset)
        except Exception:  # its words may quote the URL
            plugin = None
        if plugin is None:
            raise ImproperlyConfigured(
                f"URL number {number} in EMPEROR_ANNOUNCE is not one that Apprise can use. Each "
                "must be like discord://webhook_id/webhook_token, with spaces between them. "
                "https://appriseit.com/services/ has each service's form, and what it needs."
            )
        self.name = f"URL number {number} in EMPEROR_ANNOUNCE ({plugin.service_name})"
        self._read_timeout = plugin.socket_read_timeout
        self._apprise = apprise.Apprise(plugin, asset)
        self.waiting: Queue[tuple[float, str]] = Queue(MOST_WAITING)
        self._thread = Thread(target=self._keep_sending, name=f"announce-{number}", daemon=True)

    def tell(self, text: str) -> None:
        """Returns at once."""
        try:
            self.waiting.put_nowait((time.monotonic() + STALE_SECONDS, text))
        except Full:
            logger.warning("%s is too far behind, and misses an announcement.", self.name)
        if not self._thread.is_alive():
            self._thread.start()

    def _keep_sending(self) -> None:
        while True:
            if not self._deliver(*self.waiting.get()):
                logger.warning("%s did not accept an announcement. Check it.", self.name)
            self.waiting.task_done()

    def _deliver(self, stale_at: float, text: str) -> bool:
        for pause in (0, *RETRY_AFTER):
            time.sleep(pause)
            if (began := time.monotonic()) > stale_at:
                break
            if self._send(text):
                return True
            if time.monotonic() - began >= self._read_timeout:
                break  # it may have been posted, with only the answer missing
        return False

    def _send(self, text: str) -> bool:
        try:
            return bool(self._apprise.notify(text, body_format="text"))
        except Exception:  # its words may quote the URL
            return False


def configured_services() -> list[Service]:
    """Contacts none of them. Raises ImproperlyConfigured for a URL that cannot be used."""
    return [Service(number, url) for number, url in enumerate(settings.ANNOUNCE_URLS, start=1)]
