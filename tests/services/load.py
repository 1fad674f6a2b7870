"""Players who race over real sockets, through faults, as a careful client would."""

import json
import threading
import time
from collections import Counter
from itertools import cycle

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from games.engine import Record
from tests.server import http, wait_until
from tests.shared import PATIENCE
from tests.vectors import vector

WON = vector("won")


def api(server, path, person=None, **body):
    """GET without a person, and POST with one. `person={}` is a visitor."""
    url = f"{server.url}/api/v1/{path}"
    if person is None:
        return http.get(url)
    return http.post(url, json=body, headers=headers_of(person))


def headers_of(person):
    return {"Authorization": f"Token {person['token']}"} if person else {}


def socket_to(server, code, person=None, **options):
    return open_socket(server, f"races/{code}/", person, **options)


def open_socket(server, route, person=None, **options):
    usual = {"additional_headers": headers_of(person), "max_queue": None, "open_timeout": PATIENCE}
    return connect(f"ws://127.0.0.1:{server.port}/ws/v1/{route}", proxy=None, **usual | options)


def send_move(socket, seq, move="draw"):
    socket.send(json.dumps({"type": "move", "seq": seq, "move": move}))


def receive(socket, *types):
    while (frame := json.loads(socket.recv(PATIENCE)))["type"] not in types:
        pass
    return frame


def sees(socket, person, seq):
    """Reads on until that player's row has come to `seq`."""
    while True:
        frame = receive(socket, "snapshot", "progress")
        rows = frame["standings"] if frame["type"] == "progress" else frame["race"]["standings"]
        if any(row["player"] == person["player"] and row["seq"] >= seq for row in rows):
            return True


def start_race(server, players, **settings):
    """The code of a running race, and its players."""
    people = [api(server, "guests/", {}, name="Player").json() for _ in range(players)]
    settings = {"seed": WON["seed"], "countdown": 0, **settings}
    code = api(server, "races/", people[0], **settings).raise_for_status().json()["code"]
    for person in people:
        api(server, f"races/{code}/join/", person).raise_for_status()
    api(server, f"races/{code}/start/", people[0]).raise_for_status()
    return code, people


class Racer(threading.Thread):
    """Plays the winning line a few moves at a time, and resends whatever was not acknowledged."""

    def __init__(self, servers, code, person):
        super().__init__(daemon=True)
        self.servers, self.code, self.person = cycle(servers), code, person
        self.acknowledged = 0
        self.refusals = Counter()
        self.goal = 0
        self.at_a_time = 3
        self.is_done = False

    def run(self):
        while not self.is_done:
            try:
                with socket_to(next(self.servers), self.code, self.person) as socket:
                    while not self.is_done:
                        self._play_a_few(socket)
            except (OSError, WebSocketException):
                time.sleep(0.05)

    def _play_a_few(self, socket):
        seqs = range(self.acknowledged + 1, min(self.acknowledged + self.at_a_time, self.goal) + 1)
        for seq in seqs:
            send_move(socket, seq, WON["moves"][seq - 1])
        for _ in seqs:
            answer = receive(socket, "ack", "error")
            if answer["type"] == "ack":
                self.acknowledged = answer["seq"]
            else:
                self.refusals[answer["code"]] += 1
        time.sleep(0.05)


class Load:
    """`with Load(servers) as load:` has two races of two under way, across the servers."""

    def __init__(self, servers, **settings):
        self.servers = servers
        self.racers = [
            Racer(servers[n % len(servers) :] + servers[: n % len(servers)], code, person)
            for code, people in (start_race(servers[0], 2, **settings) for _ in range(2))
            for n, person in enumerate(people)
        ]

    def __enter__(self):
        for racer in self.racers:
            racer.start()
        self.goes_on()
        return self

    def __exit__(self, *exception):
        for racer in self.racers:
            racer.is_done = True
        for racer in self.racers:
            racer.join(40)

    @property
    def refusals(self):
        return sum((racer.refusals for racer in self.racers), Counter())

    def goes_on(self):
        """Lets everyone play another stretch, and waits until all are under way in it."""
        starts = [racer.acknowledged for racer in self.racers]
        for racer, start in zip(self.racers, starts, strict=True):
            racer.goal = min(start + 40, len(WON["moves"]) - 1)
        pairs = list(zip(self.racers, starts, strict=True))
        wait_until(lambda: all(racer.acknowledged > start for racer, start in pairs))

    def finish(self):
        """Lets everyone play to the end, in long strides, which take far fewer transactions."""
        for racer in self.racers:
            racer.goal, racer.at_a_time = len(WON["moves"]), 50
        wait_until(lambda: all(r.acknowledged == r.goal for r in self.racers), seconds=2 * PATIENCE)

    def assert_nothing_was_lost(self):
        """Every log replays to its result, and holds what was acknowledged, once and in order."""
        games = {}
        for code in {racer.code for racer in self.racers}:
            response = api(self.servers[0], f"races/{code}/record/").raise_for_status()
            record = Record.parse(response.content)
            record.verify()
            games |= {game.player: game for game in record.games}
        for racer in self.racers:
            game = games[racer.person["player"]]
            stored = [move for _, move in game.moves]
            assert len(stored) >= racer.acknowledged > 0
            assert stored == WON["moves"][: len(stored)]
