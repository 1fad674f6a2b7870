"""The servers that are measured, behind one interface."""

import os
import socket
import subprocess
import sys
from itertools import count, cycle
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil

from tests.server import MANAGE, Server, free_port, wait_until
from tests.vectors import GAMES

WON_GAMES = [game for game in GAMES if game["result"] == "won"]


class Door(NamedTuple):
    """Where one client connects, and what it will play."""

    url: str
    headers: dict
    player: str = ""
    moves: list = ()


class Target:
    def cpu_seconds(self):
        return sum(psutil.Process(self.process.pid).cpu_times()[:2])

    def megabytes(self):
        return psutil.Process(self.process.pid).memory_info().rss / 1e6


class Emperor(Server, Target):
    name = "Emperor"

    def __init__(self, data_dir, **environment):
        super().__init__(data_dir, command=MANAGE, **environment)  # a fork would share its memory

    def __enter__(self):
        self.client = httpx.Client(base_url=f"{self.url}/api/v1/", trust_env=False, timeout=120)
        self._games = cycle(WON_GAMES)
        return super().__enter__()

    def post(self, path, person=None, **body):
        headers = {"Authorization": f"Token {person['token']}"} if person else {}
        return self.client.post(path, json=body, headers=headers).raise_for_status().json()

    def guests(self, number):
        return [self.post("guests/", name="Player") for _ in range(number)]

    def race(self, people=None):
        """A running race of four: a door for each player, and one for spectators."""
        people, game = people or self.guests(4), next(self._games)
        settings = {name: game[name] for name in ("seed", "variant", "worry_back")}
        code = self.post("races/", people[0], countdown=0, **settings)["code"]
        for person in people[1:]:
            self.post(f"races/{code}/join/", person)
        self.post(f"races/{code}/start/", people[0])
        url = f"ws://127.0.0.1:{self.port}/ws/v1/races/{code}/"
        doors = [
            Door(url, {"Authorization": f"Token {p['token']}"}, p["player"], game["moves"])
            for p in people
        ]
        return doors, Door(url, {})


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
