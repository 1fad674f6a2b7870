from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.template.defaultfilters import pluralize

from games.management.records import verified_record


class Command(BaseCommand):
    help = "Replay a race record and check all that it claims. Needs no server or database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="A record, as a finished race gives it.")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        record, plays = verified_record(file)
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
