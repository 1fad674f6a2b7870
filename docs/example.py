"""A script that signs in, joins a race and plays it, with nothing but the standard library.

    python example.py http://localhost:8000/r/k7m2q9xw4t/ ada

It asks for the password, unless EMPEROR_PASSWORD holds it.
"""

import argparse
import getpass
import json
import os
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urljoin, urlsplit
from urllib.request import Request, urlopen

Json = dict[str, Any]


class Refusal(Exception):
    def __init__(self, answer: Json) -> None:
        super().__init__(answer["message"])
        self.code = answer["code"]


class Api:
    def __init__(self, link: str) -> None:
        self.root = urljoin(link, "/api/v1/")
        self.headers = {"Content-Type": "application/json"}

    def call(self, route: str, body: Json | None = None) -> Any:
        """A GET, or with a body a POST."""
        data = None if body is None else json.dumps(body).encode()
        try:
            with urlopen(Request(self.root + route, data, self.headers), timeout=30) as response:
                return json.load(response)
        except HTTPError as error:
            if error.headers.get_content_type() != "application/json":
                raise
            raise Refusal(json.load(error)) from None

    def sign_in(self, username: str, password: str) -> str:
        answer = self.call("tokens/", {"username": username, "password": password})
        self.headers["Authorization"] = f"Token {answer['token']}"
        return str(answer["player"])


def choose(game: Json) -> str | None:
    """The server lists the legal moves, so this knows no rules. It takes only those that gain."""
    columns = game["board"]["columns"]
    turning = [f"t{n}-" for n, c in enumerate(columns, 1) if c["hidden"] and len(c["cards"]) == 1]
    home = [move for move in game["legal"] if move.endswith("-f") and not move.startswith("f")]
    useful = [move for move in game["legal"] if move.startswith(("w-", *turning))]
    draw = [move for move in game["legal"] if move == "draw"]
    return next(iter(home + useful + draw), None)


def play(api: Api, race: str, pause: float) -> None:
    game = api.call(race + "game/")
    try:
        while game["status"] == "playing":
            if (move := choose(game)) is None:
                api.call(race + "resign/", {})
                return
            game = api.call(race + "moves/", {"seq": game["seq"] + 1, "move": move})
            time.sleep(pause)
    except Refusal as refusal:
        if refusal.code != "not_running":  # which says that time is up
            raise


def main() -> None:
    parser = argparse.ArgumentParser(description="Join a race and play it.")
    parser.add_argument("link", help="the race's invitation link")
    parser.add_argument("username")
    parser.add_argument("--pause", type=float, default=1, help="seconds between moves")
    arguments = parser.parse_args()
    code = urlsplit(arguments.link).path.rstrip("/").rpartition("/")[2]
    api, race = Api(arguments.link), f"races/{code}/"

    password = os.environ.get("EMPEROR_PASSWORD") or getpass.getpass()
    player = api.sign_in(arguments.username, password)
    api.call(race + "join/", {})
    api.call(race + "ready/", {"ready": True})
    print("Seated, and waiting for the start.")
    while api.call(race)["status"] in ("lobby", "countdown"):
        time.sleep(1)

    play(api, race, arguments.pause)
    row = next(row for row in api.call(race)["standings"] if row["player"] == player)
    print(f"{row['best']} cards home after {row['seq']} moves.")


if __name__ == "__main__":
    try:
        main()
    except (Refusal, OSError) as error:
        sys.exit(str(error))
