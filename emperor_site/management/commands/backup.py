from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from emperor_site.backup.files import as_command_error
from emperor_site.backup.saving import back_up


class Command(BaseCommand):
    help = "Copy the site's data, as it is at one instant, to a file. The site may be running."
    requires_system_checks = []  # some read the static manifest, which may not exist yet

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="A new file, or this site's older backup.")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with as_command_error(f"Cannot back up to {file}"):
            back_up(file)
        self.stdout.write(f"Backed up to {file}.")
