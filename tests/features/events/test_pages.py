import re

import pytest

from games.models import Event
from games.races.formats import SPRINT
from tests.features.events.club import Club, later
from tests.features.events.open_form import OpenForm
from tests.people import ok
from tests.reading import snapshot_in
from tests.text import browser_of, words

FORM = {
    **{"name": "Club night", "starts_at": "2027-03-23T19:00", "timezone": "Europe/Berlin"},
    **{"weekly": "on", "rounds": 4, "pause": 120, "format": "sprint", "variant": "emperor"},
    **{"undo": "safe", "watch": "open", "countdown": 10, "time_limit": 300},
}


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


def test_the_forms_defaults_make_a_plain_event_whose_heats_have_no_cut(member):
    OpenForm(member, "/events/new/").save(name="Club night")

    event = Event.objects.get()
    assert (event.pause, event.final, event.teams, event.approval) == (60, None, [], False)
    assert "grace" not in event.race_settings


def test_the_form_makes_a_tournament(member, bob):
    typed = {"description": "Hall 2\r\nAt 8", "final": 8, "team_counts": 5, "approval": "on"}
    typed |= {"teams": " Red \r\n\r\nBlue, dark\r\n", "organisers": "BOB", "pause": ""}

    page = member.post("/events/new/", FORM | typed | {"grace": "none"}, follow=True)

    expected = {"description": "Hall 2\nAt 8", "final": 8, "team_counts": 5, "approval": True}
    expected |= {"teams": ["Red", "Blue, dark"], "organisers": ["bob"], "pause": None}
    event = snapshot_in(page)
    assert {name: event[name] for name in expected} == expected
    assert event["race_settings"]["grace"] is None


@pytest.mark.parametrize("grace", [{}, {"grace": None}, {"grace": 0}, {"grace": 45}])
def test_a_form_changes_nothing_that_was_not_touched(member, ada, bob, grace):
    settings = {"description": "a\n\nb", "teams": ["A", "B"], "organisers": ["bob"], "final": 4}
    club = Club(ada, pause=None, approval=True, race_settings=grace, **settings)
    before = club.read()

    assert OpenForm(member, f"/e/{club.code}/change/").save(name="Late").status_code == 302

    assert club.read() == before | {"name": "Late"}


def test_the_form_gives_the_usual_grace_back(member, ada):
    club = Club(ada, race_settings={"grace": None})
    OpenForm(member, f"/e/{club.code}/change/").save(grace="")
    assert club.read("race_settings") == {}


def test_a_co_organisers_form_has_no_list_of_organisers(ada, bob, cy):
    club = Club(ada, organisers=["bob"])
    form = OpenForm(browser_of(bob), f"/e/{club.code}/change/")
    assert "organisers" not in form.fields

    form.save(rounds=5, organisers="cy")

    assert club.read("rounds", "organisers") == (5, ["bob"])


def test_the_form_asks_before_it_replaces_teams_that_were_changed_elsewhere(member, ada):
    club = Club(ada, teams=["Red"])
    form = OpenForm(member, f"/e/{club.code}/change/")
    ok(club.change(teams=["Red", "Blue"], description="Hall 2"))

    assert "changed to “Red, Blue”" in form.save(teams="Red\r\nPink", rounds=5).text
    assert club.read("teams", "rounds") == (["Red", "Blue"], 3)
    form.save()

    assert club.read("teams", "rounds", "description") == (["Red", "Pink"], 5, "Hall 2")


@pytest.mark.parametrize(
    ("name", "typed", "fault"),
    [
        ("organisers", "zed", "Co-organisers: No member is called zed."),
        ("teams", "Red\r\nred", "Teams: Two teams are called red."),
        ("final", "1", "Players in the final: Must be from 2 to 64."),
        ("description", "x" * 2001, "at most 2000 characters, and this has 2001."),
    ],
    ids=lambda value: value[:12],
)
def test_a_fault_in_a_folded_field_is_named_and_unfolded(member, name, typed, fault):
    form = OpenForm(member, "/events/new/")

    page = form.save(name="Club night", **{name: typed}).text

    assert fault in page
    assert page.partition(f'id="id_{name}"')[0].rpartition("<details")[2].count(" open>") == 1
    assert form.fields["name"] == "Club night"
    assert form.fields[name].split() == typed.split()


def test_the_desk_is_for_organisers_and_the_waiting_notice_leads_there(client, ada, bob, cy):
    club = Club(ada, cy, organisers=["bob"], approval=True)
    path = f"/e/{club.code}/desk/"

    assert [browser_of(one).get(path).status_code for one in (ada, bob, cy)] == [200, 200, 403]
    assert client.get(path).url == f"/accounts/login/?next={path}"
    assert browser_of(bob).get(f"/e/{club.code.upper()}/desk/", follow=True).status_code == 200
    assert browser_of(bob).get("/e/2222222222/desk/").status_code == 404
    assert ok(bob.get("me/inbox/"))["results"][0]["path"] == path


def test_the_form_leads_back_to_the_desk_if_it_was_opened_there(member, ada):
    link = f"/e/{Club(ada).code}/"
    assert OpenForm(member, f"{link}change/?desk").save().url == f"{link}desk/"
    assert OpenForm(member, f"{link}change/").save().url == link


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


@pytest.mark.parametrize(("hours", "said"), [(3, "3 hours"), (47, "47 hours"), (215, "9 days")])
def test_the_list_says_roughly_when_an_event_starts(member, ada, clock, hours, said):
    Club(ada, name="Later", starts_at=later(hours=hours))
    assert f"Later Starts in {said}" in words(member.get("/events/").text)


def test_the_list_never_counts_down_to_0_minutes(member, ada, clock):
    Club(ada, name="Soon", starts_at=later(minutes=5, seconds=30))
    assert "Soon Starts in 5 minutes" in words(member.get("/events/").text)

    for seconds in 300, 60:  # just before its time, and just after
        clock.advance(seconds=seconds)
        assert "Soon About to start" in words(member.get("/events/").text)
