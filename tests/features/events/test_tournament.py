"""A whole evening of 200. Every figure here was worked out from the rules, and not by the code.

A round earns a point, and one for each player placed lower. Everyone brings one card home, so
the order in which they do so is the order of the round. p4 and p5 always do so together.
"""

from unittest.mock import patch

import pytest

from games.features.events import scoring
from games.features.events.lifecycle import advance
from games.features.moderation.actions import void_game
from games.races.locking import catch_up
from tests.features.events.hall import Hall
from tests.heartbeats import Worker
from tests.people import Person, ok

TEAMS = ["Red", "Blue", "Green", "Gold"]
LATECOMER = 199


def in_order(entrants):
    """Each gets their card a tenth of a second after the last."""
    times = {n: 100 * turn for turn, n in enumerate(entrants, start=1)}
    return {n: (1, times[4 if n == 5 else n]) for n in times}


class Killed(BaseException):
    pass


def test_two_hundred_in_teams_play_three_rounds_and_a_final(ada, clock, monkeypatch):
    worker = Worker(clock, monkeypatch)
    hall = Hall(ada, 199, rules={"time_limit": 60}, teams=TEAMS, rounds=3, pause=30, final=4)

    # Round 1, in the order of their numbers. Someone comes during it.
    hall.start()
    worker.runs(25)
    hall.reach(in_order(range(199)))
    latecomer = Person.member("p199")
    hall.users.append(latecomer.user)
    ok(hall.do("join", latecomer, team=" gold"))
    worker.runs(35)
    assert hall.read("round", "race_status") == (1, "finished")
    worker.runs(30)

    # Round 2: the latecomer, the first ten, and the rest backwards. Half have played when the
    # worker is killed, for ten times as long as a round lasts.
    assert hall.read("round", "race_status") == (2, "running")
    results = list(in_order([LATECOMER, *range(10), *range(198, 9, -1)]).items())
    worker.runs(10)
    hall.reach(dict(results[:100]))
    clock.advance(minutes=10)
    worker = Worker(clock, monkeypatch)
    worker.runs(25)  # moves of the first seconds after an outage would all count as level
    hall.reach({n: (1, ms + 10_000) for n, (_, ms) in results[100:]})

    # The next worker is killed while it stores the points.
    races = hall.read("races")
    worker.runs(25)
    with patch.object(scoring, "after_round", side_effect=Killed), pytest.raises(Killed):
        list(map(catch_up, races))
    worker = Worker(clock, monkeypatch)
    assert hall.read("round", "race_status") == (2, "finished")
    worker.runs(30)

    # Round 3, in the order of their numbers again. p1 has cheated in it.
    advance(hall.code)
    worker.runs(25)
    hall.reach(in_order(range(200)))
    worker.runs(35)
    assert finalists(hall) == ["p0", "p1", "p2", "p3"]
    void_game(hall.users[1].seats.latest("id").game)
    assert finalists(hall) == ["p0", "p2", "p3", "p4", "p5"]
    worker.runs(30)

    # The final. p0 and p2 are level in it.
    assert hall.read("round", "is_final") == (4, True)
    assert hall.seated() == ["p0", "p2", "p3", "p4", "p5"]
    worker.runs(10)
    hall.reach({5: (4, 9000), 4: (3, 1000), 0: (2, 2000), 2: (2, 2000), 3: (2, 3000)})
    worker.runs(50)

    assert hall.read("status") == "finished"
    middle = [(f"p{n}", 390 - n, [199 - n, n - 9, 200 - n]) for n in range(10, 199)]
    expected = [
        ("p5", 583, [194, 194, 195]),
        ("p4", 583, [194, 194, 195]),
        ("p0", 597, [199, 199, 199]),
        ("p2", 592, [197, 197, 198]),
        ("p3", 589, [196, 196, 197]),
        ("p6", 580, [193, 193, 194]),
        ("p7", 577, [192, 192, 193]),
        ("p8", 574, [191, 191, 192]),
        ("p9", 571, [190, 190, 191]),
        ("p1", 396, [198, 198, None]),
        *middle[:179],
        ("p199", 201, [None, 200, 1]),  # level with p189, but with a first place
        *middle[179:],
    ]
    assert hall.table() == [(place, *row) for place, row in enumerate(expected, start=1)]
    assert [row["final_place"] for row in hall.read("standings")[:6]] == [1, 2, 3, 3, 5, None]
    assert [leader["name"] for leader in hall.read("evenings")[0]["leaders"]] == ["p5"]
    assert [row[:3] for row in hall.season()[:6]] == [
        (1, "p0", 597),
        (2, "p2", 592),
        (3, "p3", 589),
        (4, "p4", 583),
        (4, "p5", 583),
        (6, "p6", 580),
    ]
    assert hall.read("team_standings") == [
        {"place": 1, "name": "Red", "points": 1754, "by_round": [584, 584, 586], "members": 50},
        {"place": 2, "name": "Gold", "points": 1743, "by_round": [576, 588, 579], "members": 50},
        {"place": 3, "name": "Green", "points": 1740, "by_round": [579, 579, 582], "members": 50},
        {"place": 4, "name": "Blue", "points": 1737, "by_round": [582, 582, 573], "members": 50},
    ]


def finalists(hall):
    return [row["name"] for row in hall.read("standings") if row["finalist"]]
