"""Clients that send too much or read too little, against Daphne itself."""

import json
import socket
import time

import pytest
from websockets.frames import Frame, Opcode

from tests.server import Server, http, wait_until, with_constants
from tests.services.load import WON, api, receive, send_move, socket_to, start_race

pytestmark = pytest.mark.xdist_group("floods")  # one process, which sets up once


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), EMPEROR_THROTTLE="on") as server:
        yield server
    assert "Traceback" not in server.log, server.log


def narrow_socket(server):
    """The system holds little of what is sent to it, so the server must hold the rest."""
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    client.connect(("127.0.0.1", server.port))
    return client


def raw_socket(server, code):
    """A socket that reads its handshake, and then never again."""
    client = narrow_socket(server)
    client.settimeout(60)
    client.sendall(
        f"GET /ws/v1/races/{code}/ HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\n\r\n".encode()
    )
    assert client.recv(12) == b"HTTP/1.1 101"
    return client


def is_cut_off(client, frame):
    burst, patience = frame.serialize(mask=True) * 1000, time.monotonic() + 60
    try:
        while time.monotonic() < patience:
            client.sendall(burst)
    except ConnectionError:
        return True
    return False


@pytest.mark.parametrize(
    "frame",
    [
        Frame(Opcode.TEXT, b'{"type": "sync"}'),
        Frame(Opcode.TEXT, b"[" * 2000),
        Frame(Opcode.BINARY, b""),
        Frame(Opcode.PING, b"x" * 100),
        Frame(Opcode.PONG, b""),
    ],
    ids=["sync", "junk", "binary", "ping", "pong"],
)
def test_a_flood_is_cut_off_and_others_play_on(server, frame):
    code, [person] = start_race(server, 1)

    with socket_to(server, code, person) as player, raw_socket(server, code) as flooder:
        assert is_cut_off(flooder, frame)
        send_move(player, 1)
        assert receive(player, "ack", "error")["type"] == "ack"


def test_a_client_that_never_reads_is_cut_off_even_with_the_throttle_off(tmp_path):
    command = with_constants({"emperor_site.common.limits.READING_SECONDS": 1})
    with Server(tmp_path, command=command).prepare() as server:
        code, [talker, *_] = start_race(server, 8, watch="open")
        for _ in range(20):  # so that few snapshots fill the system's buffers
            api(server, f"races/{code}/chat/", talker, text="🂡" * 200).raise_for_status()
        with raw_socket(server, code) as deaf:
            assert is_cut_off(deaf, Frame(Opcode.TEXT, b'{"type": "sync"}'.ljust(1000)))
        assert api(server, f"races/{code}/").status_code == 200
    assert "Traceback" not in server.log, server.log


def test_a_client_that_reads_late_gets_every_frame_whole_and_in_order(server):
    code, [person] = start_race(server, 1)
    narrow = narrow_socket(server)
    line = WON["moves"][:200]
    moves = [{"type": "move", "seq": n, "move": move} for n, move in enumerate(line, start=1)]
    frames = (Frame(Opcode.TEXT, json.dumps(move).encode()) for move in moves)

    with socket_to(server, code, person, sock=narrow, max_queue=1, close_timeout=0) as player:
        narrow.sendall(b"".join(frame.serialize(mask=True) for frame in frames))
        wait_until(lambda: api(server, f"races/{code}/").json()["standings"][0]["seq"] == len(line))
        acks = [receive(player, "ack", "error") for _ in moves]

    assert [ack["game"]["seq"] for ack in acks] == [move["seq"] for move in moves]


def test_a_large_body_is_refused_and_a_huge_one_before_it_is_sent(server):
    large = http.post(f"{server.url}/api/v1/guests/", content=b" " * 2**21)
    assert large.json() == {"code": "invalid", "message": "A body may be at most 64 KiB."}

    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as client:
        client.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000000\r\n\r\n")
        assert client.recv(12) == b"HTTP/1.1 413"
