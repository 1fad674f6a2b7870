"""Gives a site a past, through `emperor shell -c`."""

from datetime import timedelta
from itertools import pairwise
from random import Random

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.models import (
    Deal,
    Game,
    LadderChange,
    LadderRating,
    Move,
    Race,
    Rating,
    RatingChange,
    Remark,
    Seat,
)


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


@transaction.atomic
def add_cheat(number, rivals=50):
    """The member `cheat` has won so many races, rated ones and quick ones by turns.

    Each rival has also beaten a bot on the ladder after each of their quick races.
    """
    cheat = User.objects.create_user("cheat")
    others = [User.objects.create_user(f"rival{n}") for n in range(rivals)]
    deal, now = Deal.of("past"), timezone.now()
    deal.save()
    fields = []
    for n in range(number):
        rival = others[n // 2 % rivals]
        fields += [([cheat, rival], False), ([rival], False)] if n % 2 else [([cheat, rival], True)]
    times = (now - timedelta(minutes=len(fields) - n) for n in range(len(fields)))
    races = Race.objects.bulk_create(
        Race(status="finished", deal=deal, rated=rated, starts_at=at, finished_at=at)
        for (_, rated), at in zip(fields, times, strict=True)
    )
    seats = [
        Seat(
            race=race, game=Game(race=race, status="resigned", best=20 - n), **Seat.fields_for(one)
        )
        for race, (people, _) in zip(races, fields, strict=True)
        for n, one in enumerate(people)
    ]
    Game.objects.bulk_create(seat.game for seat in seats)
    Seat.objects.bulk_create(seats)
    rated = [seat for seat in seats if seat.race.rated]
    RatingChange.objects.bulk_create(
        RatingChange(seat=seat, mu_before=25, mu_gain=0.01, sigma_gain=0) for seat in rated
    )
    duels = [(700, 0, outcome, 2 / 3) for outcome in (1, 1, -1)]
    LadderChange.objects.bulk_create(
        LadderChange(seat=seat, before=700, after=700, sigma_before=70, duels=duels)
        for seat in seats
        if not seat.race.rated
    )
    for user in (cheat, *others):
        Rating.objects.create(user=user, variant="emperor", races=number)
        LadderRating.objects.create(user=user, races=number)
