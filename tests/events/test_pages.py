import re

from games.models import Event
from tests.events.club import Club, later
from tests.people import ok
from tests.reading import snapshot_in
from tests.text import browser_of, words

FORM = {
    **{"name": "Club night", "starts_at": "2027-03-23T19:00", "timezone": "Europe/Berlin"},
    **{"weekly": "on", "rounds": 4, "pause": 120, "format": "sprint", "variant": "emperor"},
    **{"undo": "safe", "watch": "open", "countdown": 10, "time_limit": 300},
}


def test_the_form_makes_an_event_and_changes_it(member):
    event = snapshot_in(member.post("/events/new/", FORM, follow=True))
    assert (event["starts_at"], event["repeat"]) == ("2027-03-23T18:00:00.000Z", "weekly")
    assert (event["rounds"], event["race_settings"]["target"]) == (4, 20)

    path = f"/e/{event['code']}/change/"
    assert 'value="2027-03-23T19:00"' in member.get(path).text
    member.post(path, FORM | {"timezone": "Europe/London"})

    assert Event.objects.get().starts_at.isoformat() == "2027-03-23T19:00:00+00:00"


def test_the_form_names_a_fault_and_keeps_what_was_typed(member):
    page = member.post("/events/new/", FORM | {"starts_at": "2027-03-01T19:00"}).text
    assert "Starts: Must be in the future" in page
    assert 'value="Club night"' in page


def test_the_form_leaves_alone_a_start_that_has_passed(member, ada, clock):
    club = Club(ada, starts_at="2027-03-23T19:00:30", timezone="Europe/Berlin")
    clock.advance(days=13, hours=6, minutes=10)

    member.post(f"/e/{club.code}/change/", FORM)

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
