"""For the shell of a real server, whose clock a test cannot stop."""

from datetime import timedelta

from django.db import transaction

from accounts.models import User
from games.features.quick.actions import join_quick_race
from games.models import Gathering
from games.models.race import new_code


@transaction.atomic
def open_quick_lobby():
    """The next to press Race now get one that waits for a test, however slow that is."""
    Gathering.objects.all().delete()
    race = join_quick_race(User.objects.create(username=new_code()))
    race.seating.all().delete()
    race.due_at = race.gathers_until = race.due_at + timedelta(hours=1)
    race.save()
