from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from emperor_site import environment
from emperor_site.backup.files import explaining
from emperor_site.backup.restoring import restore
from emperor_site.environment import key_file


class Command(BaseCommand):
    help = "Fill an empty site, which is not running, from a backup."
    requires_system_checks = []  # some read the static manifest, which may not exist yet

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="A file that `emperor backup` made.")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with explaining(f"Cannot restore {file}"):
            label = restore(file)
        self.stdout.write(f"Restored the site as it was at {label.made_at}.")
        if label.has_key_in_use or (label.secret_key and not environment.text("SECRET_KEY")):
            return
        kept = key_file(settings.DATA_DIR)
        wanted = f"the text in {kept}" if label.secret_key else "the value that it had then"
        self.stderr.write(
            f"Set SECRET_KEY to {wanted} before you start the site. "
            "With any other, everyone is signed out and guests lose their games."
        )
