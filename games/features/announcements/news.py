"""What is worth announcing now, and which worker does.

It is read from how things stand, so nothing is queued that could go stale or stop being public.
A worker claims a piece of news before it sends it. So none is sent twice, and one whose worker dies
just then is lost.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial
from math import ceil
from typing import NamedTuple

from django.db.models import Count, Max, Q, QuerySet

from emperor_site.common import steady
from games.features.events.queries import EventReading
from games.models import Announcement, Event, EventStatus, Race, RaceStatus
from games.models.seat import PEOPLE
from games.races import maintenance, visibility
from games.races.reading import summarised, summary_of

from . import words

BEFORE_AN_EVENT = timedelta(minutes=15)
SETTLING = timedelta(seconds=10)  # in which a host can think better of listing a lobby
STALE_AFTER = timedelta(minutes=30)
LONGEST_RACE = timedelta(days=2)  # with its lobby
KEPT_FOR = timedelta(days=7)
# In an hour. The result of a race that was announced is never held back.
MOST_FROM_ONE_SOURCE, MOST_ABOUT_RACES = 6, 20
MOST_READ = 100

_OWNER, _UNTIMED = "owner:", "untimed:"


class News(NamedTuple):
    key: str
    source: str
    text: Callable[[], str]
    is_owed: bool = False


def claim_news() -> str | None:
    """The words of one announcement, which the caller must now send."""
    now = steady.now()
    found = [*_of_events(now), *_of_races(now)]
    made = _made([news.key for news in found])
    if not (fresh := [news for news in found if news.key not in made]):
        return None
    recent = Announcement.objects.filter(created_at__gt=now - timedelta(hours=1))
    counts = Counter(recent.values_list("source", flat=True))
    for news in fresh:
        if news.is_owed or _has_room(news.source, counts):
            text, row = news.text(), {"source": news.source, "created_at": now}
            if Announcement.objects.get_or_create(key=news.key, defaults=row)[1]:
                return text
    return None


def forget_old_announcements() -> bool:
    """An event with no start is news for as long as it waits, so that row stays."""
    old = Announcement.objects.filter(created_at__lt=steady.now() - KEPT_FOR)
    if (old := old.exclude(key__startswith=_UNTIMED)).exists():
        old.delete()
    return False


def _made(keys: list[str]) -> set[str]:
    return set(Announcement.objects.filter(key__in=keys).values_list("key", flat=True))


def _has_room(source: str, counts: Counter[str]) -> bool:
    about_races = sum(count for one, count in counts.items() if one.startswith(_OWNER))
    is_crowded = source.startswith(_OWNER) and about_races >= MOST_ABOUT_RACES
    return counts[source] < MOST_FROM_ONE_SOURCE and not is_crowded


def _of_events(now: datetime) -> Iterator[News]:
    """Each evening is announced once before or at its start, and once at its end."""
    marked = Event.objects.filter(announced=True).exclude(status=EventStatus.CANCELLED)
    scheduled = marked.filter(status=EventStatus.SCHEDULED)
    for event in scheduled.filter(starts_at=None):
        yield News(_UNTIMED + event.code, event.code, partial(words.event_opens, event))
    for event in scheduled.filter(starts_at__gt=now, starts_at__lte=now + BEFORE_AN_EVENT):
        if event.starts_at and not maintenance.holds_rounds():
            minutes = ceil((event.starts_at - now) / timedelta(minutes=1))
            yield News(_start_key(event), event.code, partial(words.event_is_near, event, minutes))

    lately = marked.filter(race__created_at__gt=now - LONGEST_RACE)
    begun = lately.filter(
        round=1, race__round__is_open=True, race__created_at__gt=now - STALE_AFTER
    )
    for event in begun:
        yield News(_start_key(event), event.code, partial(words.event_has_begun, event))
    ended = lately.exclude(status=EventStatus.RUNNING).filter(_was_played_on("race__"))
    ended = ended.alias(at=Max("race__round__races__finished_at")).filter(at__gt=now - STALE_AFTER)
    for event in ended.filter(race__round__is_open=False):
        key = f"evening:{event.code}:{event.evening}"
        yield News(key, event.code, partial(_evening_result, event))


def _start_key(event: Event) -> str:
    assert event.starts_at
    return f"start:{event.code}:{event.starts_at.timestamp():.0f}"


def _evening_result(event: Event) -> str:
    table = EventReading(event).evening(event.evening)
    return words.evening_is_over(event, table["standings"], table["team_standings"])


def _of_races(now: datetime) -> Iterator[News]:
    """A chain of rematches counts as one race. One that starts at once has only its result."""
    races = _listed_races(now)
    lobbies = races.filter(
        status=RaceStatus.LOBBY, created_at__range=(now - STALE_AFTER, now - SETTLING)
    )
    starting = races.filter(status=RaceStatus.COUNTDOWN, created_at__gt=now - STALE_AFTER)
    for race in [*lobbies[:MOST_READ], *filter(_has_several_people, starting[:MOST_READ])]:
        yield News(_lobby_key(race), _source_of(race), partial(words.race_opens, race))

    over = races.filter(
        _was_played_on(""), status=RaceStatus.FINISHED, finished_at__gt=now - STALE_AFTER
    )
    finished = list(over[:MOST_READ])
    opened = _made([_lobby_key(race) for race in finished])
    for race in reversed(finished):
        if (is_owed := _lobby_key(race) in opened) or _has_several_people(race):
            key = f"result:{race.first_code}"
            yield News(key, _source_of(race), partial(_race_result, race), is_owed)


def _listed_races(now: datetime) -> QuerySet[Race]:
    """Newest first. Quick races are too many, and an event speaks for its rounds."""
    recent = Race.objects.filter(created_at__gt=now - LONGEST_RACE).values("pk")
    races = Race.objects.filter(pk__in=recent, listed=True, seats__gt=1, hostless=False, round=None)
    people = Count("seating", filter=Q(seating__kind__in=PEOPLE))
    return races.filter(gathers_until=None).annotate(people=people).order_by("-id")


def _has_several_people(race: Race) -> bool:
    return bool(vars(race)["people"] > 1)


def _was_played_on(race: str) -> Q:
    """Leaves out a race that only ran out after a restore or a long outage."""
    return Q((f"{race}lost_ms__lt", STALE_AFTER // timedelta(milliseconds=1)))


def _lobby_key(race: Race) -> str:
    return f"lobby:{race.first_code}"


def _source_of(race: Race) -> str:
    return f"{_OWNER}{race.owner_id or race.host_id}"


def _race_result(race: Race) -> str:
    summary = summary_of(summarised(Race.objects.all()).get(pk=race.pk))
    return words.race_is_over(race, visibility.standings(summary))
