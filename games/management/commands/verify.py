from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.template.defaultfilters import pluralize

from games.engine import BadRecord, Record
from games.engine_words import explain

MAX_RECORD_BYTES = 64 * 1024 * 1024


class Command(BaseCommand):
    help = "Replay a race record and check all that it claims. Needs no server or database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="A record, as a finished race gives it.")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as stream:
                content = stream.read(MAX_RECORD_BYTES + 1)
            if len(content) > MAX_RECORD_BYTES:
                raise BadRecord(f"A record is at most {MAX_RECORD_BYTES >> 20} MiB.")
            record = Record.parse(content)
            plays = record.verify()
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except BadRecord as error:
            raise CommandError(f"{file}: {explain(error)}") from error

        rules = record.rules
        terms = rules.variant.name
        terms += f", first to {rules.target}" if rules.is_sprint else ""
        terms += ", with starting over" if rules.restarts else ""
        self.stdout.write(f"The record holds: {terms}, seed {record.seed!r}.")
        for game, play in zip(record.games, plays, strict=True):
            result = f"{game.status}, best {game.best}, {len(game.moves)} moves"
            result += (
                f", {play.restarts} restart{pluralize(play.restarts)}" if play.restarts else ""
            )
            self.stdout.write(f"  {game.player!r}: {result}")
