"""What is asked of a pinned site: once by `pin.py` of the release, and then by the tests."""

import html
import re

from django.test import Client

from tests.people import Person

SECRET_KEY = "the key of every pinned site"
HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]


def script_of(name, keys):
    return Person(name, keys["tokens"].get(name))


def browser_of(name, keys):
    """With the cookie that the release gave it."""
    client = Client()
    if name != "visitor":
        client.cookies["sessionid"] = keys["sessions"][name]
    return client


def read(question, keys):
    """The answer to "reader path". In the path, `{rated}` is the code of the race of that name."""
    reader, path = question.format(**keys["races"]).split()
    if path.startswith("/api/"):
        return _answer(script_of(reader, keys).client.get(path))
    page = browser_of(reader, keys).get(path)
    tables = "".join(re.findall("<tbody>.*?</tbody>", page.text, re.S))
    tables = re.sub('<tr class="rung">.*?</tr>', "", tables, flags=re.S)  # bots are not stored
    totals = re.findall("<dd>.*?</dd>", page.text, re.S)
    return {
        "status": page.status_code,
        "rows": [_figures(row) for row in re.findall("<tr.*?</tr>", tables, re.S)],
        "totals": [_figures(total) for total in totals],
    }


def visit(question, keys):
    """Where "reader path" leads, and the fields of the forms that are there."""
    reader, path = question.split()
    page = browser_of(reader, keys).get(path)
    kind = page.get("Content-Type", "").partition(";")[0]
    markup = page.text if kind == "text/html" else ""
    fields = re.findall(r'<(?:input|select|textarea)\b[^>]* name="([^"]+)"', markup)
    return {
        "status": page.status_code,
        "type": kind,
        "leads to": re.sub("^/static/.*", "/static/", page.get("Location", "").partition("?")[0]),
        "fields": dict.fromkeys(fields, True),
    }


def play_on(site, keys):
    """Plays the running race to its end, over sockets and the API. Returns all that was heard."""
    code = keys["races"]["running"]
    ada, bob, gil = (script_of(name, keys) for name in ("ada", "bob", "gil"))
    seq = ada.game(code)["seq"]
    heard = {}

    def connect(person, code=code):
        return site.open(f"/ws/v1/races/{code}/", person.headers)

    def hear(socket, kind):
        while (frame := socket.receive())["type"] != kind:
            assert frame["type"] != "closed", frame
        return frame

    def ask(socket, kind, **frame):
        socket.send(frame)
        return hear(socket, kind)

    spectator = connect(gil)
    heard["a spectator's snapshot"] = hear(spectator, "snapshot")
    player = connect(ada)
    heard["a player's snapshot"] = hear(player, "snapshot") | {"away": []}  # she is just arriving
    heard["presence"] = hear(spectator, "presence")
    heard["ping"] = ask(player, "pong", type="ping")
    heard["move"] = ask(player, "ack", type="move", seq=seq + 1, move="draw")
    heard["progress"] = hear(spectator, "progress")
    heard["move again"] = ask(player, "ack", type="move", seq=seq + 1, move="draw")
    heard["illegal move"] = ask(player, "error", type="move", seq=seq + 2, move="f1-t1")
    heard["sync"] = ask(player, "snapshot", type="sync")
    heard["move out of step"] = ask(player, "error", type="move", seq=seq + 9, move="draw")
    heard["unknown frame"] = ask(player, "error", type="shuffle")
    heard["a spectator's move"] = ask(spectator, "error", type="move", seq=1, move="draw")
    heard["large frame"] = ask(player, "closed", type="ping", padding="x" * 17_000)
    heard["no such race"] = hear(connect(ada, "nosuchrace"), "closed")

    gil.do("chat", code, text="Nearly there")
    heard["chat"] = hear(spectator, "chat")
    for message in heard["chat"]["chat"]:
        message["id"] = type(message["id"]).__name__  # the database chooses it

    seq = bob.game(code)["seq"]
    heard["POST moves"] = _answer(bob.do("moves", code, seq=seq + 1, move="draw"))
    heard["POST resign"] = _answer(bob.do("resign", code))
    heard["POST resign, the last"] = _answer(ada.do("resign", code))
    heard["GET record"] = _answer(ada.get(f"races/{code}/record/"))
    heard["POST hint"] = {"status": ada.do("hint", keys["races"]["unfinished solo"]).status_code}
    return {name: _without_prose(answer) for name, answer in heard.items()}


def _answer(response):
    return {"status": response.status_code, "body": _without_prose(response.json())}


def _without_prose(answer):
    """A refusal's messages are for people, and may be reworded."""
    if "message" not in answer:
        return answer
    return answer | {"message": True, "fields": sorted(answer.get("fields", []))}


def _figures(markup):
    """Whose they are, and the numbers, without the words around them."""
    words = html.unescape(re.sub("<[^>]*>", " ", markup)).split()
    players = re.findall('href="/players/([^/]+)/"', markup)
    return " ".join(players + [word for word in words if word[0].isdigit()])
