import pytest

from accounts.models import User
from games.models import Race
from tests.people import PASSWORD, Person, ok, rows
from tests.reading import cards_in, data_in, links_in, snapshot_in
from tests.vectors import vector

WON = vector("won")
DEALT_FACE_UP = set(WON["deal"].split()[30:40])


def test_opening_an_invitation_takes_no_seat(member, bob):
    code = bob.host()
    assert snapshot_in(member.get(f"/r/{code}/", {"name": "Ada"}))["you"] is None
    assert rows(bob.race(code)) == [("bob",)]


def test_a_code_works_in_any_letter_case(client, ada):
    code = ada.host()
    assert snapshot_in(client.get(f"/r/{code.upper()}/"))["race"]["code"] == code


def test_a_visitor_who_types_a_name_is_seated_once(client, ada):
    code = ada.host()
    for _ in range(2):
        snapshot = snapshot_in(client.post(f"/r/{code}/", {"name": "  Gil  B "}, follow=True))
    assert rows(snapshot["race"], "name") == [("ada", "Ada"), (snapshot["you"], "Gil B")]


@pytest.mark.parametrize(
    ("settings", "name", "reason"),
    [
        ({"seats": 1}, "Gil", "Every seat is taken. You can still watch."),
        ({}, "\u200d", "A name is 1 to 30 printable characters."),
        ({}, " ", "Type a name first"),
    ],
)
def test_a_visitor_who_cannot_be_seated_is_told_why_and_leaves_no_guest(
    client, ada, settings, name, reason
):
    assert reason in client.post(f"/r/{ada.host(**settings)}/", {"name": name}, follow=True).text
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("way", "form"),
    [
        ("signup", {"username": "Cy", "password1": PASSWORD, "password2": PASSWORD}),
        ("login", {"username": "bob", "password": PASSWORD}),
    ],
)
def test_an_invitation_followed_through_an_account_page_leads_back(client, ada, bob, way, form):
    invitation = f"/r/{ada.host()}/"
    link = f"/accounts/{way}/?next={invitation}"
    assert link in links_in(client.get(invitation))
    assert client.post(link, form).url == invitation


@pytest.mark.parametrize(
    ("watch", "drawn_card_shows"), [("masked", False), ("open", True), ("progress", None)]
)
def test_a_spectators_page_holds_only_the_cards_that_they_may_see(
    client, ada, bob, watch, drawn_card_shows
):
    code = ada.start(bob, seed=WON["seed"], watch=watch)
    bob.play(code, ["draw"])
    expected = {None: set(), False: DEALT_FACE_UP, True: DEALT_FACE_UP | {WON["deal"].split()[40]}}
    page = client.get(f"/r/{code}/")
    assert cards_in(page) == expected[drawn_card_shows]
    assert WON["seed"] not in page.text


def test_a_players_page_holds_no_card_that_only_a_rival_has_seen(member, ada, bob):
    code = ada.start(bob, seed=WON["seed"], watch="open")
    bob.play(code, WON["moves"][:40])
    page = member.get(f"/r/{code}/")
    assert cards_in(page) == DEALT_FACE_UP
    assert WON["seed"] not in page.text
    assert "no-store" in page.headers["Cache-Control"]


def test_the_page_holds_no_card_before_the_start_and_the_seed_after_the_finish(member, ada):
    assert cards_in(member.get(f"/r/{ada.start(countdown=60)}/")) == set()
    code = ada.start(seed=WON["seed"])
    ok(ada.do("resign", code))
    assert snapshot_in(member.get(f"/r/{code}/"))["race"]["seed"] == WON["seed"]


def test_a_name_cannot_close_the_script_that_carries_it(client, db):
    name = "</script><i>"
    page = client.get(f"/r/{Person.guest(name).host()}/")
    assert "<i>" not in page.text
    assert snapshot_in(page)["race"]["standings"][0]["name"] == name


@pytest.mark.parametrize("rivals", [0, 5])
def test_the_race_page_makes_a_fixed_number_of_queries(
    member, ada, rivals, django_assert_num_queries
):
    code = ada.start(*(Person.guest("Rival") for _ in range(rivals)))
    with django_assert_num_queries(9):
        member.get(f"/r/{code}/")


def test_a_challenge_shows_no_card_and_makes_nothing_until_it_is_accepted(client, ada, clock):
    code = ada.start(seed=WON["seed"], time_limit=300)
    assert client.get(f"/r/{code}/ghosts/").url == f"/r/{code}/"
    ok(ada.do("resign", code))

    page = client.get(f"/r/{code}/ghosts/", {"name": "Gil"})
    assert (cards_in(page), WON["seed"] in page.text) == (set(), False)
    assert "1 to 30" in client.post(f"/r/{code}/ghosts/", {"name": "\u200d"}, follow=True).text
    assert (User.objects.count(), Race.objects.count()) == (1, 1)

    race = snapshot_in(client.post(f"/r/{code}/ghosts/", {"name": "Gil"}, follow=True))["race"]
    assert (race["status"], race["time_limit"]) == ("countdown", 300)
    assert [row[1:] for row in rows(race, "name", "kind")] == [("Gil", "guest"), ("Ada", "ghost")]


@pytest.mark.parametrize(
    ("mode", "may_sign_up", "may_play"),
    [("open", True, True), ("guests", False, True), ("closed", False, False)],
)
def test_a_race_offers_only_the_ways_in_that_are_open(
    client, ada, settings, mode, may_sign_up, may_play
):
    code = ada.host()
    settings.SIGNUP = mode
    page = client.get(f"/r/{code}/")
    assert data_in(page, "site")["may_sign_up"] == may_sign_up
    assert data_in(page, "reader")["may_play"] == ('name="name"' in page.text) == may_play


@pytest.mark.parametrize(("network", "warned"), [("", True), ("http://192.168.1.7:8000", False)])
def test_the_lobby_says_when_its_link_works_on_one_computer(client, ada, settings, network, warned):
    settings.NETWORK_URL = network
    page = client.get(f"/r/{ada.host()}/", headers={"Host": "localhost:8000"})
    assert data_in(page, "site")["link_is_local"] == warned


@pytest.mark.parametrize(
    ("host", "warned"), [("192.168.1.7:8000", False), ("tunnel.invalid", True)]
)
def test_the_lobby_says_when_its_link_is_not_the_address_in_use(
    client, ada, settings, host, warned
):
    settings.NETWORK_URL, settings.ALLOWED_HOSTS = "http://192.168.1.7:8000", ["*"]
    page = client.get(f"/r/{ada.host()}/", headers={"Host": host})
    assert data_in(page, "site")["link_is_elsewhere"] == warned
