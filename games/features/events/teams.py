"""Teams: their names, who is in which, and their table."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts import names
from emperor_site.common.json_data import Json
from emperor_site.common.refusals import Invalid
from games.engine import places
from games.models import Entrant, Event, Score
from games.models.event import MAX_TEAM_NAME_LENGTH

MOST_TEAMS = 32


def tidy_teams(typed: Sequence[str]) -> list[str]:
    if len(typed) > MOST_TEAMS:
        raise Invalid.of_field("teams", _("At most %(most)d teams."), most=MOST_TEAMS)
    teams: dict[str, str] = {}
    for name in map(names.tidy, typed):
        if len(name) > MAX_TEAM_NAME_LENGTH or not names.is_legible(name):
            text = _("A team's name must be 1 to %(most)d printable characters.")
            raise Invalid.of_field("teams", text, most=MAX_TEAM_NAME_LENGTH)
        if name.casefold() in teams:
            raise Invalid.of_field("teams", _("Two teams are called %(name)s."), name=name)
        teams[name.casefold()] = name
    return list(teams.values())


def team_called(event: Event, typed: str | None) -> str:
    """As the event spells it. "" is no team."""
    teams = {"": "", **{str(name).casefold(): str(name) for name in event.teams}}
    if (team := teams.get(names.tidy(typed or "").casefold())) is None:
        raise Invalid.of_field("team", _("This event has no such team."))
    return team


def scores_this_evening(event: Event, entrant: Entrant) -> QuerySet[Score]:
    """None between evenings."""
    scores = entrant.scores.filter(round__evening=event.evening)
    return scores if event.is_running else scores.none()


def put_in_team(event: Event, entrant: Entrant, team: str) -> None:
    """Their points of a running evening go with them. Lock the event first."""
    entrant.team = team
    entrant.save()
    if scores_this_evening(event, entrant).update(team=team):
        event.points_version += 1


def follow_new_teams(event: Event, old: Sequence[str]) -> None:
    """A new name in the place of one that has gone renames that team. Any other is disbanded.

    Evenings before the latest keep their names, and so does one that a rename would mix up.
    """
    scores = Score.objects.filter(round__in=list(event.played.filter(evening=event.evening)))
    spelt = {name.casefold(): name for name in event.teams}
    renamed = _renamed(event, old)
    for before in set(old) - set(event.teams):
        after = spelt.get(before.casefold()) or renamed.get(before, "")
        event.people.filter(team=before).update(team=after)
        if event.is_running or (after and not scores.filter(team=after).exists()):
            scores.filter(team=before).update(team=after)
        event.points_version += 1


def _renamed(event: Event, old: Sequence[str]) -> dict[str, str]:
    """Old names to new. It refuses to guess, as a wrong guess would move people and points."""
    added = _only_in(event.teams, old)
    renamed: dict[str, str] = {}
    for place, gone in _only_in(old, event.teams).items():
        if len(gone) == len(new := added[place]):
            renamed.update(zip(gone, new, strict=True))
        elif new and (member := event.people.filter(team__in=gone).first()):
            text = _(
                "It is unclear what becomes of %(name)s. "
                "Rename teams first, and add or remove others afterwards."
            )
            raise Invalid.of_field("teams", text, name=member.team)
    return renamed


def _only_in(teams: Sequence[str], others: Sequence[str]) -> defaultdict[int, list[str]]:
    """The names that `others` lacks, by how many shared names come before them."""
    shared, place = {name.casefold() for name in others}, 0
    found = defaultdict(list)
    for name in teams:
        if name.casefold() in shared:
            place += 1
        else:
            found[place].append(name)
    return found


def team_table(teams: Iterable[str], rounds: Sequence[Mapping[str, int]]) -> list[Json]:
    """These teams and all that have scored, by place. Level teams share one."""
    listed = dict.fromkeys([*teams, *sorted({team for points in rounds for team in points})])
    by_round = {team: [points.get(team) for points in rounds] for team in listed}
    totals = [sum(filter(None, points)) for points in by_round.values()]
    ranks = places((total, 0) for total in totals)
    rows: list[Json] = [
        {"name": team, "place": place, "points": total, "by_round": by_round[team]}
        for team, place, total in zip(by_round, ranks, totals, strict=True)
    ]
    return sorted(rows, key=lambda row: row["place"])
