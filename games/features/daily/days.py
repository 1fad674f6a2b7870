"""The daily deals' days, which are those of UTC."""

from datetime import UTC, date, datetime, time, timedelta

from django.db.models import Min

from games.models import Daily

# Practice on a day that nobody played makes its deal. This bounds how many there can be.
PRACTICE_GOES_BACK = timedelta(days=365)


def end_of(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), UTC)


def first_day() -> date:
    """The first that can be practised: a year ago, or that of the site's oldest daily deal."""
    a_year_ago = Daily.today() - PRACTICE_GOES_BACK
    oldest: date = Daily.objects.aggregate(day=Min("day", default=a_year_ago))["day"]
    return min(oldest, a_year_ago)
