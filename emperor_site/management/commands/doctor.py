from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from emperor_site import checkups, doctor, environment
from emperor_site.backup import automatic
from emperor_site.common.addresses import is_local
from games.features.announcements.services import configured_services
from games.features.maintenance.words import REMINDER
from games.races import maintenance

DEFAULT_URL = "http://127.0.0.1:8000"
OVERDUE = "The data folder has no backup from the last day. A running `emperor serve` makes one."


class Command(BaseCommand):
    help = "Look for the usual mistakes in hosting. Give it the environment of the running server."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        about = f"The address that friends use. Default: EMPEROR_URL, or else {DEFAULT_URL}."
        parser.add_argument("url", nargs="?", help=about)

    def handle(self, *args: Any, url: str | None, **options: Any) -> None:
        url = environment.origin(url, "The address") if url else settings.PUBLIC_URL or DEFAULT_URL
        checks = [
            *doctor.visit(url),
            ("The disk has room", checkups.disk()),
            ("No automatic backup has failed", automatic.last_failure()),
        ]
        with suppress(DatabaseError):  # the visit reports a database that does not answer
            if settings.BACKUPS:
                checks.append(("No backup is overdue", OVERDUE if automatic.is_overdue() else ""))
            checks.append(("Races can start", REMINDER if maintenance.current().is_on else ""))
        if settings.SENDS_MAIL:
            checks.append(("The mail server lets us in", doctor.mail_server()))
        if settings.ANNOUNCE_URLS:
            checks.append(("Apprise can use each URL in EMPEROR_ANNOUNCE", _wrong_service()))
        for claim, problem in checks:
            self.stdout.write(f"WRONG  {problem}" if problem else f"ok     {claim}.")
        if not settings.SENDS_MAIL:
            self.stdout.write("note   No mail is set up, so only an admin can reset a password.")
        if settings.ANNOUNCE_URLS and not settings.PUBLIC_URL:
            self.stdout.write("note   Announcements need EMPEROR_URL for links that work anywhere.")
        if not settings.BACKUPS:
            self.stdout.write("note   Daily backups are off, as EMPEROR_BACKUPS is 0.")
        if is_local(url):
            self.stdout.write("note   Friends cannot use that address. Run this again with theirs.")
        if any(problem for _, problem in checks):
            raise CommandError("Something needs mending.")


def _wrong_service() -> str:
    """It sends nothing."""
    try:
        configured_services()
    except ImproperlyConfigured as error:
        return str(error)
    return ""
