import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Channel(BaseHTTPRequestHandler):
    """Takes whatever is posted. Its path may ask it to fail, or to keep the answer back."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.posts.append((self.path, json.loads(body)))
        if "hangs" in self.path:
            self.server.released.wait()
            return
        answer = b"ok" if "slack" in self.path else b"{}"
        self.send_response(500 if "fails" in self.path else 200)
        self.send_header("Content-Length", str(len(answer)))
        self.end_headers()
        self.wfile.write(answer)

    def log_message(self, *args):
        pass


@pytest.fixture
def channels(monkeypatch):
    """A mock of the services, on loopback."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Channel) as server:
        server.posts, server.released = [], threading.Event()
        server.address = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.released.set()
        server.shutdown()
