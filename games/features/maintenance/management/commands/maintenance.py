import time
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from emperor_site.common.refusals import Invalid
from games.features.maintenance.actions import turn_off, turn_on
from games.features.maintenance.queries import races_under_way, server_is_stopped
from games.features.maintenance.words import REMINDER, describe
from games.models import Maintenance
from games.races import maintenance

LOOK_EVERY = 1  # seconds
INTERRUPTED = 130  # as a shell reports Ctrl+C


class Command(BaseCommand):
    help = "Put a notice on every page, start no new race, and wait until the running ones end."
    requires_system_checks = []  # some read the static manifest, which may not exist yet

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "switch",
            nargs="?",
            choices=["on", "off"],
            type=lambda typed: typed.strip().lower(),
            help="Without it, the command says how things stand.",
        )
        parser.add_argument("--message", help="With `on`: a line of your own for the notice.")
        parser.add_argument("--no-wait", action="store_true", help="With `on`: return at once.")

    def handle(
        self, *args: Any, switch: str | None, message: str | None, no_wait: bool, **options: Any
    ) -> None:
        if switch != "on" and (message is not None or no_wait):
            raise CommandError("--message and --no-wait go only with `on`.")
        # It never migrates, since the server that is running may be of an older release.
        if Maintenance._meta.db_table not in connection.introspection.table_names():
            raise CommandError(
                "This database has no maintenance notice until this release has served it. "
                "If it is the wrong database, give this command the server's environment."
            )
        if switch == "off":
            self.say("Maintenance is off. Races can start." if turn_off() else "It was not on.")
            return
        if switch == "on":
            try:
                turn_on(message)
            except Invalid as refusal:
                raise CommandError(f"--{refusal}") from None
        try:
            self.report(waits=switch == "on" and not no_wait)
        except KeyboardInterrupt:
            raise CommandError(f"Stopped waiting. {REMINDER}", returncode=INTERRUPTED) from None

    def report(self, *, waits: bool) -> None:
        state = maintenance.current()
        if not (state.is_on or waits):
            self.say("Maintenance is off.")
            return
        self.say(REMINDER)
        if state.message:
            self.say(f"The notice says: {state.message}")
        said = ""
        while True:
            races = races_under_way()
            if not maintenance.current().is_on:
                raise CommandError("Someone has turned maintenance off, so races are starting.")
            if server_is_stopped():
                self.say("The server is not running. Unfinished races carry on when it starts.")
                return
            if said != (said := " ".join(describe(races))):
                self.say(said)
            if not (waits and races.awaited):
                return
            time.sleep(LOOK_EVERY)

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
