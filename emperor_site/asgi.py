"""The whole site as one ASGI application. It runs under any ASGI server."""

import gc
import os
import sys
import warnings

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "emperor_site.settings")
pages_and_api = get_asgi_application()  # loads the apps, so it comes before importing them

from accounts.sockets import SocketAuthentication  # noqa: E402
from emperor_site.cookie_names import naming_cookies  # noqa: E402
from emperor_site.idempotency import finishing_writes  # noqa: E402
from emperor_site.limiter import limiting_requests  # noqa: E402
from emperor_site.proxies import behind_proxies  # noqa: E402
from games.live.gate import PrivateSiteGate  # noqa: E402
from games.routing import sockets  # noqa: E402
from games.worker import WorkerMiddleware  # noqa: E402

# WhiteNoise streams files synchronously. They are small, and it is the faster way to serve them.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

protocols = {
    "http": limiting_requests(finishing_writes(pages_and_api)),
    "websocket": SocketAuthentication(PrivateSiteGate(URLRouter(sockets))),
}
application = WorkerMiddleware(behind_proxies(naming_cookies(ProtocolTypeRouter(protocols))))

# What start-up made lives for good, so collections can skip it. With many sockets, a full one is a
# pause that every player feels, so those are rare, and what lives long must end in no cycle.
# The others come often enough to be short.
gc.freeze()
gc.set_threshold(4_000, 1, 400)

# A move needs the interpreter a dozen times, and each time waits this long for a busy thread.
sys.setswitchinterval(0.0005)
