"""What is announced, and that it is announced once."""

from types import SimpleNamespace

import pytest

from games.features.announcements import jobs
from games.features.announcements.news import claim_news, forget_old_announcements
from games.features.announcements.services import Service
from games.models import Announcement, Event, Race
from games.races.moves import resign
from tests.features.events.club import Club, later
from tests.people import Person, ok, store_moves
from tests.vectors import moves_to

SITE = "https://cards.example.org"


@pytest.fixture(autouse=True)
def _site(settings, known_deal):
    settings.PUBLIC_URL, settings.ANNOUNCE_URLS = SITE, ["json://127.0.0.1"]


def news():
    return list(iter(claim_news, None))


def finish(code, winner, *others):
    store_moves(code, winner.user, moves_to(2), first=1)
    for person in (winner, *others):
        resign(code, person.user)


def marked(*people, **settings):
    club = Club(*people, **settings)
    Event.objects.filter(code=club.code).update(announced=True)
    return club


def test_a_listed_race_is_announced_with_its_result_and_its_rematches_are_not(ada, bob, clock):
    code = ada.host(bob, listed=True, countdown=0)
    link = f"{SITE}/r/{code}/"
    assert news() == []
    clock.advance(seconds=10)
    assert news() == [f"A race is about to start on Emperor, hosted by Ada.\n{link}"]
    ok(ada.do("start", code))
    assert news() == []

    finish(code, bob, ada)

    assert news() == [f"A race is over on Emperor.\n1st: bob\n2nd: Ada\n{link}"]
    again = ok(ada.do("rematch", code))["code"]
    ok(bob.do("rematch", code))
    clock.advance(seconds=10)
    assert (Race.objects.get(code=again).listed, news()) == (True, [])


def test_nothing_is_said_of_unlisted_solo_or_quick_races_or_of_rounds(ada, bob, cy, clock):
    finish(ada.start(bob), ada, bob)
    finish(ada.start(seats=1, listed=True), ada)
    ok(ada.change(ada.host(listed=True), listed=False))
    ok(cy.post("quick/"))
    club = Club(ada, ada, bob, rounds=1, race_settings={"countdown": 0, "listed": True})
    club.start()
    club.play({ada: 1, bob: 0})
    clock.advance(seconds=10)
    assert news() == []


def test_a_race_that_is_unlisted_after_its_announcement_has_no_result(ada, bob, clock):
    code = ada.host(bob, listed=True, countdown=0)
    clock.advance(seconds=10)
    assert len(news()) == 1
    ok(ada.change(code, listed=False))
    ok(ada.do("start", code))
    finish(code, ada, bob)
    assert news() == []


def test_one_person_and_all_races_have_a_share_of_the_channel_and_events_still_get_in(ada, clock):
    def announced_of(*hosts):
        for host in hosts:
            host.host(listed=True)
        clock.advance(seconds=10)
        return len(news())

    assert announced_of(*[ada] * 8) == 6
    assert announced_of(*[Person.guest(f"Sam {n}") for n in range(3)] * 6) == 14
    marked(ada, starts_at=later(minutes=5))
    assert len(news()) == 1


def test_a_race_that_is_long_over_or_ran_out_after_a_restore_is_dropped(ada, bob, clock):
    finish(ada.start(bob, listed=True), ada, bob)
    clock.advance(minutes=31)
    finish(restored := ada.start(bob, listed=True), ada, bob)
    Race.objects.filter(code=restored).update(lost_ms=3_600_000)
    assert news() == []


def test_each_evening_is_announced_before_its_start_and_at_its_end(ada, bob, clock):
    club = marked(ada, starts_at=later(hours=1), repeat="weekly", rounds=2, teams=["Red", "Blue"])
    ok(club.do("join", ada, team="Red"))
    ok(club.do("join", bob, team="Blue"))
    link = f"{SITE}/e/{club.code}/"
    assert news() == []
    for _week in range(2):
        clock.advance(minutes=45)
        assert news() == [f"In 15 minutes, “Club night” starts on Emperor.\n{link}"]
        clock.advance(minutes=14, seconds=59)
        club.come(ada, bob)
        clock.advance(seconds=1)
        club.play({ada: 1, bob: 2})
        assert news() == []
        club.start()
        club.play({ada: 1, bob: 2})
        lines = ["The results of “Club night” on Emperor are in.", "1st: bob", "2nd: Ada"]
        assert news() == ["\n".join([*lines, "Best team: Blue", link])]
        clock.advance(days=7, hours=-1)


def test_a_skipped_or_cancelled_evening_is_not_announced(ada, clock):
    start = {"starts_at": later(minutes=10), "repeat": "weekly"}
    ok(marked(ada, **start).do("skip-evening", date="2027-03-10"))
    ok(marked(ada, **start).do("cancel"))
    assert news() == []


def test_an_event_with_no_start_is_announced_once_and_when_it_begins(ada, clock, settings):
    settings.PUBLIC_URL = ""
    club = marked(ada, ada)
    assert news() == [f"You can now join “Club night” on Emperor.\nIts code is {club.code}."]
    clock.advance(days=8)
    forget_old_announcements()
    assert news() == []

    club.come(ada)
    club.start()

    assert [text.split("“")[0] for text in news()] == ["The first round of "]
    clock.advance(days=8)
    forget_old_announcements()
    assert Announcement.objects.count() == 1


def test_a_private_site_names_nobody(ada, bob, clock, settings):
    code = ada.host(bob, listed=True, countdown=0)
    club = marked(ada, ada, rounds=1, teams=["Red"])
    club.start()
    club.play({ada: 1})
    clock.advance(seconds=10)

    settings.PRIVATE = True

    assert news() == [
        f"The results of “Club night” on Emperor are in.\n{SITE}/e/{club.code}/",
        f"A race is about to start on Emperor.\n{SITE}/r/{code}/",
    ]


def test_the_operator_chooses_the_language(ada, clock, settings, monkeypatch):
    told, settings.ANNOUNCE_LANGUAGE = [], "de"
    monkeypatch.setattr(jobs, "services", lambda: [SimpleNamespace(tell=told.append)])
    marked(ada, starts_at=later(minutes=1))

    jobs.announce()

    assert [text[:11] for text in told] == ["In 1 Minute"]


def test_staff_mark_and_unmark_an_event_and_the_job_sends_it(ada, moderator, channels, monkeypatch):
    service = Service(1, f"json://{channels.address}")
    monkeypatch.setattr(jobs, "services", lambda: [service])
    club = Club(ada, starts_at=later(minutes=1))
    page = f"/admin/games/event/{Event.objects.get().pk}"
    assert news() == []

    assert "Stop announcing it" in moderator.post(f"{page}/announce/", follow=True).text
    jobs.announce()
    jobs.announce()

    service.waiting.join()
    assert [post["message"][:12] for _, post in channels.posts] == ["In 1 minute,"]
    moderator.post(f"{page}/stop-announcing/")
    ok(club.change(starts_at=later(minutes=2)))
    assert news() == []
