"""An event as its people use it, through the API."""

import csv
import io
from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import User
from games.races.moves import resign
from tests.people import Person, ok, store_moves
from tests.reading import streamed
from tests.vectors import moves_to


class Club:
    def __init__(self, owner, *entrants, **settings):
        settings = {"name": "Club night", "race_settings": {"countdown": 0}, **settings}
        self.owner, self.code = owner, ok(owner.post("events/", **settings))["code"]
        for entrant in entrants:
            ok(self.do("join", entrant))

    def do(self, action, person=None, **body):
        return (person or self.owner).post(f"events/{self.code}/{action}/", **body)

    def change(self, person=None, **settings):
        client = (person or self.owner).client
        return client.patch(f"/api/v1/events/{self.code}/", settings, "application/json")

    def read(self, *fields, person=None):
        """As a visitor, unless `person` opens it, and so is there."""
        event = ok((person or Person()).get(f"events/{self.code}/"))
        found = tuple(event[field] for field in fields)
        return found[0] if len(fields) == 1 else found or event

    def names(self, field="entrants"):
        return [row["name"] for row in self.read(field)]

    def come(self, *people):
        for person in people:
            self.read(person=person)

    def start(self):
        """The code of the round that has begun."""
        return ok(self.do("start"))["race"]

    def seated(self):
        return sorted(row["player"] for row in Person().race(self.read("race"))["standings"])

    def play(self, bests):
        """Each person reaches their best in the round that is on, and stops."""
        code = self.read("race")
        for person, best in bests.items():
            user = User.objects.get_by_natural_key(person.player)
            if best:
                store_moves(code, user, moves_to(best), first=1)
            resign(code, user)
        return code

    def table(self):
        return table(self.read("standings"), "by_round")

    def season(self):
        return table(self.read("season"), "evenings")

    def spreadsheet(self, *columns):
        text = streamed(Person().get(f"events/{self.code}/results.csv")).decode("utf-8-sig")
        return [tuple(row[name] for name in columns) for row in csv.DictReader(io.StringIO(text))]


def table(rows, last):
    return [(row["place"], row["name"], row["points"], row[last]) for row in rows]


def later(**time):
    return (timezone.now() + timedelta(**time)).isoformat()


def at(text):
    return datetime.fromisoformat(text)
