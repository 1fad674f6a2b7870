from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.actions import admit_guest
from accounts.models import User
from accounts.session_rows import digest_of
from games.features.moderation.actions import cancel_race
from games.features.user_data import jobs
from games.features.user_data.jobs import clear_sessions_and_guests
from tests.people import Person
from tests.server import wait_until
from tests.sockets import running_site


def age_everyone():
    User.objects.update(last_visit=timezone.now() - timedelta(days=8))


def test_only_guests_who_never_played_are_cleared_away(ada):
    played, waiting, gave_up, _ = map(Person.guest, ["Played", "Waiting", "Gave up", "Idle"])
    played.do("resign", played.start())
    waiting.host()
    cancel_race(gave_up.host())
    age_everyone()
    admit_guest("New")

    clear_sessions_and_guests()

    assert {user.name for user in User.objects.all()} == {"Ada", "Played", "Waiting", "New"}


def test_expired_sessions_are_cleared_away(member, guest):
    kept, ended = (digest_of(browser.session.session_key) for browser in (member, guest))
    Session.objects.filter(pk=ended).update(expire_date=timezone.now())

    clear_sessions_and_guests()

    assert [session.pk for session in Session.objects.all()] == [kept]


def test_a_running_server_clears_them_all(transactional_db, monkeypatch):
    monkeypatch.setattr("games.worker.JOBS", [job._replace(first_after=0) for job in jobs.JOBS])
    for number in range(25):
        admit_guest(f"Idle {number}")
    age_everyone()

    with running_site():
        assert wait_until(lambda: not User.objects.exists())


def test_a_guest_who_only_watches_stays_for_as_long_as_they_keep_coming(guest, clock):
    program, _ = Person.guest("Program"), admit_guest("Gone")

    for _ in range(2):
        clock.advance(days=5)
        guest.get("/")
        program.get("races/")
        clear_sessions_and_guests()

    assert {user.name for user in User.objects.all()} == {"Zoë", "Program"}
