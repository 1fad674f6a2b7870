from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from emperor_site.common import database


class Command(createsuperuser.Command):
    """Django's own, but it works before the first `serve` too."""

    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        database.migrate()
        super().handle(*args, **options)
