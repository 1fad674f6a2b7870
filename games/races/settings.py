"""Making a race, and changing its settings."""

from typing import Any

from django.conf import settings as site
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from emperor_site.common import limits
from emperor_site.common.refusals import Invalid, RateLimited
from games.ghosts.actions import inherit, seat_ghosts, source_of
from games.models import Race, SeatKind, Watch

from .dealing import deal, give_back
from .lifecycle import open_lobby
from .lobby import lock_lobby
from .news import save
from .seating import give_seat, require_host

_FIXED_BY_GHOSTS = ("variant", "worry_back", "undo", "seed")
_NOT_AT_STAKE = {"seats", "listed"}


@transaction.atomic
def create_race(
    host: User, *, seed: object = None, ghosts: str | None = None, **settings: Any
) -> Race:
    """A race in its lobby, with the host seated. `settings` are among `Race.SETTINGS`."""
    source = None if ghosts is None else source_of(ghosts, host)
    if source:
        if seed is not None:
            raise Invalid.of_fields({"seed": ["A race against ghosts has their deal."]})
        seed, settings = source.race.dealt.seed, inherit(source.race, settings)
    race = Race(host=host, **{"owner": host, **_with_defaults(settings)})
    race.seed_chosen = seed is not None
    race.seed_chosen_by = host if race.seed_chosen and not source else None
    _check(race)
    _check_quota(race, host)
    if not race.is_daily_try:
        deal(race, seed)
    now = timezone.now()
    open_lobby(race, now)
    race.save()
    give_seat(race, host, now)
    if source:
        seat_ghosts(race, source)
    return race


@transaction.atomic
def change_settings(code: str, user: User, **settings: Any) -> Race:
    """Change some of `Race.SETTINGS`, or the `seed`. Nobody stays ready for other rules."""
    race, now = lock_lobby(code)
    require_host(race, user, now)
    changes = {
        name: value
        for name, value in _with_defaults(settings).items()
        if (
            value is not None or race.seed_chosen
            if name == "seed"
            else value != getattr(race, name)
        )
    }
    if race.ghosts_id and (fixed := changes.keys() & _FIXED_BY_GHOSTS):
        raise Invalid.of_fields({name: ["The ghosts were recorded with this."] for name in fixed})
    if not changes:
        return race

    old_deal, seed = race.deal, changes.get("seed")
    for name in changes.keys() - {"seed"}:
        setattr(race, name, changes[name])
    if "seed" in changes:
        race.seed_chosen, race.seed_chosen_by = seed is not None, None if seed is None else user
    _check(race)
    _check_seating(race)
    if race.rated:
        _check_consent(race, user, changes)
    if changes.keys() & {"seed", "winnable", "grade", *(["variant"] if race.winnable else [])}:
        deal(race, seed)
    race.seating.exclude(user=None).update(ready=False)
    open_lobby(race, now)
    save(race)
    if old_deal and race.deal != old_deal:
        give_back(old_deal)
    return race


def _with_defaults(settings: dict[str, Any]) -> dict[str, Any]:
    return {"watch": Watch.PROGRESS, **settings} if settings.get("rated") else settings


def _check(race: Race) -> None:
    others = {field.name for field in Race._meta.fields} - set(Race.SETTINGS)
    try:
        race.full_clean(exclude=others)
    except ValidationError as error:
        raise Invalid.of(error) from None


def _check_seating(race: Race) -> None:
    kinds = list(race.seating.exclude(kind=SeatKind.GHOST).values_list("kind", flat=True))
    if len(kinds) > race.seats:
        raise Invalid.of_fields({"seats": [f"{len(kinds)} are seated. Remove a player first."]})
    if race.rated and set(kinds) != {SeatKind.MEMBER}:
        raise Invalid.of_fields({"rated": ["Only members play rated. Remove the others first."]})
    if race.together and SeatKind.BOT in kinds:
        raise Invalid.of_fields({"together": ["Bots do not share a board. Remove them first."]})


def _check_consent(race: Race, host: User, changes: dict[str, Any]) -> None:
    """The host may start at any moment, so nobody's rating is staked on terms they never saw."""
    if changes.keys() - _NOT_AT_STAKE and race.seating.exclude(user=host).exists():
        reason = "Others took their seats on other terms. Remove them first, and let them rejoin."
        raise Invalid.of_fields({"rated": [reason]})


def _check_quota(race: Race, host: User) -> None:
    # Games for one are left open for weeks, and crowd nobody.
    hosted = Race.objects.filter(host=host, seats__gt=1, finished_at=None)
    if site.THROTTLE and race.seats > 1 and hosted.count() >= limits.OPEN_RACES:
        message = f"You are hosting {limits.OPEN_RACES} races. Leave or finish one first."
        raise RateLimited(message, retry_after=60)
    limits.NEW_RACES.spend(host.pk)
