import re

import pytest

from accounts.models import User
from games.features.moderation.actions import void_game
from games.models import Game
from tests.people import Person, ok, rows
from tests.reading import links_in, snapshot_in
from tests.results import WON, finish
from tests.text import words
from tests.vectors import vector


def codes(response, name):
    return [race["code"] for race in response.context[name]]


def test_the_front_page_lists_open_and_running_races_but_no_others(client, ada):
    waiting = ada.host(listed=True)
    starting = ada.start(listed=True, countdown=60)
    running = ada.start(listed=True)
    ada.host()
    ok(ada.do("resign", ada.start(listed=True)))
    ok(ada.do("leave", ada.host(listed=True)))

    page = client.get("/")
    assert codes(page, "open_races") == [waiting]
    assert codes(page, "running_races") == [running, starting]
    races = [link for link in links_in(page) if link.startswith("/r/")]
    assert races == [f"/r/{code}/" for code in (waiting, running, starting)]


def test_your_unfinished_games_come_before_your_results(member, ada, bob):
    unfinished, finished = ada.start(), ada.start()
    ok(ada.do("resign", finished))
    bob.start()
    page = member.get("/")
    assert codes(page, "your_races") == [unfinished, finished]
    assert f'/r/{unfinished}/"><b>Back to your game' in page.text


def test_your_games_show_your_own_best_and_the_others_the_leaders(member, ada, bob):
    won = vector("won")
    code = bob.start(ada, seed=won["seed"], listed=True)
    bob.play(code, won["moves"][:60])

    bests = re.findall(r"((?:your )?best \d+) of", member.get("/").text)
    assert sorted(bests) == ["best 16", "your best 0"]


def test_every_unfinished_game_has_a_link(member, ada):
    unfinished = [ada.start(seats=1, time_limit=None) for _ in range(27)]
    ok(ada.do("resign", ada.start()))
    assert '"/unfinished/">All 27 unfinished games' in member.get("/").text

    pages = [member.get("/unfinished/", {"page": page}) for page in (1, 2)]

    games = [link for page in pages for link in links_in(page) if link.startswith("/r/")]
    assert games == [f"/r/{code}/" for code in reversed(unfinished)]


def test_your_games_mark_a_voided_result_and_tell_namesakes_apart(member, ada):
    namesake = Person.guest("Ada")
    code = finish((ada, 60), (namesake, 0), seed=WON["seed"])
    void_game(Game.objects.get(race__code=code, best=16))

    listed = words(member.get("/").text)

    assert re.search(r"Ada #\d+ , Ada Emperor · your result was voided", listed)
    assert "16" not in listed.partition("your result")[2]


def test_the_front_page_shows_names_as_text_and_no_seed(client, db):
    Person.guest("<i>Eve</i>").start(listed=True, seed="hush hush")
    page = client.get("/").text
    assert "&lt;i&gt;Eve&lt;/i&gt;" in page
    assert "<i>" not in page
    assert not re.search(r"\bhush\b", page)


@pytest.mark.parametrize("races", [1, 6])
def test_the_front_page_makes_a_fixed_number_of_queries(
    member, ada, bob, races, django_assert_num_queries
):
    for _ in range(races):
        ada.host(bob, listed=True)
        ada.start(bob, listed=True)
    with django_assert_num_queries(28):
        member.get("/")


def test_racing_a_bot_takes_a_post_and_starts_on_a_winnable_deal(client, db):
    assert client.get("/bot/").status_code == 405
    race = snapshot_in(client.post("/bot/", follow=True))["race"]
    assert (race["status"], race["winnable"]) == ("countdown", True)
    assert [kind for _, kind in rows(race, "kind")] == ["guest", "bot"]


def test_a_closed_site_offers_a_visitor_only_to_sign_in(client, settings, db):
    settings.SIGNUP = "closed"
    page = client.get("/").text
    assert ("Sign in to play" in page, "Race now</button>" in page) == (True, False)
    assert client.get("/solo/").url == "/accounts/login/?next=/solo/"
    assert "This site is for its members." in client.post("/bot/", follow=True).text
    assert not User.objects.exists()
