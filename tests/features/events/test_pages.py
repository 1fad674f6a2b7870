import re
from html.parser import HTMLParser

import pytest

from games.models import Event
from games.races.formats import SPRINT
from tests.features.events.club import Club, later
from tests.people import ok
from tests.reading import snapshot_in
from tests.text import browser_of, words

FORM = {
    **{"name": "Club night", "starts_at": "2027-03-23T19:00", "timezone": "Europe/Berlin"},
    **{"weekly": "on", "rounds": 4, "pause": 120, "format": "sprint", "variant": "emperor"},
    **{"undo": "safe", "watch": "open", "countdown": 10, "time_limit": 300},
}


class OpenForm(HTMLParser):
    """A page's form, left open in a browser. `save` sends what that would."""

    def __init__(self, client, path):
        super().__init__()
        self._client, self._path, self.fields = client, path, {}
        self.feed(client.get(path).text.partition("<main")[2])

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "select":
            self._select = has["name"]
        elif tag == "option" and "selected" in has:
            self.fields[self._select] = has["value"]
        elif tag == "input" and "disabled" not in has:
            if has["type"] not in ("checkbox", "radio"):
                self.fields[has["name"]] = has.get("value", "")
            elif "checked" in has:
                self.fields[has["name"]] = has.get("value", "on")

    def save(self, **changes):
        return self._client.post(self._path, self.fields | changes)


def test_the_forms_defaults_are_masked_and_unlisted_and_both_are_on_its_first_screen(member):
    OpenForm(member, "/events/new/").save(name="Club night")

    settings = Event.objects.get().race_settings
    assert (settings["watch"], settings["listed"]) == ("masked", False)
    first_screen = member.get("/events/new/").text.partition('<details class="all-settings')[0]
    assert 'name="watch" value="open"' in first_screen
    assert 'name="listed"' in first_screen


@pytest.mark.parametrize("opened_in_the_round", [False, True])
def test_a_form_saved_after_the_evening_keeps_the_next_one(member, ada, opened_in_the_round):
    club = Club(ada, ada, starts_at="2027-03-10T12:05Z", repeat="weekly", rounds=1)
    before = OpenForm(member, f"/e/{club.code}/change/")
    club.start()
    form = OpenForm(member, f"/e/{club.code}/change/") if opened_in_the_round else before
    club.play({ada: 0})

    form.save(name="Late night")

    assert club.read("name", "repeat") == ("Late night", "weekly")
    assert club.read("starts_at", "next_round_at") == ("2027-03-17T12:05:00.000Z",) * 2


def test_a_form_keeps_what_was_changed_elsewhere_while_it_was_open(member, ada):
    club = Club(ada)
    form = OpenForm(member, f"/e/{club.code}/change/")
    ok(club.change(rounds=5, repeat="weekly", race_settings={"undo": "off", "listed": True}))

    form.save(pause=300, format="sprint")

    assert club.read("rounds", "repeat", "pause") == (5, "weekly", 300)
    assert club.read("race_settings") == {
        **{"undo": "off", "listed": True},
        **SPRINT.settings,
    }


def test_a_form_that_moves_an_evening_which_has_begun_since_is_refused(member, ada):
    club = Club(ada, ada, starts_at="2027-03-10T12:05Z")
    form = OpenForm(member, f"/e/{club.code}/change/")
    club.start()

    assert "This evening has begun already." in form.save(starts_at="2027-03-11T19:00").text


def test_the_form_makes_an_event_and_changes_it(member):
    event = snapshot_in(member.post("/events/new/", FORM, follow=True))
    assert (event["starts_at"], event["repeat"]) == ("2027-03-23T18:00:00.000Z", "weekly")
    assert (event["rounds"], event["race_settings"]["target"]) == (4, SPRINT.settings["target"])

    path = f"/e/{event['code']}/change/"
    assert 'value="2027-03-23T19:00"' in member.get(path).text
    OpenForm(member, path).save(timezone="Europe/London")

    assert Event.objects.get().starts_at.isoformat() == "2027-03-23T19:00:00+00:00"


def test_the_form_names_a_fault_and_keeps_what_was_typed(member):
    page = member.post("/events/new/", FORM | {"starts_at": "2027-03-01T19:00"}).text
    assert "Starts: Must be in the future" in page
    assert 'value="Club night"' in page


def test_the_form_leaves_alone_a_start_that_has_passed(member, ada, clock):
    club = Club(ada, starts_at="2027-03-23T19:00:30", timezone="Europe/Berlin")
    clock.advance(days=13, hours=6, minutes=10)

    OpenForm(member, f"/e/{club.code}/change/").save(rounds=4)

    assert club.read("rounds", "starts_at") == (4, "2027-03-23T18:00:30.000Z")


def test_only_members_get_the_form_and_only_the_owner_the_change(client, ada, bob):
    assert client.get("/events/new/").url == "/events/"
    assert browser_of(bob).get(f"/e/{Club(ada).code}/change/").status_code == 403
    assert client.get("/e/2222222222/").status_code == 404


def test_one_link_leads_each_to_the_right_place(client, ada, bob):
    club = Club(ada, bob)
    link = f"/e/{club.code}/"
    assert "Type a name first" in client.post(link, follow=True).text
    client.post(link, {"name": "Gil"})

    code = club.start()

    assert client.get(link).url == browser_of(bob).get(link).url == f"/r/{code}/"
    assert client.get(f"{link}tv/?transparent").url == f"/r/{code}/tv/?transparent="
    assert snapshot_in(browser_of(ada).get(link))["race"] == code
    assert browser_of(bob).get(f"{link}?stay").status_code == 200
    ok(bob.do("resign", code))
    assert browser_of(bob).get(link).status_code == 200


def test_the_front_page_has_ones_coming_events_soonest_first(member, ada, bob):
    Club(bob, ada, name="<Late>", starts_at=later(days=3))
    Club(ada, name="Soon", starts_at=later(hours=2))
    ok(Club(ada, name="Off").do("cancel"))
    Club(bob, name="Not hers")

    section = re.search(
        '<section aria-labelledby="coming">.*?</section>', member.get("/").text, re.S
    )

    assert re.findall("<bdi>(.*?)</bdi>", section[0]) == ["Soon", "&lt;Late&gt;"]
    assert "Off Cancelled Results" in words(member.get("/events/").text)
