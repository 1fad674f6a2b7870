"""A way to the server that can be slowed and broken: a TCP relay on a loopback port of its own."""

import re
import socket
import threading
import time
from contextlib import suppress
from queue import SimpleQueue

# What Chromium logs of a socket, or of a request under way, that is cut.
WHEN_CUT = (
    "WebSocket",
    "net::ERR_CONNECTION_RESET",
    "net::ERR_EMPTY_RESPONSE",
    "net::ERR_SOCKET_NOT_CONNECTED",
)
_REQUEST_LINE = re.compile(rb"[A-Z]+ (/\S*) HTTP/1")


class Network:
    def __init__(self, server_port):
        self._server = ("127.0.0.1", server_port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self._carries = {"requests": True, "answers": True}
        self.asked = []  # the paths of the requests and the sockets that no cache has answered
        self.delay = 0  # seconds, each way
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *exception):
        _close(self._listener)
        self.cut()

    def lose(self, *directions):
        """Drop "requests", "answers" or both without a word, as a dead Wi-Fi does."""
        self._carries.update(dict.fromkeys(directions, False))

    def cut(self):
        """Close every connection. New ones may be made."""
        while self._sockets:
            _close(self._sockets.pop())

    def go_down(self):
        """Carry nothing, and let the pages find that out at once."""
        self.lose("requests", "answers")
        self.cut()

    def mend(self):
        """Carry everything again. Connections that lost data are of no more use, and are cut."""
        self.cut()
        self._carries = dict.fromkeys(self._carries, True)
        self.cut()  # one that was made during the first cut may have lost data too

    def reset(self):
        self.delay = 0
        self.asked.clear()
        self.mend()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                try:
                    far = socket.create_connection(self._server)
                except ConnectionError:  # the server is restarting
                    _close(near)
                    continue
                self._sockets += [near, far]
                for way in (near, far, "requests"), (far, near, "answers"):
                    threading.Thread(target=self._relay, args=way, daemon=True).start()

    def _relay(self, source, target, direction):
        under_way = SimpleQueue()
        way = under_way, target, direction
        threading.Thread(target=self._deliver, args=way, daemon=True).start()
        with suppress(OSError):
            while data := source.recv(65536):
                if request := _REQUEST_LINE.match(data):
                    self.asked.append(request[1].decode())
                if self._carries[direction]:
                    under_way.put((time.monotonic() + self.delay, data))
        under_way.put(None)

    def _deliver(self, under_way, target, direction):
        with suppress(OSError):
            for due, data in iter(under_way.get, None):
                time.sleep(max(0, due - time.monotonic()))
                if self._carries[direction]:
                    target.sendall(data)
        if self._carries[direction]:
            _close(target)


def _close(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
