import json

import pytest

from accounts.models import User
from emperor_site.common.refusals import RateLimited
from games.live.messages import MessageQueue, Request
from tests.people import Person

pytestmark = pytest.mark.usefixtures("site")

MALFORMED = [
    "",
    "draw",
    "[]",
    "null",
    "{}",
    '{"type": ["move"]}',
    '{"type": "websocket.disconnect"}',
    '{"type": "move"}',
    '{"type": "move", "seq": 1e400, "move": "draw"}',
    '{"type": "move", "seq": true, "move": "draw"}',
    '{"type": "move", "seq": 1, "move": "\\ud800"}',
    '{"type": "move", "seq": ' + "9" * 5000 + ', "move": "draw"}',
    '{"type": "move", "seq": ' + "9" * 50 + ', "move": "draw"}',
    "[" * 16_000,
]


def test_malformed_frames_are_invalid_and_the_socket_plays_on(site, ada):
    socket = site.connect(ada, ada.start())

    socket.send(*MALFORMED)
    socket.event({"type": "websocket.receive", "bytes": b"\0"})
    socket.send_moves(["draw"])

    codes = [code for code, _ in socket.answers(len(MALFORMED) + 2)]
    assert codes == ["invalid"] * (len(MALFORMED) + 1) + ["ack"]


def test_a_frame_over_16_kib_closes_the_socket(site, ada):
    socket = site.connect(ada, ada.host())
    ping = json.dumps({"type": "ping"})

    socket.send(ping.ljust(16 * 1024))
    assert socket.answer()["type"] == "pong"
    socket.send(ping.ljust(16 * 1024 + 1))
    assert socket.answer() == {"type": "closed", "code": 4413}


def test_a_pong_tells_the_servers_time(site, ada, clock):
    socket = site.connect(ada, ada.host())

    socket.send({"type": "ping"})

    assert socket.answer() == {"type": "pong", "now": f"{clock.now:%Y-%m-%dT%H:%M:%S}.000Z"}


@pytest.mark.parametrize(
    "path", ["/ws/v1/races/abcdefghjk/", "/ws/v1/races/\0/", "/ws/"], ids=ascii
)
def test_a_socket_to_no_race_is_told_so_and_closed(site, path):
    socket = site.open(path, {})

    assert socket.answers(2) == [("not_found", None), (4404, None)]


@pytest.mark.parametrize(
    ("origin", "you"),
    [
        ({"Origin": "http://testserver"}, "ada"),
        ({"Origin": "http://elsewhere.example"}, None),
        ({"Origin": "http://testserver:8001"}, None),
        ({"Origin": "null"}, None),
        ({}, None),
    ],
)
def test_a_cookie_signs_a_socket_in_only_from_our_own_pages(site, ada, client, origin, you):
    client.force_login(User.objects.get())
    cookie = f"sessionid={client.cookies['sessionid'].value}"

    socket = site.connect(Person(), ada.start(), Cookie=cookie, **origin)

    assert socket.frames[0]["you"] == you


def test_a_socket_with_a_wrong_token_is_a_spectator(site, ada):
    socket = site.connect(Person("ada", "wrong"), ada.start())

    assert (socket.frames[0]["you"], socket.view["game"]) == (None, None)


def test_only_so_many_messages_may_wait_even_with_the_throttle_off():
    queue = MessageQueue()
    queue.put(*[Request.SYNC] * 1024)

    with pytest.raises(RateLimited):
        queue.put(Request.SYNC)
    assert len(queue) == 1024
