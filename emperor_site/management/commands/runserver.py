from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser


class Command(BaseCommand):
    help = "Not used here, because Django's development server has no sockets. See `serve`."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("addrport", nargs="?")

    def handle(self, *args: Any, **options: Any) -> None:
        raise CommandError("runserver cannot serve races. Use: emperor serve [--host H] [--port P]")
