"""A race, which anyone with its code may see, and all that one reader gets of it at one moment."""

from collections.abc import Iterator

from django.utils import timezone

from emperor_site.common.json_data import Json, moment
from games.races.hooks import feature_hooks
from games.races.namesakes import marks, named
from games.races.state import RaceState, Summary

from .cards import boards, game
from .readers import deal_is_public, sight
from .rows import standings


def race(summary: Summary, site_url: str = "") -> Json:
    race = summary.race
    host = summary.seat_of(race.host_id)
    owner = summary.seat_of(race.owner_id) or race.owner
    chooser = summary.seat_of(race.seed_chosen_by_id) or race.seed_chosen_by
    return {
        "code": race.code,
        "url": site_url + race.get_absolute_url(),
        "host": host.player if host else None,
        "owner": owner.player if owner else None,
        "status": race.status,
        **race.settings,
        "seed": race.dealt.seed if deal_is_public(race) else None,
        "seed_chosen": race.seed_chosen,
        "seed_chosen_by": chooser and named(chooser, marks([*summary.people, chooser])),
        "commitment": race.deal and race.deal.commitment,
        "deal_grade": (race.deal and race.deal.grade) or None,
        "deals_tried": race.deals_tried,
        "starts_at": race.starts_at and moment(race.starts_at),
        "ends_at": race.ends_at and moment(race.ends_at),
        "standings": standings(summary),
        "stopped_by": race.stopped_by or None,
        "kept_out": [named(person, summary.marks) for person in summary.kept_out],
        **{
            name: field.value(summary)
            for feature in feature_hooks()
            for name, field in feature.race_fields.items()
        },
    }


def snapshot(state: RaceState, user_id: int | None, site_url: str) -> Json:
    seat = state.seat_of(user_id)
    own = state.game_of(seat)
    return {
        "now": moment(timezone.now()),
        "you": seat and seat.player,
        "race": race(state, site_url),
        "game": own and game(own),
        "boards": boards(state, sight(state, user_id)),
        "sealed": state.is_sealed_to(user_id),
        "away": list(state.away),
        **{
            name: value
            for feature in feature_hooks()
            for name, value in feature.snapshot_fields(state, user_id).items()
        },
    }


def feature_frames(
    before: RaceState, after: RaceState, with_asides: bool
) -> Iterator[tuple[str, Json]]:
    for feature in feature_hooks():
        yield from feature.frames(before, after, with_asides).items()
