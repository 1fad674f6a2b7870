"""Who a request really comes from, when it comes through a reverse proxy."""

from ipaddress import ip_address
from typing import Any

from django.conf import settings

from .common.networks import is_within


def behind_proxies(application: Any) -> Any:
    """ASGI middleware that believes the X-Forwarded headers of EMPEROR_TRUSTED_PROXIES alone."""

    async def correct_scope(scope: Any, receive: Any, send: Any) -> None:
        peer = (scope.get("client") or ("",))[0]
        address, is_secure = _origin(scope, peer)
        scheme = ("http" if scope["type"] == "http" else "ws") + ("s" if is_secure else "")
        # Daphne takes root_path from any client's header, and Django puts it in every link.
        # The site always lies at the root of its address.
        corrected = {"client": (address, 0), "scheme": scheme, "root_path": ""}
        scope = scope | corrected | {"is_from_a_trusted_proxy": _is_trusted(peer)}
        await application(scope, receive, send)

    return correct_scope


def _origin(scope: Any, address: str) -> tuple[str, bool]:
    """The client's address, and whether it used TLS, for a request whose last hop is `address`."""
    # A site with an https address is behind something that speaks TLS, even if we do not trust it.
    is_secure = scope.get("scheme") in ("https", "wss") or settings.PUBLIC_URL.startswith("https:")
    if not _is_trusted(address):
        return address, is_secure
    if protocols := _header_values(scope, b"x-forwarded-proto"):
        is_secure = protocols[-1] in ("https", "wss")
    # Each proxy appends its own client. Anything before the last untrusted one may be forged.
    hops = _header_values(scope, b"x-forwarded-for")
    while hops and _is_trusted(address):
        try:
            address = str(ip_address(hops.pop()))
        except ValueError:
            break
    return address, is_secure


def _is_trusted(address: str) -> bool:
    return is_within(address, settings.TRUSTED_PROXIES)


def _header_values(scope: Any, name: bytes) -> list[str]:
    values = b",".join(value for key, value in scope["headers"] if key == name)
    return values.decode("latin-1").lower().replace(",", " ").split()
