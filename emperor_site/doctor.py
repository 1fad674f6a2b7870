"""The checks of `emperor doctor`. Each gives what is wrong and its cure, or nothing."""

import json
import smtplib
import ssl
from base64 import b64encode
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from secrets import token_bytes
from urllib.parse import urlsplit

from django.conf import settings
from django.core import mail, signing
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound

from .common.addresses import is_local

PATIENCE_SECONDS = 10
PROBE = "/healthz/doctor"
SOCKETS_DROPPED = (
    "WebSockets are not getting through, so nobody can play. "
    "The proxy must pass on the Upgrade and Connection headers, over HTTP/1.1."
)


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
        self._report: dict[str, str] = {}

    def address(self) -> str:
        """The other checks need this one to have passed."""
        token = signing.dumps("", salt=PROBE)
        try:
            status, body = self._get(f"{PROBE}?token={token}")
        except ssl.SSLCertVerificationError as error:
            return (
                f"{self.url} has no certificate that browsers trust: {error}. Caddy gets one only "
                "if the name leads to it on ports 80 and 443. Its log says what failed."
            )
        except (HTTPException, OSError) as error:
            return (
                f"{self.url} cannot be reached: {error}. Is `emperor serve` running, and do the "
                "scheme, name and port lead to it? "
                "Some routers do not let their own network use its public address."
            )
        if status in (502, 503, 504):
            return f"The proxy answers {status}. Is `emperor serve` running, on the port it asks?"
        with suppress(ValueError, signing.BadSignature):
            self._report = signing.loads(body.decode(), salt=PROBE)
        if not self._report:
            return (
                f"{self.url} answers {status}, and not as this site. Check where the name and the "
                "proxy lead, and that this command has the server's environment."
            )
        return self._report["address"]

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
        return self._report["visitors"]

    def _get(self, path: str, headers: dict[str, str] | None = None) -> tuple[int, bytes]:
        url = urlsplit(self.url)
        kind = HTTPSConnection if url.scheme == "https" else HTTPConnection
        with closing(kind(url.netloc, timeout=PATIENCE_SECONDS)) as link:
            link.request("GET", path, headers={"Origin": self.url, **(headers or {})})
            answer = link.getresponse()
            return answer.status, answer.read(4096)


def report(request: HttpRequest) -> HttpResponse:
    """What is wrong with the way that a request has come. It is for whoever has the secret key."""
    try:
        signing.loads(request.GET.get("token", ""), salt=PROBE, max_age=600)
    except signing.BadSignature:
        return HttpResponseNotFound()
    url = request.headers.get("Origin", "")
    faults = {
        "address": _wrong_address(url) or _wrong_host(request, url),
        "visitors": _hidden_visitors(request, url),
    }
    return HttpResponse(signing.dumps(faults, salt=PROBE), content_type="text/plain")


def _wrong_address(url: str) -> str:
    if public := settings.PUBLIC_URL:
        cure = f"Check that one, or else start it with EMPEROR_URL={url}."
        return "" if url == public else f"The server's address is {public}. {cure}"
    if is_local(url) or url in (settings.NETWORK_URL, *settings.OTHER_NETWORK_URLS):
        return ""
    return f"The server does not know that address. Start it with EMPEROR_URL={url}."


def _wrong_host(request: HttpRequest, url: str) -> str:
    with suppress(DisallowedHost):
        if request.get_host() == urlsplit(url).netloc or settings.PUBLIC_URL:
            return ""
    return f"The proxy changes the Host header to {request.headers.get('Host')}. It must not."


def _hidden_visitors(request: HttpRequest, url: str) -> str:
    client, fault = request.META["REMOTE_ADDR"], "All visitors share the proxy's limits."
    if "X-Forwarded-For" in request.headers:
        is_trusted = getattr(request, "scope", {}).get("is_from_a_trusted_proxy")
        return "" if is_trusted else f"{fault} Set EMPEROR_TRUSTED_PROXIES={client}."
    has_a_proxy = url.startswith("https:") or (client in ("127.0.0.1", "::1") and not is_local(url))
    return f"{fault} It must set the X-Forwarded-For header." if has_a_proxy else ""
