"""An event's description and teams, and changing its settings in the middle of an evening."""

import pytest

from emperor_site.common import limits
from tests.features.events.club import Club, later
from tests.people import ok, refusal


def teams_of(club):
    return [entrant["team"] for entrant in club.read("entrants")]


def team_points(club):
    return {row["name"]: row["points"] for row in club.read("team_standings")}


@pytest.fixture
def after_a_round(ada, bob, cy):
    club = Club(ada, teams=["Red", "Green", "Blue"], rounds=2)
    for person, team in ((ada, "Red"), (bob, "Green"), (cy, "Blue")):
        ok(club.do("join", person, team=team))
    club.start()
    club.play({ada: 3, bob: 2, cy: 1})
    return club


def test_a_description_keeps_its_lines_and_is_plain_text(ada):
    club = Club(ada, description=" <b>Hall</b>\t2 \r\n\r\nBring a \u202ephone\n")
    assert club.read("description") == "<b>Hall</b> 2\n\nBring a phone"

    for text in ("x" * 2001, "x\n" * 1001, "a\x1bb", "a\0", "\ud800", None, 7):
        assert list(club.change(description=text).json()["fields"]) == ["description"]
    assert len(ok(club.change(description="x\r\n" * 999 + "xx"))["description"]) == 2000
    assert ok(club.change(description=""))["description"] == ""


def test_a_bad_list_of_teams_is_refused(ada):
    club = Club(ada, teams=[" Red  Lions "])
    for teams in (["Red", "RED"], [""], ["x" * 31], ["a\nb"], list(map(str, range(33))), "Red"):
        assert list(club.change(teams=teams).json()["fields"]) == ["teams"]
    assert club.read("teams") == ["Red Lions"]


def test_someone_who_is_moved_takes_this_evenings_points_along(after_a_round):
    club = after_a_round

    ok(club.do("team", player="BOB", team=" blue"))
    ok(club.do("team", player="ada", team=None))

    assert teams_of(club) == [None, "Blue", "Blue"]
    assert team_points(club) == {"Blue": 3, "Red": 0, "Green": 0}
    assert refusal(club.do("team", player="bob", team="Pink")) == (400, "invalid")
    assert refusal(club.do("team", player="nobody", team="Red")) == (404, "not_found")


@pytest.mark.parametrize(
    ("names", "teams", "points"),
    [
        ("Blue RED Green", ["RED", "Green", "Blue"], {"RED": 3, "Green": 2, "Blue": 1}),
        ("One Two Blue", ["One", "Two", "Blue"], {"One": 3, "Two": 2, "Blue": 1}),
        ("Green Navy", [None, "Green", "Navy"], {"Green": 2, "Navy": 1}),
        ("Green Blue Pink", [None, "Green", "Blue"], {"Green": 2, "Blue": 1, "Pink": 0}),
        ("", [None, None, None], {}),
    ],
)
def test_a_renamed_team_keeps_its_people_and_points(after_a_round, names, teams, points):
    ok(after_a_round.change(teams=names.split()))
    assert (teams_of(after_a_round), team_points(after_a_round)) == (teams, points)


@pytest.mark.parametrize("is_running", [False, True])
def test_a_team_that_takes_a_disbanded_ones_name_changes_no_past_evening(ada, bob, is_running):
    club = Club(ada, teams=["Red", "Blue"], rounds=1, repeat="weekly")
    for person, team in ((ada, "Red"), (bob, "Blue")):
        ok(club.do("join", person, team=team))
    club.start()
    club.play({ada: 2, bob: 1})
    ok(club.change(teams=["Red"]))
    if is_running:
        club.start()

    ok(club.change(teams=["Blue"]))

    past = ok(ada.get(f"events/{club.code}/evenings/1/"))["team_standings"]
    assert [(row["name"], row["points"]) for row in past] == [("Red", 2), ("Blue", 1)]
    assert teams_of(club) == ["Blue", None]


def test_a_new_start_is_limited_like_a_moved_evening_as_it_tells_everyone(
    ada, throttled, monkeypatch
):
    club = Club(ada)
    monkeypatch.setattr(limits.EVENING_CHANGES, "burst", 2)
    monkeypatch.setattr(limits.EVENING_CHANGES, "per_second", 1e-6)
    throttled(limits.EVENING_CHANGES)

    answers = [club.change(starts_at=later(hours=hours)) for hours in range(1, 4)]

    assert [answer.status_code for answer in answers] == [200, 200, 429]
    ok(club.change(name="Late night"))


def test_a_change_of_teams_that_could_mean_two_things_is_refused(after_a_round):
    answer = after_a_round.change(teams=["Lime", "Blue"])

    assert "It is unclear what becomes of Red." in answer.json()["message"]
    assert teams_of(after_a_round) == ["Red", "Green", "Blue"]


def test_the_pause_can_become_an_organisers_word_and_back(after_a_round, clock):
    club = after_a_round
    ok(club.change(pause=None))
    clock.advance(minutes=5)
    assert club.read("round", "held", "next_round_at") == (1, True, None)

    ok(club.change(pause=30))

    assert club.read("held", "next_round_at") == (False, "2027-03-10T12:05:30.000Z")


def test_a_round_that_waits_for_anybody_waits_for_an_organiser_once_the_pause_says_so(
    after_a_round, ada, clock
):
    club = after_a_round
    clock.advance(minutes=20)
    assert club.read("waits_until")

    ok(club.change(pause=None))

    assert club.read("round", "held", person=ada) == (1, True)


def test_a_longer_pause_leaves_a_hold_in_place(after_a_round):
    ok(after_a_round.do("hold"))
    assert ok(after_a_round.change(pause=300))["held"]


def test_a_final_can_be_added_put_off_and_dropped_between_rounds(after_a_round):
    club = after_a_round

    assert ok(club.change(rounds=1, final=2))["final_is_next"]
    assert not ok(club.change(rounds=2))["final_is_next"]
    assert ok(club.change(rounds=1, final=None))["status"] == "finished"


def test_a_final_that_has_begun_is_the_last_round_whatever_is_changed(after_a_round, ada, bob):
    club = after_a_round
    ok(club.change(rounds=1, final=2))
    club.start()

    ok(club.change(rounds=5, final=None))
    club.play({ada: 1, bob: 2})

    assert club.read("status") == "finished"
    assert [row[1] for row in club.table()] == ["bob", "Ada", "cy"]
