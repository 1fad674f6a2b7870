from datetime import date

from tests.people import ok
from tests.vectors import moves_to


def sprint(clock, winner, seconds, *others, **settings):
    code = winner.start(*others, target=20, **settings)
    clock.advance(seconds=seconds)
    winner.play(code, moves_to(20))
    for other in others:
        ok(other.do("resign", code))


def test_a_profile_has_each_weeks_sprint_times_races_and_firsts(
    known_deal, clock, client, ada, bob
):
    assert client.get("/players/ada/").context["sprints"] is None
    sprint(clock, ada, 200, bob)
    sprint(clock, bob, 100, ada)
    clock.advance(weeks=2)
    sprint(clock, ada, 150, bob)
    sprint(clock, ada, 120, seats=1)
    sprint(clock, ada, 10, seats=1, undo="free")

    page = client.get("/players/ada/")

    weeks = page.context["sprints"]["weeks"]
    assert [(w.monday, w.races, w.firsts, w.times) for w in weeks] == [
        (date(2027, 3, 1), 0, 0, []),
        (date(2027, 3, 8), 2, 1, [(200_000, 16.67)]),
        (date(2027, 3, 15), 0, 0, []),
        (date(2027, 3, 22), 1, 1, [(120_000, 50), (150_000, 37.5)]),
    ]
    assert "the quickest is <b>2:00.0</b>" in page.text

    clock.advance(weeks=12)
    assert client.get("/players/ada/").context["sprints"] is None
