"""What a live page holds: its sockets, timers and wake locks. A page load would forget these."""

from tests.server import wait_until

TRACK_RESOURCES = """
window.sockets = [];
WebSocket = new Proxy(WebSocket, {
  construct: (Real, given) => (sockets.push(new Real(...given)), sockets.at(-1)),
});
window.intervals = new Set();
const [start, stop] = [setInterval, clearInterval];
setInterval = (...given) => { const id = start(...given); intervals.add(id); return id; };
clearInterval = (id) => (intervals.delete(id), stop(id));
window.locks = window.timesUnlocked = 0;
navigator.wakeLock.request = async () => (
  locks++, { release: async () => --locks || timesUnlocked++ }
);
"""
_OPEN_SOCKETS = """() => sockets.filter(({ readyState }) => readyState < WebSocket.CLOSING)
  .map(({ url }) => new URL(url).pathname).sort()"""


def follows_only(visitor, *routes):
    paths = sorted(f"/ws/v1/{route}/" for route in routes)
    wait_until(lambda: visitor.page.evaluate(_OPEN_SOCKETS) == paths)
