import pytest

from games.features.players import charts
from games.models import LadderChange
from games.races.bots import BOT_PROFILES
from tests.features.ladder.climbing import AHEAD, BEHIND, climb, ladder
from tests.people import Person
from tests.text import words

pytestmark = pytest.mark.usefixtures("known_deal")


def test_a_guests_profile_leads_with_the_rating_and_draws_it_from_the_first_race(client, db, clock):
    guest = Person.guest("Dee")
    path = f"/players/{guest.player}/"
    assert "Ladder rating – " in words(client.get(path).text)
    assert "rating-chart" not in client.get(path).text

    code = climb(clock, (guest, AHEAD))

    page, rating = client.get(path).text, ladder(guest)["rating"]
    assert f"Ladder rating {rating} Won, of 1 played 1 " in words(page)
    assert f"to {rating}, and its highest was {rating}." in page
    assert code not in page.partition("rating-chart")[2].partition('id="history"')[0]


def test_the_latest_ratings_are_drawn_among_the_nearest_bots(client, ada, clock, monkeypatch):
    monkeypatch.setattr(charts, "MOST_GAMES", 2)
    ratings = [BOT_PROFILES[level].rating for level in ("novice", "easy", "fair", "steady")]
    for number in range(3):
        change = LadderChange.objects.filter(seat__race__code=climb(clock, (ada, BEHIND)))
        change.update(before=ratings[number], after=ratings[number + 1])

    chart = client.get("/players/ada/").context["rating_chart"]

    lines = {rung.level: y for rung, y in chart["grid"]}
    assert list(lines) == ["easy", "steady", "fair", "sharp"]
    assert chart["trend"] == [
        ((16.67, 100), (50, lines["fair"])),
        ((50, lines["fair"]), (83.33, lines["steady"])),
    ]


@pytest.mark.parametrize("rating", [100, 9000])
def test_a_level_rating_beyond_every_bot_stays_on_the_chart(client, ada, clock, rating):
    climb(clock, (ada, BEHIND))
    LadderChange.objects.update(before=rating, after=rating)

    chart = client.get("/players/ada/").context["rating_chart"]

    assert 0 <= chart["now"][1] <= 100
    assert len(chart["grid"]) == 1
