"""Two taps on a slow line act once, and a press after coming back acts again."""

from playwright.sync_api import expect

from tests.browser.scripts import code_of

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
    host.press("Add easy bot")
    host.sees("The server did not answer.")

    with host.page.expect_response("**/bots/"):
        host.press("Add easy bot")
    slow_down(host)
    host.button("Add fair bot").evaluate(TAP_TWICE)
    expect(host.seat("Fair bot")).to_be_visible()
    host.press("Add strong bot")

    expect(host.page.locator("#seats bdi")).to_have_text(
        ["Hana", "Easy bot", "Fair bot", "Strong bot"]
    )


def test_going_back_and_pressing_again_makes_another_game(visit):
    player = visit().be_guest("Hana").play_solo()
    first = code_of(player.page.url)

    player.page.go_back()
    player.page.locator("[name=winnable]").uncheck()
    player.press("Play")

    player.table.wait_for(seq=0)
    assert code_of(player.page.url) != first
