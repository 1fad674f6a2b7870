"""What organisers write of an event: its name, its description and its teams' names."""

from itertools import count

from games.models import Event, Score


def remove_words(event: Event, text: str) -> None:
    """Wherever a locked event still has these reported words. Names become neutral ones."""
    if event.name == text:
        event.name = f"Event {event.pk}"
    if event.description == text:
        event.description = ""
    scores = Score.objects.filter(round__event=event, team=text)
    if text in event.teams or scores.exists():  # past evenings keep a team that is disbanded
        neutral = _unused_team_name(event)
        event.teams = [neutral if team == text else team for team in event.teams]
        event.people.filter(team=text).update(team=neutral)
        scores.update(team=neutral)
        event.points_version += 1


def _unused_team_name(event: Event) -> str:
    scored = Score.objects.filter(round__event=event).values_list("team", flat=True).distinct()
    taken = {team.casefold() for team in (*event.teams, *scored)}
    return next(f"Team {number}" for number in count(1) if f"team {number}" not in taken)
