"""The checks of `emperor doctor`. Each finds a problem and how to fix it, or nothing."""

import json
import smtplib
import ssl
from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from secrets import token_bytes
from urllib.parse import urlsplit

from django.conf import settings
from django.core import mail, signing
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound

from .common.addresses import is_local

TIMEOUT_SECONDS = 10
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


def visit(url: str) -> Iterator[tuple[str, str]]:
    """Visits the running site as a friend would. Yields what should hold, and any problem."""
    problems = _ask_for_report(url)
    yield f"{url} leads to this site", problems["address"]
    if problems["address"]:
        return
    down = " or ".join(json.loads(_get(url, "/healthz")[1]).get("down", []))
    outage = down and f"The server cannot reach its {down}. Its log says why."
    yield "The database answers, and Redis if it is used", outage
    yield "WebSockets get through", _sockets(url)
    yield "Visitors are told apart", problems["visitors"]


def _ask_for_report(url: str) -> dict[str, str]:
    try:
        status, body = _get(url, f"{PROBE}?token={signing.dumps('', salt=PROBE)}")
        return dict(signing.loads(body.decode(), salt=PROBE))
    except ssl.SSLCertVerificationError as error:
        problem = (
            f"{url} has no certificate that browsers trust: {error}. Caddy gets one only "
            "if the name leads to it on ports 80 and 443. Its log says what failed."
        )
    except (HTTPException, OSError) as error:
        problem = (
            f"{url} cannot be reached: {error}. Is `emperor serve` running, and do the "
            "scheme, name and port lead to it? "
            "Some routers do not let their own network use its public address."
        )
    except (UnicodeDecodeError, signing.BadSignature):
        problem = (
            f"The proxy answers {status}. Is `emperor serve` running, on the port it asks?"
            if status in (502, 503, 504)
            else f"{url} answers {status}, and not as this site. Check where the name and the "
            "proxy lead, and that this command has the server's environment."
        )
    return {"address": problem}


def _sockets(url: str) -> str:
    handshake = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    handshake["Sec-WebSocket-Key"] = b64encode(token_bytes(16)).decode()
    with suppress(HTTPException, OSError):
        if _get(url, "/ws/v1/", handshake)[0] == 101:
            return ""
    return SOCKETS_DROPPED


def _get(url: str, path: str, headers: dict[str, str] | None = None) -> tuple[int, bytes]:
    kind = HTTPSConnection if url.startswith("https:") else HTTPConnection
    with closing(kind(urlsplit(url).netloc, timeout=TIMEOUT_SECONDS)) as connection:
        connection.request("GET", path, headers={"Origin": url, **(headers or {})})
        response = connection.getresponse()
        return response.status, response.read(4096)


def report(request: HttpRequest) -> HttpResponse:
    """The server's side: what is wrong with how this request arrived. It needs the secret key."""
    try:
        signing.loads(request.GET.get("token", ""), salt=PROBE, max_age=600)
    except signing.BadSignature:
        return HttpResponseNotFound()
    url = request.headers.get("Origin", "")
    problems = {
        "address": _wrong_address(url) or _wrong_host(request, url),
        "visitors": _hidden_visitors(request, url),
    }
    return HttpResponse(signing.dumps(problems, salt=PROBE), content_type="text/plain")


def _wrong_address(url: str) -> str:
    if public := settings.PUBLIC_URL:
        fix = f"Check that one, or else start it with EMPEROR_URL={url}."
        return "" if url == public else f"The server's address is {public}. {fix}"
    if is_local(url) or url in (settings.NETWORK_URL, *settings.OTHER_NETWORK_URLS):
        return ""
    return f"The server does not know that address. Start it with EMPEROR_URL={url}."


def _wrong_host(request: HttpRequest, url: str) -> str:
    with suppress(DisallowedHost):
        if request.get_host() == urlsplit(url).netloc or settings.PUBLIC_URL:
            return ""
    return f"The proxy changes the Host header to {request.headers.get('Host')}. It must not."


def _hidden_visitors(request: HttpRequest, url: str) -> str:
    client, problem = request.META["REMOTE_ADDR"], "All visitors share the proxy's limits."
    if "X-Forwarded-For" in request.headers:
        is_trusted = getattr(request, "scope", {}).get("is_from_a_trusted_proxy")
        return "" if is_trusted else f"{problem} Set EMPEROR_TRUSTED_PROXIES={client}."
    has_a_proxy = url.startswith("https:") or (client in ("127.0.0.1", "::1") and not is_local(url))
    return f"{problem} It must set the X-Forwarded-For header." if has_a_proxy else ""
