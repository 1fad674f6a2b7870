from tests.people import ok
from tests.reading import cards_in, snapshot_in
from tests.results import finish


def test_it_shows_a_signed_in_player_only_what_a_visitor_may_see(site, member, ada, bob):
    code = ada.start(bob, watch="progress")

    page = member.get(f"/r/{code}/tv/")
    socket = site.open(f"/ws/v1/races/{code}/?as=spectator", ada.headers)

    for snapshot in (snapshot_in(page), socket.receive()):
        assert (snapshot["you"], snapshot["game"], snapshot["boards"]) == (None, None, {})
    assert cards_in(page) == set()


def test_an_old_link_leads_to_the_newest_race_in_the_same_form(client, ada):
    code = finish((ada, 0))
    rematch = ok(ada.do("rematch", code))["code"]

    assert client.get(f"/r/{code}/tv/?transparent").url == f"/r/{rematch}/tv/?transparent="
    assert client.get("/r/nosuchrace/tv/").status_code == 404
