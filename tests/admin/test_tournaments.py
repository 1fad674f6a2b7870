"""Events with heats, teams and co-organisers, in the admin."""

import pytest

from accounts.actions import issue_token
from accounts.models import User
from games.models import Deal, Event, Game, Race, Report
from games.races.chat import say
from tests.admin.helpers import (
    CHAT_MESSAGES,
    DEALS,
    EVENTS,
    GAMES,
    LISTS,
    RACES,
    found,
    url,
    words,
)
from tests.features.events.club import Club, at
from tests.features.events.hall import Hall
from tests.features.events.small_heats import SmallHeats
from tests.people import Person, ok, refusal
from tests.reading import cards_in
from tests.text import queries_for
from tests.vectors import vector

pytestmark = pytest.mark.usefixtures("known_deal")

SEED = vector("won")["seed"]


@pytest.fixture
def di(db):
    return Person.member("di")


def test_an_event_is_found_by_short_code_co_organiser_and_team(moderator, ada, bob):
    club = Club(ada, organisers=["bob"], teams=["Čajovna", "Blue"])
    Club(ada, teams=["Red"])
    short = club.read("short_code")

    for term in (short.upper(), f"{short[:3]}-{short[3:]}", "BOB", "čajov", "blue ada"):
        assert found(moderator, EVENTS, q=term) == [Event.objects.get(code=club.code)], term


def test_an_events_page_has_its_teams_heats_and_final(moderator, ada, bob, cy, di):
    settings = {"teams": ["<Red>"], "organisers": ["bob"], "description": "Bring a <chair>."}
    club = SmallHeats(ada, ada, bob, cy, rounds=1, final=2, **settings)
    ok(club.do("join", di, team="<Red>"))
    club.start()
    first, second = club.read("races")
    club.play({ada: 1, bob: 2, cy: 4, di: 3})
    final = club.start()
    club.play({cy: 1, di: 2})
    event = Event.objects.get()
    event.changes.create(planned_at=at("2027-03-17T12:00Z"), starts_at=None)

    page = words(moderator.get(url(event)).text)

    for part in (
        *("Co-organisers: bob", "Bring a <chair>.", "Final: 2", "1 <Red> 3 1"),
        f"Final of evening 1 2027-03-10 12:00 {final} Finished",
        f"Round 1 of evening 1 2027-03-10 12:00 {first} Finished {second} Finished",
        "di Entered <Red> 1 1 2 3 1 cy Entered - 2 2 1 4 1",
        "2027-03-17 12:00 Skipped",
    ):
        assert part in page
    heat = words(moderator.get(url(Race.objects.get(code=second))).text)
    assert "Club night: Round 1 of evening 1, heat 2 of 2" in heat
    assert "2 1 di" in heat


def test_an_events_page_takes_no_more_queries_for_more_people(moderator, ada):
    counts = []
    for size in (2, 130):
        User.objects.filter(username__startswith="p").delete()
        hall = Hall(ada, size, teams=["Red", "Blue"], final=2)
        hall.start()
        page = url(Event.objects.get(code=hall.code))
        moderator.get(page)
        counts.append(queries_for(moderator, page))

    assert counts[0] == counts[1]


def test_a_finished_heat_is_secret_until_its_round_is_over(admin, ada, bob, cy, di):
    club = SmallHeats(ada, ada, bob, cy, di)
    club.start()
    club.play({ada: 9, cy: 1})
    race = Race.objects.get(code=club.race_of(ada))
    say(race.code, ada.user, "The ace is under the king.")
    game = Game.objects.get(seats__user=ada.user)
    report = game.reports.create(source="player", reason="Too good.")

    def seen():
        rows = (race, game, report, Deal.objects.get(), Event.objects.get(), ada.user)
        pages = [admin.get(path) for path in (*LISTS, *map(url, rows))]
        return {
            "seed": any(SEED in page.text for page in pages),
            "cards": any(cards_in(page) or 'class="card-row"' in page.text for page in pages),
            "chat": any("under the king" in page.text for page in pages),
            "by words": bool(found(admin, CHAT_MESSAGES, q="ace")),
            **{path: bool(found(admin, path, with_seed=SEED)) for path in (DEALS, RACES, GAMES)},
        }

    assert set(seen().values()) == {False}
    assert "secret until the round's last heat is over" in words(admin.get(url(game)).text)
    club.play({bob: 1, di: 1})
    assert set(seen().values()) == {True}


def test_a_moderator_in_one_heat_leaves_the_others_alone(moderator, ada, bob, cy):
    mod = Person("mod", issue_token(User.objects.get(username="mod")))
    club = SmallHeats(ada, mod, ada, bob, cy)
    club.start()
    other = Race.objects.get(code=club.race_of(ada))

    answer = moderator.post(url(other, "cancel"), {"reason": "Mine is slower."}, follow=True)

    assert "You have a seat in another heat of that round." in answer.text
    assert ada.race(other.code)["status"] == "running"


def test_a_co_organiser_does_not_moderate_their_own_event(moderator, ada, bob):
    club = Club(ada, organisers=["mod"])
    ok(club.do("report", bob))

    for path in (url(Report.objects.get(), "dismiss"), url(Event.objects.get(), "cancel")):
        assert "You organise that event." in moderator.post(path, {"reason": "x"}, follow=True).text
    assert (club.read("status"), Report.objects.get().closed_at) == ("scheduled", None)


def test_a_description_and_a_teams_name_are_reported_and_removed(moderator, ada, bob):
    description = "Rude. " * 300 + "Ruder."
    club = Club(ada, description=description, teams=["Rude", "team 1"])
    ok(club.do("join", bob, team="Rude"))
    club.start()
    club.play({bob: 1})
    assert club.read("team_standings")[0]["name"] == "Rude"
    ok(club.do("report", bob, about="description"))
    ok(club.do("report", bob, about="team", team=" rude"))
    assert description in moderator.get(url(Report.objects.earliest("pk"))).text

    for report in Report.objects.all():
        moderator.post(url(report, "reset-event-name"))

    event = club.read()
    assert "Rude" not in str(event)
    assert (event["name"], event["teams"]) == ("Club night", ["Team 2", "team 1"])
    assert (event["entrants"][0]["team"], event["team_standings"][0]["points"]) == ("Team 2", 1)
    assert refusal(club.do("report", bob, about="description")) == (404, "not_found")
    assert refusal(club.do("report", bob, about="team")) == (400, "invalid")


def test_the_message_to_everyone_is_reported_by_one_who_cannot_read_the_chat(moderator, ada, bob):
    club = Club(ada, approval=True)
    message = ok(club.do("message", text="Something rude"))["message"]
    ok(club.do(f"chat/{message['id']}/report", bob))

    moderator.post(url(Report.objects.get().message, "remove"))

    assert club.read("message") is None
