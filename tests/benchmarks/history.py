"""Gives a site a past, through `emperor shell -c`: finished races of two, ten moves each."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.models import Deal, Game, Move, Race, Seat


@transaction.atomic
def add_races(number):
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
