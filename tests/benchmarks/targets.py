"""The servers that are measured, behind one interface."""

import json
import os
import socket
import struct
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from itertools import count, cycle
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin

import psutil

from tests.server import MANAGE, Server, cookie_of, free_port, http, wait_until
from tests.vectors import GAMES

WON_GAMES = [game for game in GAMES if game["result"] == "won"]


class Door(NamedTuple):
    """Where one client connects, and what it will play."""

    url: str
    headers: dict
    player: str = ""
    moves: list = ()
    source: tuple | None = None  # the client's own address and port


class Target:
    def cpu_seconds(self):
        return sum(psutil.Process(self.process.pid).cpu_times()[:2])

    def megabytes(self):
        return psutil.Process(self.process.pid).memory_info().rss / 1e6

    def megabytes_in_all(self):
        """With its side processes."""
        total, server = 0, psutil.Process(self.process.pid)
        for process in [server, *server.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss / 1e6
        return total


@contextmanager
def peak_memory(target):
    samples, done = [], threading.Event()

    def sample():
        while not done.wait(0.5):  # finding the processes takes CPU from them
            samples.append(target.megabytes_in_all())

    threading.Thread(target=sample).start()
    try:
        yield samples
    finally:
        done.set()


class Api:
    """Requests to a server on loopback."""

    refusals = 0  # after which a request was sent again

    def __init__(self, port):
        self.port = port

    def fetch(self, path, person=None, body=None):
        answer, content = self.ask(path, person, body)
        assert answer.status < 300, content
        return content

    def ask(self, path, person=None, body=None):
        """An answer and its bytes. Like a page, it tries again when the server says so.

        Not with httpx, which would take more of the machine than the server does.
        """
        headers = {"Accept-Encoding": "gzip", **(person["headers"] if person else {})}
        while True:
            with closing(HTTPConnection("127.0.0.1", self.port, timeout=300)) as link:
                link.request(
                    "GET" if body is None else "POST", urljoin("/api/v1/", path), body, headers
                )
                answer = link.getresponse()
                content = answer.read()
            if answer.status not in (429, 503):
                return answer, content
            self.refusals += 1
            time.sleep(int(answer.getheader("Retry-After", 1)))

    def post(self, path, person=None, **body):
        return json.loads(self.fetch(path, person, json.dumps(body)))


class Emperor(Server, Api, Target):
    name = "Emperor"

    def __init__(self, data_dir, **environment):
        super().__init__(data_dir, command=MANAGE, **environment)
        self._games = cycle(WON_GAMES)

    def restart(self):
        self.stop()
        self.start()

    def guests(self, number):
        people = (self.post("guests/", name="Player") for _ in range(number))
        return [one | {"headers": {"Authorization": f"Token {one['token']}"}} for one in people]

    def browsers(self, number):
        """Guests who are known by their cookies."""
        people, csrf = [], "t" * 32
        for _ in range(number):
            headers = {"Cookie": f"csrftoken={csrf}", "X-CSRFToken": csrf, "Origin": self.url}
            answer = http.post(f"{self.url}/accounts/guest/", data={"name": "P"}, headers=headers)
            headers["Cookie"] += f"; sessionid={cookie_of('sessionid', answer.cookies)}"
            people.append({"headers": headers})
        return people

    def start_race(self, people, **settings):
        code = self.post("races/", people[0], countdown=0, **settings)["code"]
        for person in people[1:]:
            self.post(f"races/{code}/join/", person)
        rows = self.post(f"races/{code}/start/", people[0])["standings"]
        for person, row in zip(people, rows, strict=False):  # all are level, so in order of seat
            person.setdefault("player", row["player"])
        return code

    def door(self, code, person=None, moves=()):
        url = f"ws://127.0.0.1:{self.port}/ws/v1/races/{code}/"
        return Door(url, person["headers"], person["player"], moves) if person else Door(url, {})

    def race(self, people=None):
        """A running race of four: a door for each player, and one for spectators."""
        people, game = people or self.guests(4), next(self._games)
        settings = {name: game[name] for name in ("seed", "variant", "worry_back")}
        code = self.start_race(people, time_limit=3600, **settings)
        return [self.door(code, person, game["moves"]) for person in people], self.door(code)


class Team(Emperor):
    """`serve --workers`."""

    def __init__(self, data_dir, size, **environment):
        super().__init__(data_dir, **environment)
        self.size = size

    def start(self):
        super().start("--workers", str(self.size))
        wait_until(lambda: len(self.workers()) == self.size, seconds=90)
        return self

    def cpu_seconds(self):
        return sum(sum(worker.cpu_times()[:2]) for worker in self.workers())

    def clients_of(self, worker):
        links = worker.net_connections("tcp")
        return [tuple(one.raddr) for one in links if one.raddr and one.laddr.port == self.port]

    def sources(self, number):
        """For each worker, those of so many clients' addresses that the kernel sends to it."""
        with ExitStack() as held:
            for port in range(20_000, 20_000 + number):
                address, source = ("127.0.0.1", self.port), ("127.0.0.2", port)
                link = held.enter_context(socket.create_connection(address, 30, source))
                # Closed with a reset, so that its port is free at once.
                link.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            wait_until(lambda: sum(len(self.clients_of(w)) for w in self.workers()) == number)
            return {worker: self.clients_of(worker) for worker in self.workers()}


class UnderUvicorn(Emperor):
    name = "Emperor under uvicorn"

    def start(self):
        super().start()  # which migrates, and collects the static files
        self.stop()
        uvicorn = [sys.executable, "-m", "uvicorn", "emperor_site.asgi:application"]
        options = [
            "--port",
            str(self.port),
            "--log-level",
            "warning",
            "--ws-per-message-deflate",
            "0",
        ]
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(uvicorn + options, env=self.environment, stderr=log)
        wait_until(self._answers, seconds=90)
        return self


class Textbook(Target):
    name = "Textbook"

    def __init__(self, folder, **environment):
        self.folder, self.environment, self.port = Path(folder), environment, free_port()
        self._seats, self._games = count(1), cycle(WON_GAMES)

    def __enter__(self):
        self.folder.mkdir()
        command = [sys.executable, Path(__file__).with_name("textbook.py"), str(self.port), "1000"]
        self.process = subprocess.Popen(
            command,
            cwd=self.folder,
            env={"PATH": os.environ["PATH"], **self.environment},
            stderr=subprocess.DEVNULL,  # it complains of every socket that is closed under load
        )
        wait_until(self._listens, seconds=60)
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()

    def race(self):
        seats, moves = [next(self._seats) for _ in range(4)], next(self._games)["moves"]
        room = f"ws://127.0.0.1:{self.port}/room{seats[0]}"
        return [Door(f"{room}/{seat}", {}, seat, moves) for seat in seats], Door(f"{room}/0", {})

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
