"""Players with no browser, for filling the seats around the one that a test looks through."""

import json

from websockets.sync.client import connect

from tests.server import http


class Script:
    """A guest, or with a password a member or a program."""

    def __init__(self, server, name, password=None, program=False):
        self._site = server.url
        self._headers = {}
        if password:
            made = self.post("accounts/", username=name, password=password, program=program)
        else:
            made = self.post("guests/", name=name)
        self.player, self._headers = made["player"], {"Authorization": f"Token {made['token']}"}

    def post(self, route, **body):
        return self._send("POST", route, **body)

    def do(self, action, link, **body):
        return self._send("POST", f"races/{code_of(link)}/{action}/", **body)

    def host(self, *others, countdown=0, **settings):
        """The link to a new race, with `others` seated."""
        link = self._send("POST", "races/", countdown=countdown, **settings)["url"]
        for other in others:
            other.do("join", link)
        return link

    def start(self, *others, **settings):
        return self.do("start", self.host(*others, **settings))["url"]

    def play(self, link, moves):
        """The game after `moves`."""
        game = self._send("GET", f"races/{code_of(link)}/game/")
        turns = [{"seq": seq, "move": move} for seq, move in enumerate(moves, game["seq"] + 1)]
        if len(turns) > 1:
            self._play_at_once(link, turns[:-1])
        return self.do("moves", link, **turns[-1]) if turns else game

    def socket(self, link):
        """While it is open, the player counts as present."""
        address = f"{self._site.replace('http', 'ws')}/ws/v1/races/{code_of(link)}/"
        return connect(address, additional_headers=self._headers, proxy=None, max_queue=None)

    def _play_at_once(self, link, turns):
        with self.socket(link) as socket:
            for turn in turns:
                socket.send(json.dumps({"type": "move", **turn}))
            answer = {}
            while (answer.get("type"), answer.get("seq")) != ("ack", turns[-1]["seq"]):
                answer = json.loads(socket.recv(timeout=30))
                assert answer["type"] != "error", answer

    def _send(self, method, route, **body):
        address = f"{self._site}/api/v1/{route}"
        response = http.request(method, address, json=body, headers=self._headers)
        assert response.is_success, response.text
        return response.json()


def code_of(link):
    return link.split("/")[-2]


def resign(link, *scripts):
    for script in scripts:
        script.do("resign", link)
    return link
