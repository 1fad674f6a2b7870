"""A daily deal is sealed, or kept secret, from whoever has not finished their one try at it."""

from collections.abc import Sequence

from games.models import Daily, Deal, Race, RaceStatus, Seat


def finished_daily_user_ids(race: Race) -> set[int]:
    """While a daily deal is sealed, the users who have finished their try at it."""
    if not race.is_open_daily:
        return set()
    tries = Seat.objects.daily_tries().filter(race__daily=race.daily_id)
    finished = tries.filter(race__status=RaceStatus.FINISHED).values_list("user", flat=True)
    return set(filter(None, finished))


def daily_deal_of(race: Race) -> Deal | None:
    """The day's deal, if the race is a daily one and that is found. It locks the `Daily`."""
    return Daily.objects.select_for_update().get(pk=race.daily_id).deal if race.daily_id else None


def seal_daily_deal(race: Race) -> None:
    """The first race sets the day's deal. A try that runs past midnight keeps it sealed."""
    daily = Daily.objects.filter(pk=race.daily_id or 0)
    daily.filter(deal=None).update(deal=race.deal)
    if race.is_daily_try:
        daily.filter(sealed_until__lt=race.ends_at).update(sealed_until=race.ends_at)


def note_if_deal_was_known(race: Race, people: Sequence[Seat]) -> None:
    """Another try begun before this one ended may be the same person, under another name."""
    others = Seat.objects.daily_tries().filter(race__daily=race.daily_id).exclude(race=race)
    if others.filter(race__starts_at__lte=race.finished_at).exists():
        race.seating.update(deal_known=True)
        for seat in people:
            seat.deal_known = True
