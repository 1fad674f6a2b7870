"""From one race to the next."""

from contextlib import suppress

from django.db import transaction

from accounts.models import User
from emperor_site.refusals import NotAllowed, NotFinished, RaceFull, RaceStarted
from games.models import Latecomer, Mute, Race, RaceStatus

from .bots import seat_bot
from .lifecycle import lock_race, save
from .lobby import join_race
from .seating import MEMBERS_ONLY, give_seat, rivals, seat_of
from .settings import create_race

MAX_QUEUE = 64


@transaction.atomic
def rematch(code: str, user: User) -> Race:
    """The next race, with `user` seated unless it has started. The first to ask hosts it."""
    race, now = lock_race(code)
    if not race.is_over:
        raise NotFinished
    if race.seats == 1 and race.is_finished:
        seat_of(race, user)  # or anyone could lead its player's link off to their own game
    while race.rematch and race.rematch.status == RaceStatus.CANCELLED:
        race, now = lock_race(race.rematch.code)
    if race.rematch:
        with suppress(RaceStarted):
            join_race(race.rematch.code, user)
        return race.rematch

    race.rematch = following = create_race(user, series=race.first_code, **race.settings)
    for level in race.seating.exclude(level="").values_list("level", flat=True)[: race.seats - 1]:
        seat_bot(following, level)
    # The players of this race come first, so their seats are kept for them.
    spare = following.seats - 1 - rivals(race).exclude(user=user).count()
    waiting = User.objects.filter(latecomers__race=race, is_active=True).exclude(pk=user.pk)
    for latecomer in waiting.order_by("latecomers")[: max(spare, 0)]:
        with suppress(NotAllowed):
            give_seat(following, latecomer, now)
    for muted in User.objects.filter(mutes__race=race).exclude(pk=user.pk):
        following.mutes.create(**Mute.fields_for(muted))
    race.queue.all().delete()
    save(race)
    return following


@transaction.atomic
def set_queued(code: str, user: User, queued: bool) -> Race:
    """Ask for a seat in the rematch of a race that one came too late for, or take that back."""
    race, _ = lock_race(code)
    place = race.queue.filter(user=user)
    if place.exists() == queued:
        return race
    if not queued:
        place.delete()
    elif race.status == RaceStatus.LOBBY or race.rematch_id:
        raise NotAllowed("There is no need to wait: join the race, or its rematch.")
    elif race.seating.filter(user=user).exists():
        raise NotAllowed("You have a seat in this race. Ask for a rematch when it is over.")
    elif race.rated and user.is_guest:
        raise NotAllowed(MEMBERS_ONLY)
    elif race.queue.count() >= MAX_QUEUE:
        raise RaceFull("Too many are waiting for the next race.")
    else:
        race.queue.create(**Latecomer.fields_for(user))
    return save(race)
