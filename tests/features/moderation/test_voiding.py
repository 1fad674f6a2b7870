"""Voiding all of a cheat's results, and telling their rivals."""

from itertools import pairwise

import pytest
from django.contrib.admin.models import LogEntry
from django.db import transaction

from accounts.actions import transfer_games
from games.features.ladder.actions import recount_some
from games.features.ladder.queries import changes_of, history_of
from games.features.ladder.rating import Duel, Skill, after_race
from games.features.moderation import voids
from games.features.moderation.actions import cancel_race, void_game, void_results
from games.features.moderation.jobs import take_a_step
from games.features.ratings.queries import leaderboard_of, rating_with_history
from games.features.user_data.actions import delete_account
from games.models import Notice, Rating, Report, Voiding
from games.races.lobby import join_race, start_race
from games.races.moves import resign
from tests.admin.helpers import member, url, words
from tests.features.ladder.climbing import AHEAD, BEHIND, climb, ladder
from tests.people import Person, ok, rows
from tests.races.helpers import game_of
from tests.reading import links_in
from tests.results import WON, finish
from tests.server import wait_until
from tests.sockets import running_site
from tests.text import browser_of, main_of

pytestmark = pytest.mark.usefixtures("known_deal")
WHY = {"reason": "A solver."}


def work():
    while take_a_step():
        pass


def statuses(person):
    return list(person.user.seats.values_list("game__status", flat=True))


def points(person):
    return Rating.objects.get(user=person.user).points


def told(person):
    return [(one["results"], one["points"]) for one in ok(person.get("me/inbox/"))["results"]]


def inbox(person):
    return words(main_of(browser_of(person).get("/inbox/")))


@pytest.fixture
def in_slices_of_one(monkeypatch):
    monkeypatch.setattr(voids, "recount_some", lambda user: recount_some(user, most=1))


def test_all_results_are_voided_from_a_report_and_each_rival_is_told_once(
    moderator, ada, bob, cy, clock
):
    finish((bob, 60), (cy, 30), rated=True)
    honest = points(bob), points(cy)
    first = finish((ada, 90), (bob, 30), rated=True)
    finish((ada, 90), (bob, 30), (cy, 20), rated=True)
    climb(clock, (ada, AHEAD), (bob, BEHIND))
    back = {"emperor": honest[0] - points(bob), "ladder": 700 - ladder(bob)["rating"]}
    ok(bob.do("report", first, player="ada", reason="Too good"))
    report = Report.objects.get()
    [button] = [link for link in links_in(moderator.get(url(report))) if "/void-all/" in link]

    assert "This voids 3 results. It touches 2 rivals." in moderator.get(button).text
    assert moderator.post(button, WHY).url == url(report)
    assert "3 results are yet to be voided." in moderator.get(url(ada.user)).text
    work()

    assert statuses(ada) == ["voided"] * 3
    assert ((points(bob), points(cy)), ladder(bob), ladder(ada)) == (honest, None, None)
    assert [rating.user.name for rating in leaderboard_of("emperor")] == ["bob", "cy"]
    assert (told(bob), len(told(cy)), told(ada)) == ([(3, back)], 1, [])
    assert min(back.values()) > 1
    assert f"You got {back['ladder']} points back" in words(main_of(browser_of(bob).get("/")))
    assert "A moderator voided 3 results of a rival of yours" in inbox(bob)
    assert f"You got {back['ladder']} points back on the ladder." in inbox(bob)
    assert f"You got {back['emperor']} points back in Emperor." in inbox(bob)
    assert Report.objects.get().upheld
    assert ada.user.is_active
    theirs = moderator.get(url(ada.user, "history")).text
    assert (theirs.count("A solver."), "Voided all results: 3." in theirs) == (1, True)
    assert "Voided the result" in moderator.get(url(report.game.race, "history")).text


def test_a_single_void_tells_those_who_lost_to_it_or_whose_rating_changed(ada, bob, cy):
    friendly = finish((cy, 90), (ada, 60), (bob, 30))
    void_game(game_of(ada, friendly))
    assert (told(bob), told(cy)) == ([(1, {})], [])
    assert "Your ratings are unchanged." in inbox(bob)

    rated = finish((cy, 90), (ada, 60), rated=True)
    for _ in range(2):
        void_game(game_of(ada, rated))

    assert told(cy) == [(1, {"emperor": -21})]
    assert "Your Emperor rating is 21 points lower" in inbox(cy)
    assert f"/r/{rated}/?results" in links_in(browser_of(cy).get("/inbox/"))


@pytest.mark.parametrize("order", [(0, 2, 4), (4, 2, 0), (2, 0, 4)])
@pytest.mark.usefixtures("in_slices_of_one")
def test_in_any_order_voids_leave_the_ladder_as_the_other_races_make_it(ada, bob, clock, order):
    cheated, honest = [(ada, AHEAD), (bob, BEHIND)], [(bob, AHEAD)]
    codes = [climb(clock, *field) for field in (cheated, honest, cheated, honest, cheated)]
    before = ladder(bob)["rating"]

    for index in order:
        void_game(game_of(ada, codes[index]))
    climb(clock, (bob, BEHIND))  # while a recount may be under way
    work()

    skills = [Skill()]
    for change in changes_of(bob.user.pk).order_by("pk"):
        skills.append(after_race(skills[-1], map(Duel._make, change.duels)))
    ratings = [skill.rating for skill in skills]
    steps = [(step.before, step.after) for step in history_of(bob.user.pk)]
    assert steps == list(pairwise(ratings))
    assert ladder(bob) == {"rating": ratings[3], "races": 3}
    assert ratings[2] > before
    assert len(told(bob)) == 3


def test_in_any_order_voids_leave_the_same_rated_history(ada, bob, cy):
    rivals = (ada, cy, ada, ada, cy)
    codes = [finish((rival, 90), (bob, 30), rated=True) for rival in rivals]

    def after_voiding(*order):
        with transaction.atomic():
            for index in order:
                void_game(game_of(ada, codes[index]))
            history = rating_with_history(Rating.objects.get(user=bob.user))
            back = sum(notice.points.get("emperor", 0) for notice in bob.user.notices.all())
            transaction.set_rollback(True)
        return (
            [(one["before"], one["after"]) for one in history["changes"]],
            history["points"],
            back,
        )

    [(start, middle), (again, end)], rating, back = after_voiding(0, 2, 3)

    assert (start, middle, end, back) == (1500, again, rating, rating - points(bob))
    assert after_voiding(3, 0, 2) == after_voiding(2, 3, 0) == after_voiding(0, 2, 3)


def test_a_day_is_counted_before_anything_is_voided_and_spares_what_came_earlier(
    moderator, ada, bob, cy, clock
):
    finish((ada, 60), (cy, 30))
    clock.advance(hours=12)
    finish((ada, 90), (bob, 30))
    target, since = url(ada.user, "void-all"), WHY | {"since": "2027-03-11"}

    assert "Enter a valid date" in moderator.post(target, WHY | {"since": "soon"}).text
    counted = moderator.post(target, since)
    assert "This voids 1 result. It touches 1 rival." in counted.text
    assert not Voiding.objects.exists()
    moderator.post(
        target, since | {"counted_since": counted.context["form"]["counted_since"].value()}
    )
    work()

    assert statuses(ada) == ["resigned", "voided"]
    assert (told(bob), told(cy)) == ([(1, {})], [])


def test_a_second_press_does_nothing_more(moderator, ada, bob):
    finish((ada, 90), (bob, 30), rated=True)

    moderator.post(url(ada.user, "void-all"), WHY)
    again = moderator.post(url(ada.user, "void-all"), WHY, follow=True)
    work()

    assert "no results left to void" in again.text
    assert (LogEntry.objects.count(), told(bob)) == (2, [(1, {"emperor": 21})])


def test_a_running_game_is_voided_when_its_race_ends_and_joins_the_same_notice(moderator, ada, bob):
    finish((ada, 90), (bob, 30), rated=True)
    code, cancelled = ada.start(bob, rated=True), ada.start(bob)
    ada.play(code, WON["moves"][:90])
    bob.play(code, WON["moves"][:30])
    user, target = ada.user, url(ada.user, "void-all")
    assert "2 of them are in races that are still on" in moderator.get(target).text

    moderator.post(target, WHY | {"suspends": "on"})
    work()
    assert (ada.get("me/inbox/").status_code, told(bob)) == (401, [(1, {"emperor": 21})])
    assert "You got 21 points back" in inbox(bob)
    resign(code, bob.user)
    cancel_race(cancelled)
    work()

    assert rows(bob.race(code), "status", "place") == [
        ("bob", "resigned", 1),
        ("ada", "voided", None),
    ]
    [notice] = ok(bob.get("me/inbox/"))["results"]
    assert (notice["results"], notice["seen"], points(bob)) == (2, False, 1500)
    assert Voiding.objects.get().is_done
    assert "Suspended. A solver." in moderator.get(url(user, "history")).text


def test_a_game_that_begins_afterwards_is_not_voided(ada, bob):
    finish((ada, 90), (bob, 30))
    void_results(ada.user)
    finish((ada, 90), (bob, 30))

    work()

    assert statuses(ada) == ["voided", "resigned"]


def test_a_cheat_who_deletes_their_account_midway_keeps_nobodys_points(ada, bob, clock):
    gil = Person.guest("Gil")
    for _ in range(2):
        climb(clock, (ada, AHEAD), (gil, BEHIND))
    lost = 700 - ladder(gil)["rating"]
    void_results(ada.user)
    take_a_step()
    assert told(gil) == []

    delete_account(ada.user)
    work()
    transfer_games(gil.user, bob.user)

    assert told(bob) == [(2, {"ladder": lost})]


def test_a_worker_that_starts_goes_on_from_where_the_last_one_stopped(transactional_db, ada, bob):
    for _ in range(2):
        finish((ada, 90), (bob, 30), rated=True)
    lost = 1500 - points(bob)
    void_results(ada.user)
    take_a_step()

    with running_site():
        wait_until(Notice.objects.filter(is_held=False).exists)

    assert told(bob) == [(2, {"emperor": lost})]


def test_a_moderator_who_played_in_one_of_the_races_can_void_only_later_ones(
    moderator, admin, ada, bob, clock
):
    code = ada.host(countdown=0)
    for name in ("mod", "root"):
        join_race(code, member(name))
    start_race(code, ada.user)
    for user in (ada.user, member("mod"), member("root")):
        resign(code, user)
    clock.advance(days=1)
    finish((ada, 0), (bob, 0))
    target = url(ada.user, "void-all")

    assert "You have played in one of those races" in moderator.post(target, WHY).text
    moderator.post(target, WHY | {"since": "2027-03-11", "counted_since": "2027-03-11"})
    work()
    assert statuses(ada) == ["resigned", "voided"]

    admin.post(target, WHY)
    work()
    history = admin.get(url(game_of(ada, code), "history")).text
    assert "A solver. (Taken with a stake in it.)" in history
