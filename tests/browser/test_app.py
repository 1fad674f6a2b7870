"""The live pages as one app: what outlasts a change of race, and what must not."""

import json
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.browser import timers
from tests.browser.resources import TRACK_RESOURCES, follows_only
from tests.browser.scripts import Script, code_of, resign
from tests.browser.visitor import PASSWORD
from tests.browser.waiting import first_of
from tests.server import wait_until
from tests.vectors import vector

WON = vector("won")

GO_IN_THE_APP = """(path) => {
  history.pushState(null, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
}"""
# A socket that is connecting counts too.
COUNT_PINGS = """window.unanswered = 0;
WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    unanswered++;
    this.addEventListener("open", () => unanswered--);
    this.addEventListener("message", ({ data }) => unanswered -= JSON.parse(data).type === "pong");
  }
  send(frame) {
    unanswered += JSON.parse(frame).type === "ping";
    super.send(frame);
  }
}"""


def open_with(visitor, link, **changes):
    """Opens a page with other values in its JSON, as a server with other settings would send it."""

    def rewrite(route):
        html = route.fetch().text()
        for name, values in changes.items():
            old = re.search(f'<script id="{name}"[^>]*>(.*?)</script>', html)[1]
            html = html.replace(old, json.dumps(json.loads(old) | values))
        route.fulfill(body=html, content_type="text/html")

    visitor.page.route_web_socket("**/ws/**", lambda socket: None)  # the first snapshot will do
    visitor.page.route(link, rewrite, times=1)
    visitor.page.goto(link)


def test_a_player_goes_into_the_rematch_and_back_with_no_page_load_and_no_leak(visit, scripts):
    [host] = scripts("Hana")
    link = host.host(seed=WON["seed"])
    player = visit()
    player.page.add_init_script(TRACK_RESOURCES)
    player.join_as_guest(link, "Gil").page.evaluate("window.isFirstPage = true")
    timers_of_a_lobby = player.page.evaluate("intervals.size")
    host.do("start", link)
    player.table.play(["draw"])
    resign(link, host)
    player.resign()

    player.press("Rematch")
    expect(player.page.locator("button.format")).to_contain_text("race 2")
    rematch = player.page.url
    follows_only(player, f"races/{code_of(rematch)}")
    assert player.page.evaluate("[intervals.size, locks]") == [timers_of_a_lobby, 0]
    expect(player.page.get_by_role("link", name="Sign in")).to_have_attribute(
        "href", re.compile(f"next=.*{code_of(rematch)}")
    )

    player.page.go_back()
    player.sees("a draw")
    expect(player.page.get_by_role("link", name="Sign in")).to_have_attribute(
        "href", re.compile(f"next=.*{code_of(link)}.*results")
    )
    player.page.go_forward()
    host.do("join", rematch)
    host.do("start", rematch)
    player.table.wait_for(seq=0)
    player.table.play(["draw"], by=player.table.type)
    follows_only(player, f"races/{code_of(rematch)}")
    assert player.page.evaluate("[isFirstPage, locks]") == [True, 1]


def test_the_app_goes_from_an_event_to_a_race_and_back(visit, server, scripts):
    event = Script(server, "Odette", PASSWORD).post("events/", name="Club night")["code"]
    race = code_of(scripts("Hana")[0].start())
    reader = visit()
    reader.page.add_init_script(TRACK_RESOURCES)
    reader.go(f"/e/{event}/")
    reader.sees("Copy link")

    reader.page.evaluate(GO_IN_THE_APP, f"/r/{race}/")
    reader.sees("You are watching")
    follows_only(reader, f"races/{race}")

    reader.page.go_back()
    reader.sees("Copy link")
    follows_only(reader, f"events/{event}")
    expect(reader.page).to_have_title("Club night · Emperor")
    expect(reader.page.locator("body")).not_to_have_attribute("data-scene", "watching")
    assert reader.page.evaluate("[sockets.length, locks]") == [3, 0]


def test_a_name_typed_before_the_script_has_come_stays_with_its_focus(visit, scripts):
    link, visitor, held = scripts("Hana")[0].host(), visit(), []
    visitor.page.route("**/app/main.*.js", lambda route: held.append(route), times=1)
    visitor.page.goto(link, wait_until="commit")
    visitor.fill("Your name", "Gi")
    first_of(visitor.page, held).continue_()
    visitor.sees("1 of 8 seats")
    visitor.page.keyboard.type("l")
    expect(visitor.page.get_by_label("Your name")).to_have_value("Gil")
    visitor.press("Join")
    expect(visitor.seat("Gil")).to_contain_text("you")


def test_a_half_typed_message_keeps_its_focus_into_the_next_scene(visit, scripts):
    [host] = scripts("Hana")
    link = host.host()
    player = visit().join_as_guest(link, "Gil")
    player.fill("Message", "Good l")
    host.do("start", link)
    player.table.wait_for(seq=0)
    player.page.keyboard.type("uck\n")
    expect(player.chat_messages).to_have_text(["Gil Good luck"])


def test_a_game_can_be_reviewed_after_its_player_has_deleted_their_account(visit, scripts):
    [host] = scripts("Hana")
    link = host.host(seed=WON["seed"], target=2)
    player = visit().be_member("Fleeting").join_as_guest(link, "")
    host.do("start", link)
    player.table.play(["draw"])
    player.resign()
    reader = visit().be_guest("Rae")
    reader.go(resign(link, host))
    reader.press("Replay")
    names = reader.page.locator("#replay .boards bdi")
    expect(names).to_have_text(["Hana", "Fleeting"])

    player.go("/accounts/delete/")
    player.fill("Your password", PASSWORD)
    player.press("Delete my account")
    expect(names).to_have_text(["Hana", "Former player"])
    reader.press("Review")
    expect(reader.page.locator("#review [data-card]").first).to_be_visible(timeout=120_000)


def test_the_points_are_read_when_a_socket_says_so_and_not_by_the_clock(visit, scripts, backstage):
    ada, bob, cy = scripts("Ada", "Bob", "Cy")
    link = ada.start(bob, seed=WON["seed"])
    ada.play(link, WON["moves"][:20])
    rematch = ada.do("rematch", resign(link, ada, bob))["url"]
    cy.do("join", rematch)
    ada.do("leave", rematch)  # so nobody of the first race has a seat
    reader = visit()
    reader.page.clock.install()
    reader.page.add_init_script(COUNT_PINGS)
    reader.go(f"{link}?results")
    reader.sees_points("1st Ada 2 2", "2nd Bob 1 1")
    in_the_lobby = visit(rematch)
    in_the_lobby.sees_points("1st Ada 2 2", "2nd Bob 1 1")

    asked = reader.requests()
    for _ in range(20):  # in steps, so that its sockets' pings are answered
        wait_until(lambda: reader.page.evaluate("unanswered === 0"))
        reader.page.clock.run_for(2000)
    assert [url for url in asked if "series" in url] == []

    backstage.void(link, "Ada")
    for page in reader, in_the_lobby:
        page.sees_points("1st Bob 1 1", "2nd Ada")


@pytest.mark.parametrize(
    ("mode", "may_sign_up", "may_play", "links"),
    [
        ("open", True, True, ["Sign in", "sign up", "Give a name"]),
        ("guests", False, True, ["Sign in", "Give a name"]),
        ("closed", False, False, ["Sign in", "Sign in"]),
    ],
)
def test_a_rated_lobby_offers_only_the_ways_in_that_are_open(
    visit, server, mode, may_sign_up, may_play, links
):
    link = Script(server, f"{mode}-host", PASSWORD).host(rated=True)
    visitor = visit()
    open_with(visitor, link, site={"may_sign_up": may_sign_up}, reader={"may_play": may_play})
    expect(visitor.page.locator('main a[href^="/accounts/"]')).to_have_text(links)


@pytest.mark.parametrize(
    ("is_local", "is_elsewhere", "warnings"),
    [
        (False, False, []),
        (True, False, ["works only on this computer"]),
        (False, True, ["must set EMPEROR_URL"]),
    ],
)
def test_a_lobby_warns_of_a_link_that_friends_cannot_use(
    visit, scripts, is_local, is_elsewhere, warnings
):
    visitor = visit()
    link = scripts("Hana")[0].host()
    open_with(visitor, link, site={"link_is_local": is_local, "link_is_elsewhere": is_elsewhere})
    visitor.press("Invite")
    visitor.sees("Invite friends")
    messages = visitor.page.locator(".invitation .message")
    expect(messages).to_have_count(len(warnings))
    expect(messages).to_contain_text(warnings)


def test_an_events_big_screen_for_a_stream_shows_no_way_in(visit, server):
    link = Script(server, "Orsolya", PASSWORD).post("events/", name="Club night")["url"]
    screen = visit(f"{link}tv/")
    qr_code = screen.page.get_by_alt_text("The link as a QR code")
    expect(qr_code).to_have_attribute(
        "src", f"/e/{code_of(link)}/qr.svg?site={quote(server.url, safe='')}"
    )
    screen.go(f"{link}tv/?transparent")
    expect(screen.page.get_by_role("region", name="Who is coming")).to_be_visible()
    assert code_of(link) not in screen.page.locator("main").inner_html()


def test_tips_end_with_the_first_game_of_a_player_who_is_taken_to_the_rematch(visit, scripts):
    [host] = scripts("Hana")
    link = host.host(seed=WON["seed"])
    player = visit(tips=True).join_as_guest(link, "Gil")
    host.do("start", link)
    tip = player.page.locator("#tip")
    expect(tip).to_be_visible()
    player.resign()
    player.press("Ready for the next race")
    player.sees("You are ready for the next race.")
    player.page.evaluate("delete localStorage.taught")  # so that every tip is still to be told

    host.do("start", host.do("rematch", resign(link, host))["url"])
    player.table.wait_for(seq=0)
    player.table.play(["draw", "draw"])

    assert player.page.evaluate("localStorage.taught") is None
    expect(tip).to_have_count(0)


def test_whoever_is_refused_a_seat_in_the_rematch_is_taken_there_to_watch(visit, scripts):
    ada, bob = scripts("Ada", "Bob")
    link = resign(ada.start(bob, seats=2), ada, bob)
    rematch = ada.do("rematch", link)["url"]
    bob.do("join", rematch)
    latecomer = visit(f"{link}?results")

    latecomer.fill("Your name", "Lee")
    latecomer.press("Join the rematch")

    latecomer.sees("Every seat is taken. Stay here to watch.")
    expect(latecomer.page).to_have_url(rematch)
    expect(latecomer.page.locator("main > .message.fault")).to_be_visible()


def test_the_big_screen_keeps_its_podium_while_the_server_is_out_of_reach(visit, scripts, network):
    ada, bob = scripts("Ada", "Bob")
    link = resign(ada.start(bob), ada, bob)
    screen = visit(through=network)
    timers.hold(screen.page, timers.PODIUM)
    screen.go(f"/r/{code_of(link)}/tv/")
    rematch = ada.do("rematch", link)["url"]
    screen.sees("Rematch coming up")

    network.go_down()
    screen.sees("Reconnecting…")
    timers.end(screen.page, timers.PODIUM)
    assert screen.page.evaluate("location.pathname") == f"/r/{code_of(link)}/tv/"

    network.mend()
    screen.sees("1 of 8 seats")
    assert screen.path == f"/r/{code_of(rematch)}/tv/"


def test_a_rematch_that_got_no_answer_is_asked_for_again_as_a_repeat(visit, scripts):
    [host] = scripts("Hana")
    link = host.host()
    player = visit().join_as_guest(link, "Pia")
    player.tolerate("ERR_FAILED")
    host.do("start", link)
    host.do("resign", link)
    player.resign()
    post_ids = []

    def lose_the_first_post(route):
        post_ids.append(re.search(r'name="visit"\s+(\S+)', route.request.post_data)[1])
        route.abort() if len(post_ids) == 1 else route.continue_()

    player.page.route(link, lose_the_first_post)
    player.press("Rematch")
    player.sees("The server did not answer. Try again.")
    player.press("Rematch")

    expect(player.button("Leave")).to_be_visible()
    assert post_ids == [post_ids[0]] * 2
