"""Cookies are named for the site, since a browser sends a host's cookies to all of its ports.

The site's id is in the database, where the settings cannot read it. So Django keeps its plain
names, such as `sessionid`, and they are renamed here, for requests and sockets alike.
"""

from collections.abc import Iterable
from typing import Any

from emperor_site.common.refusals import DATABASE_FAULTS
from emperor_site.common.threads import shared_thread

from .identity import site_id

Headers = list[tuple[bytes, bytes]]

# Sessions from before the id was added still work: plain names are read, but never set or deleted.
_ALSO_PLAIN = (b"sessionid", b"csrftoken")


def naming_cookies(application: Any) -> Any:
    """ASGI middleware. It sets `scope["cookie_suffix"]`, for a page to name its CSRF cookie."""
    suffix = ""

    async def rename(scope: Any, receive: Any, send: Any) -> Any:
        nonlocal suffix
        try:
            suffix = suffix or f"_{await shared_thread.run(site_id)}"
        except DATABASE_FAULTS:  # we cannot tell who is asking, so they must try again
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await application(scope | {"busy": True}, receive, send)

        async def send_named(message: Any) -> None:
            headers = _with_suffix(message.get("headers", []), suffix.encode())
            await send(message | {"headers": headers} if headers else message)

        headers = _without_suffix(scope["headers"], suffix.encode())
        ours = scope | {"headers": headers, "cookie_suffix": suffix}
        return await application(ours, receive, send_named if scope["type"] == "http" else send)

    return rename


def _without_suffix(headers: Headers, suffix: bytes) -> Headers:
    """With this site's cookies alone."""
    sent = b";".join(value for name, value in headers if name == b"cookie")
    cookies = dict(cookie.strip().partition(b"=")[::2] for cookie in sent.split(b";"))
    ours = {name: cookies[name] for name in _ALSO_PLAIN if name in cookies}
    ours |= {name.removesuffix(suffix): cookies[name] for name in cookies if name.endswith(suffix)}
    others = [header for header in headers if header[0] != b"cookie"]
    return [*others, (b"cookie", b"; ".join(map(b"=".join, ours.items())))]


def _with_suffix(headers: Iterable[tuple[bytes, bytes]], suffix: bytes) -> Headers:
    return [
        (name, value.replace(b"=", suffix + b"=", 1) if name.lower() == b"set-cookie" else value)
        for name, value in headers
    ]
