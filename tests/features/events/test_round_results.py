"""The results of a round, after the event has gone on to others."""

from tests.features.events.club import Club
from tests.features.events.hall import Hall
from tests.people import ok, refusal


def test_any_heat_of_an_earlier_round_gives_the_places_of_the_whole_field(ada, visitor, clock):
    hall = Hall(ada, 65, rounds=2)
    hall.start()
    heats = hall.read("races")
    clock.advance(seconds=10)
    hall.reach({0: (1, 1000), 1: (2, 2000), 2: (1, 3000)})
    route = f"events/{hall.code}/rounds/{heats[0].upper()}/"
    assert refusal(visitor.get(route)) == (404, "not_found")
    ok(hall.do("end-round"))
    hall.read()
    second = hall.start()

    rows = ok(visitor.get(route))["standings"]

    assert [(row["name"], row["place"], row["points"], row["race"]) for row in rows[:3]] == [
        ("p1", 1, 65, heats[1]),
        ("p0", 2, 64, heats[0]),
        ("p2", 3, 63, heats[0]),
    ]
    assert ok(visitor.get(f"events/{hall.code}/evenings/1/"))["rounds"] == [heats[0], second]
    other = Club(ada).code
    assert refusal(visitor.get(f"events/{other}/rounds/{heats[0]}/")) == (404, "not_found")
