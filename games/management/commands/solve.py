import math
from argparse import ArgumentTypeError
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engine import VARIANTS, InvalidSeed, Position, Rules, deal_cards, normalise_seed
from games.engine_words import explain
from games.solver import solve


def _seed(text: str) -> str:
    try:
        return normalise_seed(text)
    except InvalidSeed as error:
        raise ArgumentTypeError(explain(error)) from error


def _variant(text: str) -> str:
    return "-".join(text.lower().split())


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise ArgumentTypeError("Give a number of seconds above 0.")
    return seconds


class Command(BaseCommand):
    help = "Print a winning line for a deal, one move a line. Needs no server or database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--seed", type=_seed, required=True, help="The seed of the deal.")
        parser.add_argument("--variant", type=_variant, choices=VARIANTS, default="emperor")
        parser.add_argument(
            "--worry-back", action="store_true", help="Let cards leave the foundations."
        )
        parser.add_argument(
            "--seconds", type=_seconds, default=30, help="How long to search (default: 30)."
        )

    def handle(
        self, *args: Any, seed: str, variant: str, worry_back: bool, seconds: float, **options: Any
    ) -> None:
        position = Position.deal(Rules(VARIANTS[variant], worry_back), deal_cards(seed))
        line = solve(position, seconds)
        if line is None:
            raise CommandError(
                f"No win was found within {seconds:g} s. There may be one: try more --seconds."
            )
        self.stdout.write("\n".join(move.text for move in line))
