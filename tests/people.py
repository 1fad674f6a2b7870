"""People who use the site as a script would: through the API, with a token.

What only sets a scene, such as seating a race, calls the same actions directly. They are imported
late, since the benchmarks run without Django.
"""

import json
from itertools import accumulate

from django.test import Client

from games.engine import Move

PASSWORD = "knave of cups 7"


class Person:
    """`Person()` is a visitor who has not signed in."""

    def __init__(self, player=None, token=None):
        self.player, self._token = player, token
        self.headers = {"Authorization": f"Token {token}"} if token else {}
        self.client = Client(headers=self.headers)

    @classmethod
    def member(cls, username):
        return cls(**cls().post("accounts/", username=username, password=PASSWORD).json())

    @classmethod
    def guest(cls, name):
        return cls(**cls().post("guests/", name=name).json())

    @property
    def user(self):
        from accounts.authentication import user_with_token

        return user_with_token(self._token)

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}", query)

    def post(self, path, **body):
        return self.send(path, json.dumps(body))

    def send(self, path, content, content_type="application/json"):
        return self.client.generic("POST", f"/api/v1/{path}", content, content_type)

    def do(self, action, code, **body):
        return self.post(f"races/{code}/{action}/", **body)

    def change(self, code, **settings):
        return self.client.patch(f"/api/v1/races/{code}/", settings, "application/json")

    def race(self, code):
        return ok(self.get(f"races/{code}/"))

    def game(self, code):
        return ok(self.get(f"races/{code}/game/"))

    def host(self, *others, **settings):
        """The code of a new race in its lobby, with `others` seated."""
        from games.races.lobby import join_race

        code = ok(self.post("races/", **settings))["code"]
        for other in others:
            join_race(code, other.user)
        return code

    def start(self, *others, countdown=0, **settings):
        """The code of a race that has been started."""
        from games.races.lobby import start_race

        code = self.host(*others, countdown=countdown, **settings)
        start_race(code, self.user)
        return code

    def play(self, code, moves):
        """The game after `moves`, which must all be accepted. Only the last goes through the API.

        The others are stored together, as a socket's are, in a hundredth of the time.
        """
        from games.races.reading import current_race

        if not moves:
            return self.game(code)
        user = self.user
        made = current_race(code).seat_of(user.pk).game.seq
        if earlier := moves[:-1]:
            store_moves(code, user, earlier, first=made + 1)
        return ok(self.do("moves", code, seq=made + len(moves), move=moves[-1]))

    def post_moves(self, code, moves):
        """The game after `moves`, each in a request of its own."""
        game = self.game(code)
        for seq, move in enumerate(moves, start=game["seq"] + 1):
            game = ok(self.do("moves", code, seq=seq, move=move))
        return game


def store_moves(code, user, moves, first):
    from emperor_site.common import steady
    from games.races.locking import catch_up
    from games.races.moves import NumberedMove, SentMoves, play_moves

    turns = [NumberedMove(seq, Move.parse(text)) for seq, text in enumerate(moves, first)]
    [verdict] = play_moves([SentMoves(code, user.pk, turns, [steady.now()] * len(turns))])
    assert verdict.refusal is None
    catch_up(code)


def ok(response):
    assert response.status_code in (200, 201), response.content
    return response.json()


def refusal(response):
    assert response.json()["message"]
    return response.status_code, response.json()["code"]


def emblem_of(person):
    """The two fields that go with their name. Chance gives them, unless they are chosen."""
    return {"colour": person.user.colour, "emblem": person.user.emblem}


def rows(race, *fields):
    return [tuple(row[field] for field in ("player", *fields)) for row in race["standings"]]


def boards_along(board, steps):
    """The boards of a replay, from the deal on."""
    return list(accumulate((step["changes"] for step in steps), with_changes, initial=board))


def with_changes(board, changes):
    changed = changes.get("columns", {})
    columns = [changed.get(str(n), pile) for n, pile in enumerate(board["columns"])]
    return board | changes | {"columns": columns}
