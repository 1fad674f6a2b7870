"""The whole site as one ASGI application. It runs under any ASGI server."""

import os
import warnings

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "emperor_site.settings")
pages_and_api = get_asgi_application()  # loads the apps, so it comes before importing them

from accounts.authentication import socket_authentication  # noqa: E402
from emperor_site.proxies import behind_proxies  # noqa: E402
from games.live import routing  # noqa: E402

# WhiteNoise streams files synchronously. They are small, and it is the faster way to serve them.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

protocols = {
    "http": pages_and_api,
    "websocket": socket_authentication(URLRouter(routing.urlpatterns)),
    "lifespan": routing.lifespan,
}
application = routing.with_hub(behind_proxies(ProtocolTypeRouter(protocols)))
