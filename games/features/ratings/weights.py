"""How much a result against each rival says of a player's skill, from 0 to 1.

Accounts cost nothing, so a result against a new one says little. So does one more against a rival
whom the player has just raced. Both hold for losses too, or friends' ratings could only fall.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Exists, OuterRef

from games.models import Race, Rating, Seat
from games.models.rating import PROVISIONAL_RACES

RECENT = timedelta(days=3)
NEWCOMER_WEIGHT = 0.2
REPEAT_WEIGHT = 0.5


def weights(race: Race, seats: Sequence[Seat]) -> list[list[float]]:
    """For each seat, the weight of each seat as its rival. All are people, or all programs."""
    assert race.finished_at
    since = race.finished_at - RECENT
    own = Seat.objects.filter(user__in=[seat.user_id for seat in seats if seat.user_id])
    earlier = own.filter(
        race__variant=race.variant, race__finished_at__gt=since, rating_change__isnull=False
    ).exclude(rating_change__mu_gain=0)
    established = Rating.objects.filter(
        user=OuterRef("user"),
        variant=race.variant,
        races__gte=PROVISIONAL_RACES,
        user__date_joined__lte=since,
    )
    race_ids = {race.pk, *earlier.values_list("race", flat=True)}
    met = Seat.objects.filter(race__in=race_ids, program=seats[0].program)
    races_of: dict[int | None, set[int]] = defaultdict(set)
    newcomers_in: dict[int, list[int | None]] = defaultdict(list)
    for race_id, user_id, is_established in met.values_list("race", "user", Exists(established)):
        if user_id and race_id != race.pk:
            races_of[user_id].add(race_id)
        if not is_established:
            newcomers_in[race_id].append(user_id)

    def weights_for(user_id: int | None) -> list[float]:
        races = races_of[user_id]
        with_newcomers = sum(newcomers_in[one] not in ([], [user_id]) for one in races)
        newcomer_weight = NEWCOMER_WEIGHT / (1 + with_newcomers)
        return [
            REPEAT_WEIGHT ** len(races & races_of[rival.user_id])
            * (newcomer_weight if rival.user_id in newcomers_in[race.pk] else 1)
            for rival in seats
        ]

    return [weights_for(seat.user_id) for seat in seats]
