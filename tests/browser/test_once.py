"""Two taps on a slow line act once, and a press after coming back acts again."""

import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.scripts import code_of
from tests.browser.table import raw_input
from tests.browser.visitor import UPRIGHT
from tests.vectors import vector

# Playwright's own click would wait for the first one's page.
TAP_TWICE = "(button) => { button.click(); setTimeout(() => button.click(), 200); }"


def slow_down(visitor):
    conditions = {
        "offline": False,
        "latency": 300,
        "downloadThroughput": -1,
        "uploadThroughput": -1,
    }
    devtools = visitor.page.context.new_cdp_session(visitor.page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", conditions)


@contextmanager
def double_tap(visitor, target, by="finger"):
    """The block runs between the two taps, which are 200 ms apart by the page's clock."""
    target.scroll_into_view_if_needed()
    box, began = target.bounding_box(), time.time()
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def tap(at):
        if by == "finger":
            for kind, points in ("touchStart", [point]), ("touchEnd", []):
                raw_input(visitor.page, "Touch", type=kind, touchPoints=points, timestamp=at)
        else:
            for kind in "mousePressed", "mouseReleased":
                click = {**point, "button": "left", "clickCount": 1}
                raw_input(visitor.page, "Mouse", type=kind, timestamp=at, **click)

    tap(began)
    yield
    tap(began + 0.2)
    time.sleep(max(0, began + 0.7 - time.time()))  # or the next press there is a third tap


@pytest.mark.parametrize("by", ["finger", "mouse"])
def test_a_double_tap_in_the_lobby_is_one_press(visit, scripts, by):
    host = visit(viewport=UPRIGHT, has_touch=True).be_guest("Hana")
    link = host.create_race()
    [kim] = scripts("Kim")
    kim.do("join", link)
    seats = host.page.locator("#seats li")

    for level, count in [("easy", 3), ("fair", 4)]:
        with double_tap(host, host.choose_bot(level), by):
            expect(seats).to_have_count(count)
    with double_tap(host, host.button("Remove Knight (bot)"), by):
        expect(seats).to_have_count(3)
    host.close_sheet()
    with double_tap(host, host.button("Ready"), by):
        expect(host.button("Ready")).to_have_attribute("aria-pressed", "true")
    host.open_players()
    with double_tap(host, host.button("Remove Kim"), by):
        answer = host.button("Remove and keep out")
        answer.evaluate("(button) => button.style.cssText = 'position: fixed; inset: 0'")

    expect(answer).to_be_visible()
    with kim.socket(link):  # or on a slow machine she is away by now
        expect(seats.locator(".readiness")).to_have_text(["Ready", "Not ready", "Ready"])


@pytest.mark.parametrize("by", ["finger", "mouse"])
def test_a_hosts_double_tap_on_ready_does_not_press_the_start_that_takes_its_place(
    visit, scripts, by
):
    host = visit(viewport=UPRIGHT, has_touch=True).be_guest("Hana")
    [kim] = scripts("Kim")
    kim.do("join", host.create_race())
    main_button = host.page.locator(".lobby-buttons .primary")
    expect(main_button).to_have_text("Ready")
    place = main_button.bounding_box()

    with double_tap(host, main_button, by):
        expect(main_button).to_have_text("Start")
        assert main_button.bounding_box() == pytest.approx(place, abs=10)

    host.page.reload()
    expect(main_button).to_have_text("Start")


def test_a_second_tap_does_not_land_on_what_the_first_opened_or_uncovered(visit):
    player = visit(viewport=UPRIGHT, has_touch=True).be_guest("Hana")
    player.create_race(seed=vector("won")["seed"])
    player.press("Start")
    table = player.table
    table.wait_for(seq=0)
    table.play(["draw"], by=table.tap)

    with double_tap(player, player.button("Help and options")):
        expect(player.button("Close")).to_be_visible()
    player.press("Close")
    with double_tap(player, table.element.locator(".waste-button")):
        expect(table.element).to_contain_class("spread")
    expect(table.element).to_contain_class("spread")
    with double_tap(player, table.pile("stock")):
        expect(table.element).not_to_contain_class("spread")

    table.wait_for(seq=1)


def test_undo_and_the_stock_take_taps_as_fast_as_they_come(visit):
    player = visit(viewport=UPRIGHT, has_touch=True).be_guest("Hana").play_solo(undo="free")

    for target, seq in (player.table.pile("stock"), 0), (player.button("Undo"), 2):
        with double_tap(player, target):
            player.table.wait_for(seq + 1)
        player.table.wait_for(seq + 2)


def test_two_taps_seat_a_guest_once_even_before_the_pages_guard_has_loaded(visit, scripts):
    [host] = scripts("Hana")
    link = host.host()
    guest = visit()
    guest.page.route("**/once.*", lambda route: route.fulfill(content_type="text/javascript"))
    guest.go(link)
    guest.fill("Your name", "Gil")
    slow_down(guest)

    guest.button("Join").evaluate(TAP_TWICE)

    expect(guest.seat("Gil")).to_contain_text("you")
    guest.sees("2 of 8 seats")


def test_a_button_whose_answer_was_lost_acts_once_when_it_is_pressed_again(visit):
    host = visit().be_guest("Hana")
    host.create_race()
    host.tolerate("net::ERR_FAILED")
    host.page.route("**/bots/", lambda route: (route.fetch(), route.abort()), times=1)
    host.add_bot("easy")
    host.sees("The server did not answer.")

    with host.page.expect_response("**/bots/"):
        host.add_bot("easy")
    slow_down(host)
    host.choose_bot("fair").evaluate(TAP_TWICE)
    expect(host.seat("Countess")).to_be_visible()
    host.add_bot("strong")

    expect(host.page.locator("#seats bdi")).to_have_text(["Hana", "Knight", "Countess", "Princess"])


def test_going_back_and_pressing_again_makes_another_game(visit):
    player = visit().be_guest("Hana").play_solo_by_form()
    first = code_of(player.page.url)

    player.page.go_back()
    player.page.locator("[name=winnable]").uncheck()
    player.press("Play")

    player.table.wait_for(seq=0)
    assert code_of(player.page.url) != first
