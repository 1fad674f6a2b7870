"""Every page and state, on a phone either way up and on a desktop, in light and dark."""

import pytest
from playwright.sync_api import expect

from tests.browser import timers
from tests.browser.audit import audit, covered_by, overlap
from tests.browser.scripts import resign
from tests.browser.visitor import DESKTOP, SIDEWAYS, UPRIGHT
from tests.server import http
from tests.vectors import vector

WON = vector("won")
FRIENDS = ("Bob", "Carmen", "Dmitri", "Wilhelmina Featherstonehaugh")
REFRESH_MS = 5000
HIDE = "(elements) => elements.forEach((one) => one.style.display = 'none')"


@pytest.mark.slow
def test_the_pages_around_a_race(visit, scripts):
    visitor = visit("/")
    visitor.tolerate("404")
    audit(visitor, "front page")
    for path in "rules", "solo", "accounts/login", "accounts/guest", "nowhere", "accounts/signup":
        visitor.go(f"/{path}/")
        audit(visitor, path)
    for label, text in {"Username": "a b", "Password": "1", "Password again": "2"}.items():
        visitor.fill(label, text)
    visitor.press("Sign up")
    visitor.sees("The two passwords differ.")
    audit(visitor, "refused sign-up")

    visitor.be_member("Auditor")
    for path in "accounts/password", "new":
        visitor.go(f"/{path}/")
        audit(visitor, path)
    host, *others = scripts(*FRIENDS)
    host.host(listed=True)
    host.start(*others, listed=True)
    visitor.play_solo()
    audit(visitor, "solo game")
    visitor.resign()
    expect(visitor.button("Verify")).to_be_visible()
    audit(visitor, "solo results")
    visitor.go("/")
    visitor.page.locator(".site-user summary").click()
    audit(visitor, "front page with races")


def test_a_refused_setting_is_explained_without_scrolling(visit):
    host = visit(viewport=UPRIGHT).be_guest("Hana")
    host.go("/new/")
    host.page.get_by_text("All settings").click()
    host.page.get_by_role("radio", name="Free").check()
    host.press("Create race")
    expect(host.page.get_by_text("Undo: Free undo is only for one seat.")).to_be_in_viewport()
    audit(host, "refused settings")


def test_a_form_that_has_gone_stale_says_so(visit):
    visitor = visit("/")
    visitor.tolerate("403")
    visitor.page.context.clear_cookies()
    with visitor.page.expect_navigation() as navigation:
        visitor.press("Play solo")
    assert navigation.value.status == 403
    audit(visitor, "stale form")


@pytest.mark.slow
def test_the_api_is_tried_out_on_its_page(visit):
    visitor = visit().be_guest_by_form("Scripter")
    visitor.follow("Race a program of your own")
    audit(visitor, "API's guide")
    visitor.follow("Try the API")
    visitor.page.get_by_role("button", name="POST /api/v1/races/", exact=True).click()
    visitor.press("Try it out")
    visitor.fill("Request body", '{"variant": "forty-thieves", "winnable": false}')
    visitor.press("Execute")
    expect(visitor.page.locator(".live-responses-table")).to_contain_text('"name": "Scripter"')
    audit(visitor, "API")
    visitor.page.locator(".opblock-tag-section").evaluate_all(HIDE)  # slow to audit a second time
    visitor.press("Authorize")
    audit(visitor, "API's token")


def test_the_account_menu_opens_over_a_game(visit):
    player = visit().be_member("Menuet").play_solo()
    player.page.locator(".site-user summary").click()
    player.follow("Account")
    player.sees("Download your data")


@pytest.mark.slow
def test_the_states_before_a_race(visit, scripts):
    host = visit().be_guest("Hana")
    link = host.create_race(countdown=60)
    audit(host, "empty lobby")
    for friend in (friends := scripts(*FRIENDS)):
        friend.do("join", link)
    friends[0].do("ready", link, ready=True)
    friends[1].do("chat", link, text="Give me a minute, the kettle is on")
    host.sees("the kettle")
    audit(host, "lobby")
    audit(visitor := visit(link), "invitation")

    host.tolerate("400")
    host.change_settings(seats=2)
    host.sees("5 are seated.")
    audit(host, "settings")
    host.press("Cancel")
    host.press("Start")
    host.sees("Get ready")
    audit(host, "countdown")

    visitor.go(friends[0].do("leave", friends[0].host())["url"])
    visitor.sees("This race was cancelled")
    audit(visitor, "cancelled")


@pytest.mark.slow
def test_the_states_of_a_race_and_after_it(visit, scripts):
    ada = visit().be_guest("Ada")
    link = ada.create_race(seed=WON["seed"])
    for friend in (friends := scripts(*FRIENDS)):
        friend.do("join", link)
    ada.press("Start")
    ada.table.wait_for(seq=0)
    for friend, moves in zip(friends, (90, 60, 40, 20), strict=True):
        friend.play(link, WON["moves"][:moves])
    friends[0].do("chat", link, text="Where are the other aces?")
    audit(ada, "playing")
    ada.page.set_viewport_size(UPRIGHT)
    ada.page.locator("#chat-toggle").click()
    audit(ada, "playing with chat")

    audit(late := visit(link), "watching")
    late.fill("Your name", "Fay")
    late.press("Join the next race")
    late.page.get_by_role("combobox", name="Follow").select_option("*")
    audit(late, "following")
    late.go(f"{link}overlay/")
    audit(late, "overlay")

    ada.resign()
    ada.sees("while the others play on")
    expect(ada.page.locator("#gallery .board[data-plan]")).to_have_count(5)
    audit(ada, "done")
    resign(link, *friends)
    expect(ada.button("Replay")).to_be_visible()
    audit(ada, "results")
    friends[0].do("rematch", link)
    ada.sees("Points so far")
    audit(ada, "results with a rematch")
    ada.press("Join the rematch")
    ada.sees("Not here yet")
    audit(ada, "rematch lobby")


def test_the_states_of_a_lost_connection(visit, network):
    player = visit(through=network).play_solo()
    network.go_down()
    player.table.click("draw")
    player.sees("Reconnecting… 1 move will be sent.")
    audit(player, "reconnecting")

    network.mend()
    player.page.route_web_socket("**/ws/**", lambda socket: socket.close(code=4404))
    player.page.reload()
    player.sees("This race no longer exists")
    audit(player, "gone")


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS, DESKTOP], ids=["upright", "sideways", "desk"])
def test_the_nearest_of_six_standings_and_the_chat_are_in_view_and_off_the_table(
    visit, scripts, size
):
    host, *others = scripts(*FRIENDS, "Eve")
    link = host.host(*others)
    player = visit(viewport=size).join_as_guest(link, "Ada")
    host.do("start", link)
    player.table.wait_for(seq=0)
    expect(player.standing("Ada")).to_be_visible()
    lanes = player.page.locator("#standings li:visible")
    expect(lanes).to_have_count(6 if size == DESKTOP else 4)
    for lane in lanes.all():
        expect(lane).to_be_in_viewport(ratio=0.99)

    host.do("chat", link, text="Good luck")
    if size != DESKTOP:
        player.press("Chat, 1 unread")
        expect(player.button("Chat")).to_be_visible()
    expect(player.chat_messages).to_be_in_viewport(ratio=0.99)
    expect(player.table.element).to_be_in_viewport(ratio=0.99)
    for part in "#chat", "#standings":
        assert overlap(player.page.locator(part), player.table.element) == 0
    assert player.page.evaluate("document.documentElement.scrollHeight") == size["height"]
    player.table.play(["draw"])


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_a_notice_covers_no_card_and_no_control(visit, scripts, size):
    [host] = scripts("Hana")
    link = host.host(seed=WON["seed"])
    player = visit(viewport=size).join_as_guest(link, "Ada")
    host.do("start", link)
    player.table.wait_for(seq=0)
    player.press("Chat")
    player.table.board()  # a frame, in which the table makes way
    player.table.drag("t1-t3")
    player.sees("needs a black 8")
    assert covered_by(player.page.locator("#notice"), ".card, .arena :is(a, button, input)") == []


def hold_the_refresh(visitor):
    """The clock stands too, since the front page rests for a minute after a slow answer."""
    timers.hold(visitor.page, REFRESH_MS)
    visitor.page.add_init_script("performance.now = () => 0")


def test_the_front_page_keeps_its_lists_fresh(visit, scripts):
    visitor = visit()
    hold_the_refresh(visitor)
    visitor.go("/")
    [host] = scripts("Freshly Come")
    link = host.host(listed=True)
    timers.end(visitor.page, REFRESH_MS)
    entry = visitor.page.get_by_role("link", name="Freshly Come")
    expect(entry).to_contain_text("Join")
    entry.focus()
    host.do("start", link)
    timers.end(visitor.page, REFRESH_MS)
    expect(entry).to_contain_text("Watch")
    expect(entry).to_be_focused()


def test_a_returning_players_front_page_keeps_up_without_redrawing_its_forms(
    server, visit, scripts
):
    player = visit()
    player.be_guest("Back Again")
    player.play_solo()
    player.resign()
    player.sees("finished with 0 cards")
    hold_the_refresh(player)
    player.go("/")
    player.sees("Welcome back, Back Again")
    audit(player, "a returning player's front page")
    player.button("Race now").focus()

    [host] = scripts("Newly Listed")
    link = host.host(listed=True)
    timers.end(player.page, REFRESH_MS)
    player.sees("Newly Listed")
    host.do("leave", link)
    expect(player.button("Race now")).to_be_focused()

    http.post(f"{server.url}/api/v1/races/", json={}, headers=player.credentials())
    timers.end(player.page, REFRESH_MS)
    player.sees("Back to your game")
