# /// script
# requires-python = ">=3.11"
# dependencies = ["websockets>=15"]
# ///
"""A bot for Emperor. To make it yours, replace `choose`.

    uv run example.py http://localhost:8000/ robo --sign-up       waits for invitations
    uv run example.py http://localhost:8000/r/k7m2q9xw4t/ robo    plays that race
    uv run example.py http://localhost:8000/ robo --quick         plays a quick race

It asks for the password, unless EMPEROR_PASSWORD holds it.
"""

import argparse
import asyncio
import getpass
import json
import os
import re
import sys
from collections import Counter
from collections.abc import Awaitable, Callable
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import Request, urlopen

from websockets import ClientConnection, WebSocketException, connect

Json = dict[str, Any]

PATIENCE = 600  # seconds to wait in a silent lobby, or for a rematch
MOST_VISITS = 10  # to one position, before the game counts as stuck


def choose(game: Json) -> str | None:
    """One of `game["legal"]`, or None to give up. This one takes any move that gains."""
    columns = game["board"]["columns"]
    turning = [f"t{n}-" for n, c in enumerate(columns, 1) if c["hidden"] and len(c["cards"]) == 1]
    home = [move for move in game["legal"] if move.endswith("-f") and not move.startswith("f")]
    useful = [move for move in game["legal"] if move.startswith(("w-", *turning))]
    draw = [move for move in game["legal"] if move == "draw"]
    return next(iter(home + useful + draw), None)


class Refusal(Exception):
    def __init__(self, answer: Json) -> None:
        super().__init__(answer["message"])
        self.code = answer["code"]


class Site:
    """Requests and sockets that outlast a dropped line, or a restart of the server."""

    def __init__(self, link: str) -> None:
        self.link = link
        self.headers: dict[str, str] = {}

    def request(self, route: str, body: Json | None = None) -> Any:
        """A GET, or with a body a POST."""
        data = None if body is None else json.dumps(body).encode()
        headers = self.headers | {"Content-Type": "application/json"}
        request = Request(urljoin(self.link, f"/api/v1/{route}"), data, headers)
        try:
            with urlopen(request, timeout=30) as response:
                return json.load(response)
        except HTTPError as error:
            if error.headers.get_content_type() != "application/json":
                raise
            raise Refusal(json.load(error)) from None

    def sign_in(self, username: str, password: str, *, may_sign_up: bool) -> None:
        account = {"username": username, "password": password}
        try:
            answer = self.request("tokens/", account)
        except Refusal as refusal:
            if refusal.code != "bad_credentials":
                raise
            if not may_sign_up:
                sys.exit(f"{refusal} For a new account, add --sign-up.")
            answer = self.request("accounts/", account | {"program": True})
        self.headers["Authorization"] = f"Token {answer['token']}"

    async def call(self, route: str, body: Json | None = None) -> Any:
        """Only for requests that are safe to repeat."""
        return await retrying(lambda: asyncio.to_thread(self.request, route, body))

    async def listen(self, route: str, handle: Callable[[ClientConnection], Awaitable[Any]]) -> Any:
        """Runs `handle` anew on each connection, whose first frame is a whole snapshot."""
        url = urljoin(self.link, f"/ws/v1/{route}").replace("http", "ws", 1)
        options = {"additional_headers": self.headers, "ping_interval": 5, "max_queue": None}

        async def attempt() -> Any:
            async with connect(url, **options) as socket:
                return await handle(socket)

        return await retrying(attempt)


async def retrying(attempt: Callable[[], Awaitable[Any]]) -> Any:
    while True:
        try:
            return await attempt()
        except (OSError, HTTPException, WebSocketException):
            await asyncio.sleep(1)
        except Refusal as refusal:
            # After the last two, a new snapshot shows how the game really stands.
            if refusal.code not in ("unavailable", "rate_limited", "out_of_step", "not_running"):
                raise
            await asyncio.sleep(2)


async def receive(socket: ClientConnection, seconds: float | None = None) -> Json | None:
    """The next frame, or None if none comes in time."""
    try:
        frame = json.loads(await asyncio.wait_for(socket.recv(), seconds))
    except TimeoutError:
        return None
    if frame["type"] == "error":
        raise Refusal(frame)
    return frame


class Bot:
    def __init__(self, site: Site, player: str, pause: float) -> None:
        self.site, self.player, self.pause = site, player, pause
        self.playing: set[str] = set()  # the codes of races

    async def serve(self, routes: list[str]) -> None:
        """Plays these races, its unfinished ones, and all that it is invited to, side by side."""
        own = (await self.site.call("me/races/"))["results"]
        unfinished = [race for race in own if race["status"] not in ("finished", "cancelled")]

        async def accept_invitations(socket: ClientConnection) -> None:
            while frame := await receive(socket):
                if news := frame.get("news"):
                    await self.site.call("me/inbox/seen/", {"ids": [one["id"] for one in news]})
                    for notice in news:
                        if notice["kind"] == "invitation":
                            tasks.create_task(self.play_series(f"races/{notice['race']}/join/"))

        async with asyncio.TaskGroup() as tasks:
            for route in routes + [f"races/{race['code']}/join/" for race in unfinished]:
                tasks.create_task(self.play_series(route))
            print(f"Waiting for invitations to {self.player}.")
            await self.site.listen("me/inbox/", accept_invitations)

    async def play_series(self, route: str) -> None:
        """A race, and each rematch that someone else asks for."""
        try:
            while code := await self.play_race(route):
                if not await self.site.listen(f"races/{code}/", wait_for_rematch):
                    break
                route = f"races/{code}/rematch/"
        except Refusal as refusal:
            print(refusal)

    async def play_race(self, route: str) -> str | None:
        """Takes a seat by a POST to `route`. Returns the race's code, if it played."""
        race = await self.site.call(route, {})
        if (code := race["code"]) in self.playing:
            return None
        print(f"Joined {race['url']}")
        self.playing.add(code)
        try:
            if not await self.site.listen(f"races/{code}/", self.wait_for_start):
                print("It did not get to play.")
                return None
            await self.site.listen(f"races/{code}/", self.play_game)
        finally:
            self.playing.remove(code)
        row = self.own(await self.site.call(f"races/{code}/"), "standings")
        print(f"{row['best']} cards home after {row['seq']} moves.")
        return code

    async def wait_for_start(self, socket: ClientConnection) -> bool:
        """Readies, and again whenever the host changes a setting. False if it has no seat."""
        while frame := await receive(socket, PATIENCE):
            if frame["type"] != "snapshot":
                continue
            race, seat = frame["race"], self.own(frame["race"], "standings")
            if race["status"] != "lobby" or not (seat or self.own(race, "applicants")):
                return bool(seat) and race["status"] != "cancelled"
            if seat and not seat["ready"] and not race["quick"]:  # which gathers, and then starts
                await self.in_lobby(f"races/{race['code']}/ready/", {"ready": True})
        return not await self.in_lobby(f"races/{race['code']}/leave/", {})

    async def in_lobby(self, route: str, body: Json) -> bool:
        """False if the race has started meanwhile."""
        try:
            await self.site.call(route, body)
        except Refusal as refusal:
            if refusal.code != "race_started":
                raise
            return False
        return True

    async def play_game(self, socket: ClientConnection) -> None:
        """Each move has its number, so one that is sent again after a drop is made only once."""
        seq, visits = None, Counter[str]()
        while frame := await receive(socket):
            game = frame.get("game")
            if frame["type"] == "snapshot" and frame["race"]["status"] == "cancelled":
                return
            if game and game["status"] != "playing":
                return
            if game and game["seq"] != seq:
                seq, position = game["seq"], str(game["board"])
                visits[position] += 1
                await asyncio.sleep(self.pause)
                move = visits[position] <= MOST_VISITS and await asyncio.to_thread(choose, game)
                if move:
                    await socket.send(json.dumps({"type": "move", "seq": seq + 1, "move": move}))
                elif "last" not in game:  # on a shared board, it would end everyone's game
                    await socket.send(json.dumps({"type": "resign", "seq": seq + 1}))

    def own(self, race: Json, rows: str) -> Any:
        return next((row for row in race[rows] if row["player"] == self.player), None)


async def wait_for_rematch(socket: ClientConnection) -> bool:
    while frame := await receive(socket, PATIENCE):
        if frame["type"] == "snapshot" and frame["race"]["rematch"]:
            return True
    return False


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("link", help="the site's address, or a race's link")
    parser.add_argument("username")
    parser.add_argument("--sign-up", action="store_true", help="make the account if it is new")
    parser.add_argument("--quick", action="store_true", help="play a quick race")
    parser.add_argument("--stay", action="store_true", help="go on to rematches and invitations")
    parser.add_argument("--pause", type=float, default=1, help="seconds before each move")
    arguments = parser.parse_args()
    if not (link := arguments.link.strip()).startswith(("http://", "https://")):
        parser.error("the link must begin with http:// or https://")

    site, password = Site(link), os.environ.get("EMPEROR_PASSWORD") or getpass.getpass()
    site.sign_in(arguments.username, password, may_sign_up=arguments.sign_up)
    me, routes = site.request("me/"), ["quick/"] if arguments.quick else []
    if in_link := re.search(r"/r/(\w+)", link):
        race = site.request(f"races/{in_link[1]}/")
        while race["rematch"]:  # a link leads to the newest race of its chain
            race = site.request(f"races/{race['rematch']}/")
        routes = [f"races/{race['code']}/join/"]
    stays = arguments.stay or not routes
    if not me["program"]:
        print(f"{me['player']} is a person's account. Give the bot its own name, with --sign-up.")
        if stays or not in_link:  # it would take that person's invitations, or ladder rating
            sys.exit(1)

    bot = Bot(site, me["player"], arguments.pause)
    asyncio.run(bot.serve(routes) if stays else bot.play_race(routes[0]))


if __name__ == "__main__":
    try:
        main()
    except* Refusal as errors:
        sys.exit(str(errors.exceptions[0]))
    except* OSError as errors:
        sys.exit(f"No Emperor site answers at that address: {errors.exceptions[0]}")
    except* KeyboardInterrupt:
        pass
