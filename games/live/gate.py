"""On a private site, every socket is for members. This stands before all of their routes."""

from typing import Any

from channels.middleware import BaseMiddleware
from django.conf import settings
from django.utils import translation

from accounts.private_site import FOR_MEMBERS
from emperor_site.common.refusals import NotSignedIn

from .consumers import language_of
from .messages import SIGNED_OUT, encode


class PrivateSiteGate(BaseMiddleware):
    """It comes after `SocketAuthentication`, which gives a guest no credential there."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        if scope["credential"] or not settings.PRIVATE:
            return await super().__call__(scope, receive, send)
        await receive()
        with translation.override(language_of(scope)):
            error = encode("error", **NotSignedIn(FOR_MEMBERS).as_json())
        await send({"type": "websocket.accept"})  # a browser is told nothing of a handshake
        await send({"type": "websocket.send", "text": error})
        return await send({"type": "websocket.close", "code": SIGNED_OUT})
