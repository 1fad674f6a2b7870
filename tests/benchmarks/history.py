"""Gives a site a past, through `emperor shell -c`."""

from datetime import timedelta
from itertools import pairwise
from random import Random

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.models import Deal, Game, Move, Race, Remark, Seat


@transaction.atomic
def add_races(number):
    """Finished races of two, ten moves each."""
    people = [User.objects.get_or_create(username=f"past{n}")[0] for n in range(100)]
    seed, now = Deal.of("past"), timezone.now()
    for _ in range(number // 1000):
        deals = Deal.objects.bulk_create(
            Deal(seed=seed.seed, version=1, order=seed.order, commitment=seed.commitment)
            for _ in range(1000)
        )
        over = {"status": "finished", "listed": True, "starts_at": now, "finished_at": now}
        races = Race.objects.bulk_create(Race(deal=deal, **over) for deal in deals)
        games = Game.objects.bulk_create(
            Game(race=race, status="resigned", seq=10) for race in races for _ in range(2)
        )
        seats = Seat.objects.bulk_create(
            Seat(race=game.race, game=game, **Seat.fields_for(people[n % 100]))
            for n, game in enumerate(games)
        )
        Move.objects.bulk_create(
            Move(game_id=seat.game_id, seq=seq, text="draw", ms=0, seat_id=seat.pk)
            for seat in seats
            for seq in range(1, 11)
        )


@transaction.atomic
def add_history(players, number, *, as_rematches=False):
    """Finished races of these players, without moves. The first hosts each, and says a word."""
    people = [User.objects.get_by_natural_key(player) for player in players]
    deal, now, random = Deal.of("past"), timezone.now(), Random(number)
    deal.save()
    fields = {"status": "finished", "deal": deal, "host": people[0], "owner": people[0]}
    times = (now - timedelta(hours=number - n) for n in range(number))
    races = [Race(seats=len(people), starts_at=at, finished_at=at, **fields) for at in times]
    for race, rematch in pairwise(races if as_rematches else []):
        race.rematch_id, rematch.series = rematch.code, races[0].code
    Race.objects.bulk_create(races)
    games = Game.objects.bulk_create(
        Game(race=race, status="resigned", best=random.randrange(104), best_ms=1000)
        for race in races
        for _ in people
    )
    Seat.objects.bulk_create(
        Seat(race=game.race, game=game, **Seat.fields_for(people[n % len(people)]))
        for n, game in enumerate(games)
    )
    said = {"text": "Good game", "aside": False, **Remark.fields_for(people[0])}
    Remark.objects.bulk_create(Remark(race=race, **said) for race in races)
    return races[-1].code
