from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from emperor_site.backup.files import as_command_error
from emperor_site.backup.restoring import restore


class Command(BaseCommand):
    help = "Fill an empty site, which is not running, from a backup."
    requires_system_checks = []  # some read the static manifest, which may not exist yet

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="A file that `emperor backup` made.")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with as_command_error(f"Cannot restore {file}"):
            label = restore(file)
        self.stdout.write(f"Restored the site as it was at {label.made_at}.")
