import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.management.records import verified_record
from games.solver.foresight import FLAGGED_FROM, Foresight, assess


class Command(BaseCommand):
    help = (
        "Print, as JSON, how much better the cards suited each player of some records than chance "
        f"explains, in standard deviations. From {FLAGGED_FROM} on, a site would flag them. "
        "Needs no server or database."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "files", metavar="FILE", type=Path, nargs="+", help="A finished race's record."
        )

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        records = [(file, verified_record(file)[0]) for file in files]  # a bad one fails at once
        players: dict[str, dict[str, Foresight]] = defaultdict(dict)
        for file, record in records:
            for game in record.games:
                by_seed = players[game.player]
                if record.seed in by_seed:
                    self.stderr.write(
                        f"{file}: Left out {game.player!r}, who had this deal before."
                    )
                    continue
                moves = [text for _, text in game.moves]
                by_seed[record.seed] = assess(record.rules, record.seed, moves).foresight

        totals = {
            player: {
                "games": len(by_seed),
                "foresight": round(Foresight.total(by_seed.values()).deviations, 2),
            }
            for player, by_seed in players.items()
        }
        self.stdout.write(json.dumps(totals, indent=2))
