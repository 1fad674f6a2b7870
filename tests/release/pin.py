"""Pins a release: `RELEASE=1.2.0 pytest tests/release/pin.py`, in a checkout of it, on SQLite.

It plays every kind of race on a new site, and writes `tests/release/1.2.0/`: the site's backup,
what the release answers about it, and its interface. Commit that folder and never edit it: the
tests find it by themselves. First add what is new in the release to `Evening` and `visits.py`.
"""

import gzip
import json
import os
import re
from pathlib import Path

from django.apps import apps
from django.contrib.auth import get_user_model
from django.core.management import call_command, get_commands
from django.test import Client

from games import engine, models, solver
from games.features.moderation.actions import void_game
from tests.features.events.club import Club, later
from tests.people import PASSWORD, Person, ok
from tests.routes import routes
from tests.server import wait_until
from tests.sockets import running_site
from tests.vectors import moves_to, vector

from . import interface, visits

APPS = ("emperor_site", "accounts", "games")
OPENED = (200, 302, 405, 410)  # the last is for a guest's link, which is made up
SPRINT = {"target": 20, "restarts": True, "time_limit": 300, "idle_limit": 60}
ADMIN_PAGE = r"admin/(accounts|games)/(\w+)/(<.*>/(?!history|delete).+)?"  # a list, or of one row


def test_pin(transactional_db, clock, settings, monkeypatch, tmp_path):
    folder = Path(__file__).parent / os.environ["RELEASE"]
    settings.SECRET_KEY, settings.PASSWORD_HASHERS = visits.SECRET_KEY, visits.HASHERS
    monkeypatch.setenv("SECRET_KEY", visits.SECRET_KEY)
    clock.now = clock.now.replace(hour=12, minute=0, second=0)
    with running_site():  # for its deals, bots and reviews
        keys = Evening(clock).play()
    call_command("backup", tmp_path / "backup")

    answers = {"now": clock.now.isoformat(), "keys": keys}
    answers["read"] = {question: visits.read(question, keys) for question in questions(keys)}
    answers["pages"] = {question: visits.visit(question, keys) for question in pages(keys)}
    with running_site() as site:
        answers["played on"] = visits.play_on(site, keys)
    assert not [asked for asked, page in answers["pages"].items() if page["status"] not in OPENED]

    folder.mkdir()
    (folder / "backup.gz").write_bytes(gzip.compress((tmp_path / "backup").read_bytes()))
    (folder / "answers.json.gz").write_bytes(gzip.compress(json.dumps(answers).encode()))
    (folder / "schema.json.gz").write_bytes(gzip.compress(Person().get("schema/").content))
    (folder / "names.json").write_text(json.dumps(names(), indent=1) + "\n")


class Evening:
    def __init__(self, clock):
        self.clock, self.races = clock, {}
        self.people = {name: Person.member(name) for name in ("ada", "bob", "cy")}
        self.people["gil"] = Person.guest("Gil")

    def play(self):
        ada, bob, cy, gil = self.people.values()
        self.daily("past daily", {ada: None, bob: 30, gil: 12})
        self.clock.advance(days=1)
        self.daily("sealed daily", {bob: 25})

        self.race("voided", {cy: 60, ada: 25, bob: 10}, rated=True)
        rated = self.race("rated", {ada: 45, bob: 20, cy: 8}, rated=True)
        ok(ada.do("chat", rated, text="Same again? ♠"))
        for name, counts in [("rematch", (12, 50, 25)), ("second rematch", (30, 10, 45))]:
            [rated] = {ok(person.do("rematch", rated))["code"] for person in (ada, bob, cy)}
            ok(ada.do("start", rated))
            self.finish(name, rated, dict(zip((ada, bob, cy), counts, strict=True)))
        ok(ada.do("report", self.races["voided"], player="cy", reason="Too quick"))
        ok(bob.do("report", self.races["rated"], player="ada", reason="Too lucky"))
        voided = models.Game.objects.get(race__code=self.races["voided"], seats__player="cy")
        void_game(voided)

        rules = {"variant": "rank-and-file", "worry_back": True, "undo": "off", "listed": True}
        seeded = self.race("seeded", {bob: 30, gil: 20}, seed="friday night", **rules)
        self.race("ghosts", {cy: 25}, ghosts=seeded)
        self.race("solo", {gil: 20}, seats=1, undo="free", variant="forty-thieves")
        ok(ada.do("review", self.races["past daily"], player="ada"))
        ok(bob.do("review", seeded, player="bob"))

        code = ada.host(time_limit=40, countdown=0)
        for level in ("easy", "strong"):
            ok(ada.do("bots", code, level=level))
        ok(ada.do("start", code))
        self.wait_for_bots()
        self.move(ada, code, 15)
        self.clock.advance(seconds=60)
        self.races["bots"] = code

        code = self.races["together"] = ada.start(gil, together=True)
        for person in (ada, gil, gil, ada):
            self.clock.advance(seconds=2)
            person.play(code, ["draw"])
        ok(gil.do("resign", code))

        self.sprints()
        self.events()

        self.races["cancelled"] = cy.host()
        ok(cy.do("leave", self.races["cancelled"]))
        code = self.races["lobby"] = bob.host(gil, cy, listed=True, seats=4)
        ok(gil.do("ready", code, ready=True))
        ok(cy.do("chat", code, text="Hurry up"))
        ok(bob.do("chat", code, text="One more to come"))
        ok(bob.do("mute", code, player="cy", muted=True))
        ok(bob.do("invite", code, player="ada"))
        wait_until(lambda: not models.Review.objects.filter(is_done=False), 120)

        code = self.races["unfinished solo"] = ada.start(seats=1, time_limit=None)
        self.move(ada, code, 5)
        ok(ada.do("hint", code))
        code = self.races["running"] = ada.start(bob, listed=True)
        self.move(ada, code, 20)
        self.move(bob, code, 10)
        ok(cy.do("queue", code, queued=True))
        ok(cy.do("chat", code, text="An aside"))
        self.clock.advance(seconds=60)
        return self.keys()

    def sprints(self):
        """A sprint with a start over, and what follows from it. Then a quick race."""
        ada, bob, cy, gil = self.people.values()
        code = ada.start(bob, seed=vector("won")["seed"], **SPRINT)
        self.clock.advance(seconds=2)
        bob.play(code, [*moves_to(3), "restart", "draw"])
        self.clock.advance(seconds=40)
        ada.play(code, moves_to(20))
        ok(bob.do("resign", code))
        self.races["sprint"] = code
        ok(bob.do("review", code, player="bob"))
        ok(ada.do("challenge", code, player="cy"))
        ok(cy.post("me/blocks/", player="bob", blocked=True))
        self.race("challenge", {cy: 12}, ghosts=code)
        practice = ok(bob.do("practice", code, player="ada", seq=10))["code"]
        self.finish("practice", practice, {bob: 0})

        [code] = {ok(person.post("quick/"))["code"] for person in (cy, gil)}
        wait_until(lambda: not models.Race.objects.filter(deal=None), 300)
        for person in (cy, gil):
            ok(person.do("ready", code, ready=True))
        self.wait_for_bots()
        self.finish("quick", code, {cy: 20, gil: 9})
        self.clock.advance(minutes=6)
        assert cy.race(code)["status"] == "finished"

    def events(self):
        """A weekly event with an evening behind it, one that is to come, and a cancelled one."""
        ada, bob, cy, gil = self.people.values()
        weekly = {"starts_at": later(hours=1), "repeat": "weekly", "timezone": "Europe/Berlin"}
        rules = {"countdown": 0, "target": 20, "restarts": True}
        club = Club(ada, ada, bob, cy, gil, rounds=2, race_settings=rules, **weekly)
        ok(club.do("chat", gil, text="Evening, all"))
        quickly = 200  # ms a move, or those who play last would count as absent
        self.finish("round 1", club.start(), {ada: 20, bob: 30, cy: 10, gil: 40}, quickly)
        ok(club.do("leave", cy))
        self.finish("round 2", club.start(), {ada: 40, bob: 10, gil: 25}, quickly)
        ok(club.do("remove", player="cy", keep_out=True))
        coming = Club(bob, gil, name="New Year's sprint", starts_at=later(days=3))
        cancelled = Club(cy, bob, name="Rained off", starts_at=later(days=2))
        ok(cancelled.do("cancel"))
        self.event_codes = {"weekly": club.code, "coming": coming.code, "off": cancelled.code}

    def wait_for_bots(self):
        wait_until(
            lambda: not models.Script.objects.exclude(moves__isnull=False, is_partial=False), 120
        )

    def race(self, name, counts, **settings):
        host, *others = counts
        return self.finish(name, host.start(*others, **settings), counts)

    def daily(self, name, counts):
        for number, (person, count) in enumerate(counts.items()):
            code = ok(person.post("daily/"))["code"]
            wait_until(lambda: not models.Race.objects.filter(deal=None), 300)
            self.finish(f"{name} {number + 1}" if number else name, code, {person: count})

    def finish(self, name, code, counts, ms=1250):
        self.clock.advance(seconds=5)
        for person, count in counts.items():
            self.move(person, code, count, ms)
            person.do("resign", code)
        self.races[name] = code
        return code

    def move(self, person, code, count, ms=1250):
        """So many moves of a good line. `None` is all of a winning one."""
        race = models.Race.objects.get(code=code)
        cards = engine.deal_cards(race.deal.seed)
        line = race.deal.line or solver.bot_game(race.rules, cards, solver.Level.FAIR, 0)
        for move in line[:count]:
            self.clock.advance(milliseconds=ms)
            person.play(code, [str(move)])

    def keys(self):
        get_user_model().objects.create_superuser("root", password=PASSWORD)
        browsers = {name: Client() for name in ("ada", "root", "guest")}
        for name in ("ada", "root"):
            browsers[name].post("/accounts/login/", {"username": name, "password": PASSWORD})
        browsers["guest"].post("/accounts/guest/", {"name": "Hal"})
        return {
            "races": self.races,
            "events": self.event_codes,
            "players": [person.player for person in self.people.values()],
            "tokens": {n: p.headers["Authorization"].split()[1] for n, p in self.people.items()},
            "sessions": {name: each.session.session_key for name, each in browsers.items()},
        }


def questions(keys):
    yield from ("visitor /api/v1/races/", "visitor /api/v1/races/?status=finished")
    for race in keys["races"]:
        for part in ("", "record/", "replay/", "series/", "chat/"):
            yield f"visitor /api/v1/races/{{{race}}}/{part}"
        for reader in ("ada", "bob"):
            for part in ("game/", "chat/", f"review/?player={reader}"):
                yield f"{reader} /api/v1/races/{{{race}}}/{part}"
    yield "bob /api/v1/races/{sealed daily}/record/"
    for code in keys["events"].values():
        yield from (f"visitor /api/v1/events/{code}/{part}" for part in ("", "chat/"))
    yield f"visitor /api/v1/events/{keys['events']['weekly']}/evenings/1/"
    for reader in keys["tokens"]:
        for part in ("races/", "inbox/", "blocks/", "rivals/"):
            yield f"{reader} /api/v1/me/{part}"
    for player in keys["players"]:
        yield from (f"visitor /api/v1/players/{player}/", f"ada /players/{player}/")
    yield "ada /leaderboard/"
    yield from (f"ada /daily/?day={daily.day}" for daily in models.Daily.objects.all())


def pages(keys):
    """Every route outside the API's schema, and the page of each race."""
    samples = {"code": keys["races"]["seeded"], "player": "ada", "variant": "forty-thieves"}
    of_an_event = {"code": keys["events"]["weekly"]}
    for route in routes(prefix=""):
        if not route.startswith(("admin/", "api/")):
            known = of_an_event if route.startswith("e/") else samples
            path = re.sub(r"<(?:\w+:)?(\w+)>", lambda name, k=known: k.get(name[1], "1"), route)
            yield from (f"{reader} /{path}" for reader in ("visitor", "ada"))
        elif found := re.fullmatch(ADMIN_PAGE, route):
            row = apps.get_model(found[1], found[2]).objects.earliest("pk")
            yield f"root /{re.sub('<.*?>', str(row.pk), route)}"
    yield from (f"ada /r/{code}/?results" for code in keys["races"].values())
    yield from (f"visitor /{path}" for path in ("healthz", "api/v1/schema/", "api/v1/docs/"))
    yield from ("guest /accounts/", "visitor /admin/", "visitor /admin/login/", "root /admin/")


def names():
    configs = [apps.get_app_config(label) for label in APPS]
    migrations = "".join(
        file.read_text() for app in configs for file in Path(app.path).glob("migrations/*.py")
    )
    imported = re.findall(rf"^import ((?:{'|'.join(APPS)})\.\S+)", migrations, re.M)
    used = {
        f"{module}:{name}"
        for module in imported
        for name in re.findall(rf"{re.escape(module)}\.(\w+)", migrations)
    }
    return {
        "python": {name: interface.describe(name) for name in interface.DOCUMENTED},
        "imported": ["emperor_site.asgi:application", "emperor_site.settings", *sorted(used)],
        "apps": {app.label: [m.__name__ for m in app.get_models()] for app in configs},
        "commands": {
            name: interface.command(name) for name, app in get_commands().items() if app in APPS
        },
    }
