"""The lists, the form and the files of events, in a language that shows what is not translated."""

import pytest
import vobject

from games.features.events import actions
from games.features.user_data.actions import delete_account
from tests import made_up_language
from tests.features.events.club import Club, later
from tests.features.events.open_form import OpenForm
from tests.made_up_language import CODE, faults_in_page, made_up
from tests.reading import streamed
from tests.text import main_of

KNOWN = ["Club night", "Ada", "Emperor", "Rank and File", "Forty Thieves"]


@pytest.fixture
def reader(member, settings):
    made_up_language.add_to(settings)
    member.defaults["HTTP_ACCEPT_LANGUAGE"] = CODE
    return member


def faults_at(client, path):
    return faults_in_page(main_of(client.get(path)), KNOWN)


def test_the_list_of_events_is_translated_in_every_state(reader, ada):
    assert faults_at(reader, "/events/") == []
    Club(ada)
    Club(ada, starts_at=later(days=2, hours=3), repeat="weekly")
    Club(ada).start()
    Club(ada, ada).start()
    Club(ada).do("cancel")
    finished = Club(ada, ada, rounds=1)
    finished.start()
    finished.play({ada: 1})

    assert faults_at(reader, "/events/") == []


def test_the_form_is_translated_also_with_times_that_it_does_not_offer(reader, ada):
    club = Club(ada, ada, pause=45, race_settings={"time_limit": 100, "idle_limit": 120})
    club.start()

    assert faults_at(reader, "/events/new/") == faults_at(reader, f"/e/{club.code}/change/") == []


@pytest.mark.parametrize("language", ["de", "ar"])
def test_the_form_reads_back_its_own_dates_and_numbers(member, ada, language):
    club = Club(ada, starts_at=later(days=2), pause=45, race_settings={"time_limit": 3600})
    before, member.defaults["HTTP_ACCEPT_LANGUAGE"] = club.read(), language

    OpenForm(member, f"/e/{club.code}/change/").save(name="Late")

    assert club.read() == before | {"name": "Late"}


def test_a_refusal_is_translated(reader, ada, bob, monkeypatch):
    monkeypatch.setattr(actions, "MOST_ENTRANTS", 1)
    answer = reader.post(f"/api/v1/events/{Club(ada, bob).code}/join/", {}, "application/json")

    assert answer.json()["message"] == made_up("This event is full. You can still watch.")


def test_the_files_translate_words_for_people_but_not_keys(reader, ada, bob):
    club = Club(ada, bob, starts_at=later(days=1))
    club.start()
    club.play({bob: 1})
    delete_account(bob.user)

    calendar = vobject.readOne(reader.get(f"/api/v1/events/{club.code}/calendar.ics").text)
    results = streamed(reader.get(f"/api/v1/events/{club.code}/results.csv")).decode("utf-8-sig")

    assert calendar.vevent.description.value.startswith(made_up("Solitaire races.")[:-1])
    assert results.startswith('"evening","date","round"')
    assert made_up("Former player") in results
    assert '"resigned"' in results
