import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

CHECKOUT = Path(__file__).parents[3]


class Command(BaseCommand):
    help = "Measure the server, on loopback and with data of its own. It runs in a checkout."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("work", nargs="*", help="Such as light or bursts. Default: all.")
        parser.add_argument(
            "--postgresql", action="store_true", help="Start PostgreSQL and Redis, and use them."
        )

    def handle(self, *args: Any, work: list[str], postgresql: bool, **options: Any) -> None:
        sys.path.insert(0, str(CHECKOUT))
        try:
            benchmarks = import_module("tests.benchmarks.server")
        except ModuleNotFoundError as error:
            raise CommandError(
                f"The benchmarks need {error.name}. Run `make bench` in a checkout of Emperor."
            ) from error
        benchmarks.main(work, postgresql)
