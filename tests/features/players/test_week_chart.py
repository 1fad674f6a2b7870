from datetime import date

from games.races.formats import FORMATS
from tests.people import ok
from tests.vectors import moves_to


def times_in(chart):
    return {
        series["target"]: [(week.monday.day, times) for week, times in series["marks"]]
        for series in chart["series"]
    }


def sprint(clock, winner, seconds, *others, target=20, **settings):
    code = winner.start(*others, target=target, **settings)
    clock.advance(seconds=seconds)
    winner.play(code, moves_to(target))
    for other in others:
        ok(other.do("resign", code))


def test_a_profile_has_each_weeks_sprint_times_games_and_wins(known_deal, clock, client, ada, bob):
    assert client.get("/players/ada/").context["sprints"] is None
    sprint(clock, ada, 200, bob)
    sprint(clock, bob, 100, ada)
    clock.advance(weeks=2)
    sprint(clock, ada, 150, bob)
    sprint(clock, ada, 120, seats=1)
    sprint(clock, ada, 10, seats=1, undo="free")

    page = client.get("/players/ada/")

    chart = page.context["sprints"]
    assert [(week.monday, week.games, week.wins) for week in chart["weeks"]] == [
        (date(2027, 3, 1), 0, 0),
        (date(2027, 3, 8), 2, 1),
        (date(2027, 3, 15), 0, 0),
        (date(2027, 3, 22), 3, 3),
    ]
    assert times_in(chart) == {
        20: [(8, [(200_000, 16.67)]), (22, [(120_000, 50), (150_000, 37.5)])]
    }
    assert "From 22 March, 2:00.0 to 20." in page.text

    clock.advance(weeks=12)
    assert client.get("/players/ada/").context["sprints"] is None


def test_each_line_has_a_series_of_its_own_and_an_unusual_line_none(
    known_deal, clock, client, ada, monkeypatch
):
    monkeypatch.setitem(FORMATS["sprint"].settings, "target", 30)
    sprint(clock, ada, 60)
    sprint(clock, ada, 120, target=30)
    clock.advance(weeks=1)
    sprint(clock, ada, 240, target=30)
    sprint(clock, ada, 1, target=1)

    chart = client.get("/players/ada/").context["sprints"]

    assert times_in(chart) == {
        30: [(8, [(120_000, 50)]), (15, [(240_000, 0)])],
        20: [(8, [(60_000, 75)])],
    }
    assert [series["trend"] for series in chart["series"]] == [[((62.5, 50), (87.5, 0))], []]
