"""One link, through a chain of rematches."""

import io

import segno

from accounts.models import User
from tests.people import ok, rows
from tests.races.helpers import rematch
from tests.reading import cards_in, links_in, snapshot_in


def finished(host, code):
    ok(host.do("start", code))
    return ok(host.do("resign", code))["code"]


def test_the_first_link_leads_to_the_newest_race_even_when_that_is_over(client, ada):
    first = finished(ada, ada.host(countdown=0))
    third = rematch(finished(ada, rematch(first, ada)), ada)
    assert client.get(f"/r/{first}/").url == f"/r/{third}/"
    assert client.get(f"/r/{first}/overlay/").url == f"/r/{third}/overlay/"
    assert snapshot_in(client.get(f"/r/{first}/?results"))["race"]["code"] == first

    finished(ada, third)
    assert client.get(f"/r/{first}/").url == f"/r/{third}/"


def test_your_results_on_the_front_page_do_not_lead_on(member, ada):
    first = finished(ada, ada.host(countdown=0))
    rematch(first, ada)
    assert f"/r/{first}/?results" in links_in(member.get("/"))


def test_a_name_sent_to_an_old_link_takes_a_seat_in_the_newest_lobby(client, ada):
    first = finished(ada, ada.host(countdown=0))
    second = rematch(first, ada)
    assert client.post(f"/r/{first}/", {"name": "Gil"}).url == f"/r/{second}/"
    assert [name for _, name in rows(ada.race(second), "name")] == ["Ada", "Gil"]


def test_a_name_sent_too_late_is_queued_for_the_next_race(client, ada):
    code = ada.start()
    client.post(f"/r/{code}/", {"name": "Fay"})
    assert [person["name"] for person in ada.race(code)["queue"]] == ["Fay"]


def test_a_rematch_asked_for_twice_is_one_race(member, ada):
    first = finished(ada, ada.host(countdown=0))
    ways = {member.post(f"/r/{first}/", {"rematch": ""}).url for _ in range(2)}
    assert ways == {f"/r/{ada.race(first)['rematch']}/"}


def test_only_a_stand_in_name_is_replaced(client, ada):
    client.post("/solo/")
    client.post("/new/", {"name": "Gil", "variant": "spider"})
    assert User.objects.latest("id").name.startswith("Guest ")
    for name in "Gil", "Someone else":
        code = ada.host()
        client.post(f"/r/{code}/", {"name": name})
        assert ada.race(code)["standings"][1]["name"] == "Gil"


def test_the_qr_code_holds_the_public_link(client, ada, settings):
    settings.PUBLIC_URL = "https://cards.example"
    code = ada.host()
    expected = io.BytesIO()
    link = segno.make_qr(f"https://cards.example/r/{code}/")
    link.save(expected, kind="svg", light="white", omitsize=True)
    assert client.get(f"/r/{code}/qr.svg").content == expected.getvalue()


def test_a_qr_code_may_be_kept_only_under_the_address_that_it_holds(client, ada, settings):
    settings.PUBLIC_URL = "https://cards.example"
    path = f"/r/{ada.host()}/qr.svg"
    queries = {"site": "https://cards.example"}, {"site": "https://old.example"}, {}
    assert [client.get(path, query)["Cache-Control"] for query in queries] == [
        "private, max-age=2592000",
        "private, no-cache",
        "private, no-cache",
    ]


def test_a_players_overlay_holds_none_of_their_cards(member, ada):
    assert cards_in(member.get(f"/r/{ada.start(watch='progress')}/overlay/")) == set()
