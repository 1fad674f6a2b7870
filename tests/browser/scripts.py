"""Players with no browser, for filling the seats around the one that a test looks through."""

import httpx


class Script:
    def __init__(self, server, name):
        self._api = f"{server.url}/api/v1/"
        self._headers = {}
        token = self._send("POST", "guests/", name=name)["token"]
        self._headers = {"Authorization": f"Token {token}"}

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
        for seq, move in enumerate(moves, game["seq"] + 1):
            game = self.do("moves", link, seq=seq, move=move)
        return game

    def _send(self, method, route, **body):
        response = httpx.request(
            method,
            self._api + route,
            json=body,
            headers=self._headers,
            trust_env=False,
            verify=False,  # there is no TLS here, and loading certificates takes most of the time
            timeout=30,
        )
        assert response.is_success, response.text
        return response.json()


def code_of(link):
    return link.split("/")[-2]


def resign(link, *scripts):
    for script in scripts:
        script.do("resign", link)
    return link
