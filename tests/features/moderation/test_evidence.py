"""The evidence on the pages of games, reports and players, and in their lists."""

import json
import re
from datetime import timedelta

import pytest

from games.features.moderation.actions import void_game
from games.features.moderation.admin import evidence
from games.features.user_data.actions import delete_account
from games.models import Access, Assessment, PendingAssessment, Race
from tests.admin.helpers import (
    GAMES,
    REPORTS,
    daily_try,
    finish,
    finished,
    found,
    game_of,
    member,
    play,
    reported,
    running,
    staff,
    url,
    words,
)
from tests.text import queries_for
from tests.vectors import moves_to, vector

pytestmark = pytest.mark.usefixtures("db", "known_deal")

STRONG, LOOK = "Strong evidence of cheating", "Worth a look, but not proof"
TOO_FAST = {"decisions_ms": 3000}
TELLING = [[1, "2S", 1 / 12]]


def assess(race, deviations=0, **figures):
    figures = {"decisions": 20, "decisions_ms": 60_000} | figures
    game = game_of(race)
    Assessment.objects.create(game=game, excess=100 * deviations, variance=100**2, **figures)
    return game


def assessed(deviations=0, **figures):
    """A game of Ada's against bob."""
    return assess(finished("Ada", "bob", moves=["draw"]), deviations, **figures)


def from_one(race, field):
    """Everyone in the race played from the same browser, or the same address."""
    for seat in race.seating.all():
        where = {"race": race, "seat": seat, "user": seat.user, field: "a hash"}
        Access.objects.create(**where, by_token=False, first_at=race.starts_at)


def page(client, row):
    return words(client.get(url(row)).text)


def headline(client, row):
    return re.search(r'"verdict headline.*?<h2>(.*?)</h2>', client.get(url(row)).text, re.DOTALL)[1]


def rows(client, row, table):
    markup = re.search(f'id="{table}".*?<tbody>(.*?)</tbody>', client.get(url(row)).text, re.DOTALL)
    return [words(line) for line in re.findall("<tr.*?</tr>", markup[1], re.DOTALL)]


def test_a_game_and_its_report_open_with_the_evidence_and_then_the_buttons(moderator):
    *_, game = [assessed(2) for _ in range(4)]

    for row in (game, reported(game.race)):
        text = page(moderator, row)
        in_order = [
            STRONG,
            "In this game: +2.0. Up to 1 honest game in 7 is this lucky.",
            "Over 4 games: +4.0. Up to 1 honest player in 2,000 is this lucky.",
            "Within a person's pace. At their fastest, they made 20 decisions in the first 60.0 s.",
            "Circumstances None was found",
            "What this cannot rule out Luck.",
            "Next step Void their results",
            "Void the result",
            "Storage: the log replays",
        ]
        assert sorted(in_order, key=text.index) == in_order


def test_a_players_page_has_each_game_and_the_running_total_before_the_account(moderator):
    first, second = assessed(1), assessed(-3, **TOO_FAST)
    unassessed = game_of(finished("Ada", "bob"))
    finished("Ada")

    assert rows(moderator, member("Ada"), "record") == [
        f"{unassessed} - - 0 of 104 2027-03-10",
        f"{second} -3.0 -1.4 Too fast 0 of 104 2027-03-10",
        f"{first} +1.0 +1.0 0 of 104 2027-03-10",
    ]
    text = page(moderator, member("Ada"))
    assert text.index(LOOK) < text.index("Won 0 of 4 games.") < text.index("Username")


def test_a_declared_programs_speed_is_no_evidence(moderator):
    games = [assessed(**TOO_FAST) for _ in range(3)]
    assert headline(moderator, games[0]) == headline(moderator, member("Ada")) == STRONG

    member("Ada").seats.update(program=True)

    assert headline(moderator, games[0]) == "Too little to tell"
    assert headline(moderator, member("Ada")) == "Too little to tell"
    assert "A declared program may play as fast as it likes." in page(moderator, games[0])
    assert "Too fast" not in moderator.get(GAMES).text


@pytest.mark.parametrize(
    ("field", "verdict"), [("address", "Too little to tell"), ("browser", STRONG)]
)
def test_a_circumstance_is_weighed_and_links_to_the_other_game(moderator, field, verdict):
    game = assessed()
    from_one(game.race, field)

    assert headline(moderator, game) == headline(moderator, member("Ada")) == verdict
    assert f"bob played from the same {field} as Ada." in page(moderator, game)
    assert url(member("bob").seats.get().game) in moderator.get(url(game)).text


def test_choosing_the_seed_is_worth_a_look_only_after_coming_first(moderator):
    seed = vector("won")["seed"]
    won = assess(finished("Ada", "bob", seed=seed, moves=moves_to(1)))
    lost = assess(finished("cy", "bob", seed=seed))

    assert headline(moderator, won) == headline(moderator, member("Ada")) == LOOK
    assert "By itself, none of this is a sign of cheating." in page(moderator, lost)


def test_an_old_game_says_that_its_addresses_are_forgotten(moderator, clock):
    old = assessed()
    Race.objects.update(created_at=clock.now - timedelta(days=31))

    assert "no longer known" in page(moderator, old)
    assert "no longer known" not in page(moderator, assessed())


def test_a_game_that_is_not_assessed_says_why(moderator):
    waiting, old = (finished("Ada", "bob", moves=["draw"] * 20) for _ in range(2))
    PendingAssessment.objects.filter(game__race=old).delete()
    reasons = {
        finished("cy"): "Its result affects nobody else.",
        finished("Ada", "bob"): "The game has too few moves to measure.",
        waiting: "The game is waiting to be assessed.",
        old: "The game is from before this site assessed games",
        running("Ada", "bob"): "A game is assessed once its race is finished.",
    }

    for race, reason in reasons.items():
        assert f"Not assessed {reason}" in page(moderator, game_of(race))


def test_an_ordinary_game_points_to_its_players_worse_ones(moderator):
    assessed(**TOO_FAST)

    assert f"Their other games say more: {LOOK}" in page(moderator, assessed())


def test_an_old_game_is_judged_with_those_before_it(moderator, monkeypatch, clock):
    monkeypatch.setattr(evidence, "RECENT_GAMES", 2)
    *_, old = assessed(3), assessed(3)
    clock.advance(days=1)
    *_, new = assessed(), assessed()

    assert headline(moderator, old) == STRONG
    assert headline(moderator, new) == "Too little to tell"


def test_voided_games_keep_their_evidence_and_are_not_held_against_a_new_one(moderator):
    games = [assessed(3), assessed(3)]
    for game in games:
        void_game(game)

    assert headline(moderator, games[0]) == headline(moderator, member("Ada")) == STRONG
    assert "Next step This result is already voided." in page(moderator, games[0])
    assert "Next step These results are already voided." in page(moderator, member("Ada"))
    assert headline(moderator, assessed(1)) == "Too little to tell"


def test_a_former_players_game_keeps_its_own_evidence(moderator):
    game = assessed(**TOO_FAST)

    delete_account(member("Ada"))

    assert headline(moderator, game) == LOOK


def test_todays_daily_has_its_verdict_and_its_times_but_names_no_card(moderator, clock):
    race = daily_try(clock)
    game = assess(race, 1, telling=TELLING, **TOO_FAST)
    telling = "Move 1 turned the 2 of spades. About 1 unseen card in 12 was as good."

    for row in (game, reported(race)):
        text = moderator.get(url(row)).text
        assert all(part in text for part in (LOOK, "In this game: +1.0.", "Time before each move"))
        assert not re.search(r"spades|\b2S\b|replay-boards", text)
    clock.advance(days=2)
    assert telling in page(moderator, game)


def test_the_replay_has_the_face_down_cards(moderator):
    text = moderator.get(url(assessed())).text

    face_down = json.loads(re.search('id="replay-boards".*?>(.*?)</script>', text)[1])["face_down"]

    deal = vector("won")["deal"].split()
    assert face_down["stock"] == deal[40:]
    assert face_down["columns"][3] == [deal[3], deal[13], deal[23]]


def test_a_feeder_stands_out_among_the_usual_rivals(moderator):
    for _ in range(2):
        from_one(finished("Ada", "feeder", moves=moves_to(4)), "browser")
    race = running("Ada", "bob")
    play(race, member("bob"), moves_to(2))
    from_one(finish(race), "address")
    finished("bob")

    assert rows(moderator, member("Ada"), "rivals") == [
        "feeder 2 of the rival's 2 2 - 2–0 4 to the rival's 0",
        "bob 1 of the rival's 2 - 1 0–1 0 to the rival's 2",
    ]


def test_more_games_and_rivals_cost_no_more_queries(moderator):
    def queries(row):
        return queries_for(moderator, url(row))

    def add_games(rival):
        assess(finished("Ada", rival, seed="again"))
        game = assess(finished("Ada", rival))
        from_one(game.race, "address")
        return game

    game = add_games("bob")
    queries(game)  # fills the process's caches
    few = queries(game), queries(member("Ada"))
    for rival in ("cy", "dee", "eve"):
        add_games(rival)

    assert (queries(game), queries(member("Ada"))) == few


def test_the_evidence_is_only_for_those_who_may_see_games():
    game = assessed(**TOO_FAST)
    client = staff("view_user", "view_report")

    for row in (member("Ada"), reported(game.race)):
        assert 'id="evidence"' not in client.get(url(row)).text


def test_the_lists_show_signs_and_filter_flags(moderator):
    flagged, other = assessed(2.5, **TOO_FAST), assessed()
    from_one(flagged.race, "browser")
    flagged.reports.create(source="foresight", figures={"games": 2, "deviations": 4})
    of_cy = reported(finished("cy", "bob"), by="bob").game

    assert "+2.5 Player flagged Too fast Same browser" in words(moderator.get(GAMES).text)
    assert "Player flagged Too fast Same browser" in words(moderator.get(REPORTS).text)
    assert found(moderator, GAMES, flagged="game") == [flagged]
    assert found(moderator, GAMES, flagged="player") == [other, flagged]
    assert found(moderator, GAMES, flagged="reported") == [of_cy]
    assert moderator.get(GAMES, {"flagged": "x"}).status_code == 302
