import logging
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from accounts.models import User
from emperor_site.common import database
from games.demo.week import play_a_week
from games.models import Race


class Command(BaseCommand):
    help = "Fill an empty site with demo players, a week of races, and some cases to review."
    requires_system_checks = []  # some read the static manifest, which may not exist yet

    def handle(self, *args: Any, **options: Any) -> None:
        database.migrate()
        logging.getLogger("games").setLevel(logging.WARNING)
        # One transaction, or a running server's clock would end the races that are set in the past.
        with transaction.atomic():
            if Race.objects.exists() or User.objects.filter(is_staff=False).exists():
                raise CommandError(
                    "This site already has races or players. "
                    "Set EMPEROR_DATA_DIR to a new folder for the demo."
                )
            self.stdout.write("Playing a week of races...")
            self.stdout.flush()
            player = play_a_week()
        self.stdout.write(
            "Done. Start the site with `emperor serve`, and sign in:\n"
            f"  Username: {player.user.username}\n"
            f"  Password: {player.password}\n"
            "For the review queue at /admin/, make an admin with `emperor createsuperuser`."
        )
