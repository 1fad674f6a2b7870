"""The usual mistakes in hosting. Each check gives what is wrong and its cure, or nothing."""

import json
import shutil
import smtplib
import ssl
import sys
from base64 import b64encode
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from secrets import token_bytes
from urllib.parse import urlsplit

from django.conf import settings
from django.core import mail, signing
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound

from . import static_files
from .common.addresses import is_local

LEAST_FREE_MB = 200
OPEN_FILES_WANTED = (65_536, 10_240)  # a socket is one. macOS may allow only the second
LEAST_OPEN_FILES = 1024
PATIENCE_SECONDS = 10
PROBE = "/healthz/doctor"
SOCKETS_DROPPED = (
    "WebSockets are not getting through, so nobody can play. "
    "The proxy must pass on the Upgrade and Connection headers, over HTTP/1.1."
)


def at_start_up() -> list[str]:
    return list(filter(None, [raise_open_files(), disk(), _built_pages()]))


def raise_open_files() -> str:
    if sys.platform == "win32":
        return ""
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in OPEN_FILES_WANTED:
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(OSError, ValueError):
            if soft != resource.RLIM_INFINITY and soft < limit:
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
                soft = limit
    if soft == resource.RLIM_INFINITY or soft >= LEAST_OPEN_FILES:
        return ""
    return (
        f"This process may open only {soft} files, which is enough for about {soft // 8} visitors. "
        "Raise the hard limit: `ulimit -Hn`, or LimitNOFILE under systemd."
    )


def _built_pages() -> str:
    if changed := static_files.changed_since_built():
        return f"The pages were built before {changed[0]} changed. Run `make pages`."
    return ""


def disk() -> str:
    if (free := shutil.disk_usage(settings.DATA_DIR).free // 10**6) >= LEAST_FREE_MB:
        return ""
    return f"Only {free} MB are free for {settings.DATA_DIR}. Moves fail on a full disk: make room."


def mail_server() -> str:
    """It signs in, and sends nothing."""
    try:
        with mail.get_connection():
            return ""
    except (smtplib.SMTPException, OSError) as error:
        where = f"{settings.EMAIL_HOST}, port {settings.EMAIL_PORT}"
        return f"The mail server at {where} failed: {error}. Check EMPEROR_MAIL_URL."


class Visit:
    """A running site, reached at `url` as a visitor would reach it."""

    def __init__(self, url: str) -> None:
        self.url = url
        self._report: dict[str, object] = {}

    def address(self) -> str:
        """The other checks need this one to have passed."""
        token = signing.dumps("", salt=PROBE)
        try:
            status, body = self._get(f"{PROBE}?token={token}")
        except ssl.SSLError as error:
            return (
                f"{self.url} has no certificate that browsers trust: {error}. Caddy gets one only "
                "if the name leads to it on ports 80 and 443. Its log says what failed."
            )
        except (HTTPException, OSError) as error:
            return (
                f"{self.url} cannot be reached: {error}. Is `emperor serve` running, and does the "
                "name lead to it? Some routers do not let their own network use its public address."
            )
        with suppress(ValueError, signing.BadSignature):
            self._report = signing.loads(body.decode(), salt=PROBE)
        if not self._report:
            return (
                f"{self.url} answers {status}, and not as this site. Check where the name and the "
                "proxy lead, and that this command has the server's environment."
            )
        if not self._report["is_known"]:
            return f"The server does not know that address. Start it with EMPEROR_URL={self.url}."
        return ""

    def services(self) -> str:
        down = json.loads(self._get("/healthz")[1]).get("down")
        return f"The server cannot reach its {' or '.join(down)}. Its log says why." if down else ""

    def sockets(self) -> str:
        handshake = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
        handshake["Sec-WebSocket-Key"] = b64encode(token_bytes(16)).decode()
        with suppress(HTTPException, OSError):
            if self._get("/ws/v1/", handshake)[0] == 101:
                return ""
        return SOCKETS_DROPPED

    def visitors(self) -> str:
        if not (proxy := self._report["untrusted_proxy"]):
            return ""
        return f"All visitors share the proxy's limits. Set EMPEROR_TRUSTED_PROXIES={proxy}."

    def _get(self, path: str, headers: dict[str, str] | None = None) -> tuple[int, bytes]:
        url = urlsplit(self.url)
        kind = HTTPSConnection if url.scheme == "https" else HTTPConnection
        with closing(kind(url.netloc, timeout=PATIENCE_SECONDS)) as link:
            link.request("GET", path, headers={"Origin": self.url, **(headers or {})})
            answer = link.getresponse()
            return answer.status, answer.read(4096)


def report_for_the_doctor(request: HttpRequest) -> HttpResponse:
    """How a request has arrived. It is only for whoever has the site's secret key."""
    try:
        signing.loads(request.GET.get("token", ""), salt=PROBE, max_age=600)
    except signing.BadSignature:
        return HttpResponseNotFound()
    origin, client = request.headers.get("Origin", ""), request.META["REMOTE_ADDR"]
    if settings.PUBLIC_URL:
        is_known = origin == settings.PUBLIC_URL
    else:
        is_known = is_local(origin) or origin in (
            settings.NETWORK_URL,
            *settings.OTHER_NETWORK_URLS,
        )
    is_trusted = getattr(request, "scope", {}).get("is_from_a_trusted_proxy")
    is_untrusted = "X-Forwarded-For" in request.headers and not is_trusted
    report = {"is_known": is_known, "untrusted_proxy": is_untrusted and client}
    return HttpResponse(signing.dumps(report, salt=PROBE), content_type="text/plain")
