"""Making a race, and changing its settings."""

from collections.abc import Mapping, Set
from typing import Any

from django.conf import settings as site
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from accounts.models import User
from emperor_site.common import limits, steady
from emperor_site.common.refusals import Invalid, RateLimited
from games.models import Race, SeatKind, Watch
from games.models.settings import USUAL_GRACE

from .changes import RaceChanged, announce, save_and_announce
from .dealing import deal, give_back
from .formats import filled_in, format_of
from .ghosts import complete_ghost_settings, require_ghosts_allow, seat_ghosts
from .lifecycle import keep_lobby_open
from .lobby import lock_lobby
from .pending import wait_for_pending_moves
from .seating import give_seat, require_host

FEWEST_ARRANGED_SEATS = 2  # a race of one seat is a solo game, with hints and free undo


def create_race(
    host: User, *, seed: object = None, ghosts: str | None = None, **settings: Any
) -> Race:
    """A race in its lobby, with the host seated. `settings` are fields of `Race`, or `format`."""
    chooser = None if seed is None else host
    settings = _completed(host, {"owner": host, "seed": seed, "ghosts": ghosts, **settings})
    seed = settings.pop("seed")  # ghosts bring their own
    race = Race(host=host, seed_chosen=seed is not None, seed_chosen_by=chooser, **settings)
    if race.hostless:
        race.host = race.owner = None
    _check(race)
    wait_for_pending_moves()
    with transaction.atomic():
        _check_quota(race, host)
        if "deal" not in settings:
            deal(race, seed, for_programs=host.program)
        now = steady.now()
        keep_lobby_open(race, now)
        race.save()
        give_seat(race, host, now)
        if race.ghosts:
            seat_ghosts(race, race.ghosts)
        announce(RaceChanged(race.code, race.version))  # a background job may have to find a deal
    return race


def settings_to_arrange(owner: User, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Checks and completes settings that `arrange_round` will get later. Raises Invalid.

    A `format` is spelt out now, and kept only as a label, which `arrange_round` does not take.
    """
    completed = _completed(owner, dict(settings))
    _check(race := Race(seats=FEWEST_ARRANGED_SEATS, **completed))
    if completed.get("grace") == USUAL_GRACE:
        del completed["grace"]
    if "format" in settings:  # a label on settings that it did not fill in would do so next time
        completed["format"] = settings["format"] and format_of(race)
    return completed


@transaction.atomic
def change_settings(code: str, user: User, **settings: Any) -> Race:
    """Change some of `Race.SETTINGS`, the `format` or the `seed`. All must press Ready again."""
    race, now = lock_lobby(code)
    require_host(race, user, now)
    wanted = _completed(user, settings, seed_chosen=race.seed_chosen)
    if wanted.get("winnable") is False:
        wanted.setdefault("grade", None)
    changes = {key: new for key, new in wanted.items() if _is_a_change(race, key, new)}
    if "grace" in wanted and "target" in changes:  # the usual time would change with the line
        changes["grace"] = wanted["grace"]
    if race.ghosts:
        require_ghosts_allow(race.ghosts, changes.keys())
    if not changes:
        return race

    old_deal, seed = race.deal, changes.get("seed")
    race.was_listed |= race.listed and "listed" in changes
    for name in changes.keys() - {"seed"}:
        setattr(race, name, changes[name])
    if "seed" in changes:
        race.seed_chosen, race.seed_chosen_by = seed is not None, None if seed is None else user
    _check(race)
    _check_those_seated(race, user, changes.keys())
    deal_settings = {"seed", "winnable", "grade", *(["variant", "target"] if race.winnable else [])}
    if changes.keys() & deal_settings:
        deal(race, seed, for_programs=user.program)
    race.seating.exclude(user=None).update(ready=False)
    keep_lobby_open(race, now)
    save_and_announce(race)
    if old_deal and race.deal != old_deal:
        give_back(old_deal)
    return race


def _is_a_change(race: Race, name: str, value: object) -> bool:
    if name == "seed":  # None asks for a secret one
        return value is not None or race.seed_chosen
    if name == "grace" and value == race.seconds_after_a_win:
        return False
    return bool(value != getattr(race, name))


def _completed(host: User, settings: dict[str, Any], seed_chosen: bool = False) -> dict[str, Any]:
    """Adds the settings that ghosts, a format or a rating imply."""
    if settings.get("ghosts") is not None:
        complete_ghost_settings(host, settings)
    if "seed" in settings:
        seed_chosen = settings["seed"] is not None
    if key := settings.pop("format", None):
        settings = filled_in(key, settings, seed_chosen=seed_chosen)
    if settings.get("rated"):
        settings.setdefault("watch", Watch.PROGRESS)
    return settings


def _check(race: Race) -> None:
    others = {field.name for field in Race._meta.fields} - set(Race.SETTINGS)
    try:
        race.full_clean(exclude=others)
    except ValidationError as error:
        raise Invalid.of(error) from None


def _check_those_seated(race: Race, host: User, changed: Set[str]) -> None:
    """Refuses new settings under which someone who is seated could not stay."""
    kinds = list(race.seating.rivals().values_list("kind", flat=True))
    if len(kinds) > race.seats:
        reason = ngettext_lazy(
            "%(count)d is seated. Remove a player first.",
            "%(count)d are seated. Remove a player first.",
            "count",
        )
        raise Invalid.of_field("seats", reason, count=len(kinds))
    if race.rated and set(kinds) != {SeatKind.MEMBER}:
        raise Invalid.of_field("rated", _("Only members play rated. Remove the others first."))
    # The host may start at any moment, and nobody's rating is staked on terms they never saw.
    if race.rated and changed - {"seats", "listed"} and race.seating.exclude(user=host).exists():
        text = _("Others took their seats on other terms. Remove them first, and let them rejoin.")
        raise Invalid.of_field("rated", text)
    if race.together and SeatKind.BOT in kinds:
        raise Invalid.of_field("together", _("Bots do not share a board. Remove them first."))


def _check_quota(race: Race, host: User) -> None:
    # Solo games are left open for weeks, and do not count.
    hosted = Race.objects.filter(host=host, seats__gt=1, finished_at=None)
    is_counted = site.THROTTLE and race.host and not race.has_one_seat
    if is_counted and hosted.count() >= limits.OPEN_RACES:
        reason = _("You are hosting as many races as you may. Leave or finish one first.")
        raise RateLimited(reason, retry_after=60)
    limits.NEW_RACES.spend(host.pk)
