"""Changes to a running server's data that no player can make."""

import subprocess

from tests.browser.scripts import code_of
from tests.server import script_to_stock

# A shell takes over a second to start, so one stays, and runs each line that it is sent.
_OBEY = """
import sys
from datetime import timedelta
from django.contrib.auth import get_user_model
from django.db.models import F
from emperor_site.common import steady
from games.features.moderation.actions import void_game
from games.models import Assessment, Deal, Event, LadderRating, Race, Seat
from tests.browser import crowd
from tests.lobbies import open_quick_lobby
for line in sys.stdin:
    exec(line)
    print("done", flush=True)
"""


class Backstage:
    def __init__(self, server):
        self._server = server
        self._shell = None

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        if self._shell:
            self._shell.communicate()

    def stock_pool(self, game, grade="easy", target=104):
        """Puts the deal of a vector that was won into the pool, so nobody waits for the solver."""
        self._run(script_to_stock(grade, target, variant=game["variant"]))

    def await_grade(self, link, grade):
        """Has a race wait for a winnable deal. For a grade that does not exist, it waits on."""
        self._run(f"{_race(link)}.update(winnable=True, deal=None, grade={grade!r})")

    def empty_pool(self):
        self._run("Deal.objects.filter(pooled=True).delete()")

    def open_quick_lobby(self):
        self._run("open_quick_lobby()")

    def with_crowd(self, function, *arguments):
        """Calls one of `crowd.py`."""
        self._run(f"crowd.{function}(*{arguments!r})")

    def put_on_ladder(self, link, name, rating):
        user = f"{_seat(link, name)}.get().user"
        figures = {"rating": rating, "races": 10}
        self._run(f"LadderRating.objects.update_or_create({figures!r}, user={user})")

    def void(self, link, name):
        self._run(f"void_game({_seat(link, name)}.get().game)")

    def assess(self, link, name, **figures):
        """For a game that is too short for the server to assess."""
        self._run(f"Assessment.objects.create(game={_seat(link, name)}.get().game, **{figures!r})")

    def has_been_gone(self, link, name, minutes):
        """Stands in for waiting: what a race knows of time and presence is all in its columns."""
        self._run(
            f"by = timedelta(minutes={minutes})",
            f"{_seat(link, name)}.update(seen_at=F('seen_at') - by)",
            f"{_race(link)}.update(due_at=F('due_at') - by)",
        )

    def end_countdown(self, link):
        """A test that looks at a countdown asks for a long one, and then ends it."""
        self._run(
            "now = steady.now().replace(microsecond=0)",
            f"{_race(link)}.update(starts_at=now, due_at=now)",
        )

    def end_pause(self, link):
        """Of an event, between two rounds."""
        self._run(f"Event.objects.filter(code={code_of(link)!r}).update(due_at=steady.now())")

    def finished_at(self, link, moment):
        self._run(f"{_race(link)}.update(finished_at={moment.isoformat()!r})")

    def rename(self, old, new):
        user = f"user = get_user_model().objects.get(username={old!r})"
        self._run(user, f"user.username = {new!r}", "user.save()")

    def create_superuser(self, username, password):
        self._run(f"get_user_model().objects.create_superuser({username!r}, password={password!r})")

    def _run(self, *statements):
        if self._shell is None or self._shell.poll() is not None:
            self._shell = subprocess.Popen(
                [*self._server.command, "shell", "--no-imports", "-c", _OBEY],
                env=self._server.environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
        print(*statements, sep="; ", file=self._shell.stdin, flush=True)
        assert self._shell.stdout.readline() == "done\n"


def _race(link):
    return f"Race.objects.filter(code={code_of(link)!r})"


def _seat(link, name):
    return f"Seat.objects.filter(race__code={code_of(link)!r}, name={name!r})"
