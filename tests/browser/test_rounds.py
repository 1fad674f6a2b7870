"""From an event into its rounds and back, with no page load."""

import pytest
from playwright.sync_api import expect

from tests.browser import timers
from tests.browser.club import Club
from tests.browser.resources import follows_only
from tests.browser.scripts import resign
from tests.browser.visitor import DESKTOP, UPRIGHT
from tests.server import wait_until


@pytest.fixture
def club(server):
    return Club(server)


def heading(visitor):
    return visitor.page.get_by_role("heading", level=1)


@pytest.mark.slow
def test_three_rounds_cost_the_server_three_sockets_and_no_request(club, visit, network, scripts):
    others = scripts(*(f"Guest {number}" for number in range(12)))
    for other in others:
        club.do("join", by=other)
    ada = club.enter(visit(through=network, viewport=UPRIGHT).be_member("Adelaide"))
    ada.page.wait_for_load_state("networkidle")
    network.asked.clear()
    pages_before = ada.page.evaluate("history.length")
    sockets = []

    for number in 1, 2, 3:
        ada.page.get_by_label("Message", exact=True).scroll_into_view_if_needed()
        assert ada.page.evaluate("scrollY") > 0
        path = club.start_round()
        sockets.append(path.replace("/r/", "/ws/v1/races/") + "?start=changes")
        ada.table.wait_for(seq=0)
        expect(heading(ada)).to_have_text(f"Emperor · round {number}")
        expect(heading(ada)).to_be_focused()
        assert (ada.path, ada.page.evaluate("scrollY")) == (path, 0)
        ada.page.keyboard.press("ArrowRight")
        expect(ada.page.locator("#table .pile:focus")).to_be_visible()
        ada.table.play(["draw"])
        assert ada.page.evaluate("[locks > 0, timesUnlocked]") == [True, 0]
        ada.resign()
        resign(path, *others, club.organiser)
        expect(ada.page).to_have_title("Results · Emperor race · Emperor")

        timers.end(ada.page, timers.ROUND_RESULTS)
        expect(heading(ada)).to_have_text("Club night")
        expect(heading(ada)).to_be_focused()
        expect(ada.page).to_have_title("Club night · Emperor")
        assert ada.path == club.path
        assert ada.page.locator("body").get_attribute("data-scene") is None
        follows_only(ada, f"events/{club.code}", "me/inbox")

    assert [path for path in network.asked if not path.endswith("/resign/")] == sockets
    assert ada.page.evaluate("[history.length, toasts, locks]") == [pages_before, 0, 0]


@pytest.mark.parametrize("listed", [False, True])
def test_the_big_screen_goes_through_two_rounds_on_one_wake_lock(server, visit, network, listed):
    club = Club(server, listed=listed)
    screen = club.open(visit(through=network), "tv/")
    screen.page.wait_for_load_state("networkidle")
    network.asked.clear()
    sockets = []

    for number in 1, 2:
        path = club.start_round()
        sockets.append(path.replace("/r/", "/ws/v1/races/") + "?as=spectator")
        expect(heading(screen)).to_have_text(f"Club night Round {number} of 3")
        assert screen.path == f"{path}tv/"
        resign(path, club.organiser)
        timers.end(screen.page, timers.ROUND_RESULTS)
        screen.sees(f"After round {number}")
        screen.sees(f"Round {number + 1} of 3 in")
        assert screen.path == f"{club.path}tv/"

    assert network.asked == sockets
    assert screen.page.evaluate("[locks, timesUnlocked]") == [1, 0]


def test_a_player_looks_at_the_event_and_goes_back_and_forward_and_reloads(club, visit):
    gil = club.open(visit())
    gil.fill("Your name", "Gil")
    gil.press("Join")
    gil.sees("You are in.")
    path = club.start_round()
    gil.table.play(["draw"])

    gil.press("Help and options")
    gil.follow("The event’s page")
    gil.sees("Your clock is running.")
    expect(gil.page.get_by_role("dialog")).to_have_count(0)
    gil.follow("Back to your game")
    gil.table.wait_for(seq=1)
    gil.page.go_back()
    gil.sees("Your clock is running.")
    gil.page.go_forward()
    gil.table.wait_for(seq=1)
    events = "sockets.filter(({ url }) => url.includes('events')).length"
    assert gil.page.evaluate(events) == 2  # as a visitor, and then as Gil

    gil.page.reload()
    gil.table.wait_for(seq=1)
    gil.resign()
    gil.follow("The event’s page")
    gil.sees("Watch this round")
    gil.page.reload()
    gil.sees("Watch this round")
    resign(path, club.organiser)
    gil.sees("Round 2 of 3 in")
    second = club.start_round()
    gil.table.wait_for(seq=0)
    assert gil.path == second


def test_whoever_stays_with_their_results_is_taken_into_the_next_round(club, visit):
    gil = club.enter(visit().be_guest("Gil"))
    path = club.start_round()
    gil.resign()
    resign(path, club.organiser)
    gil.press("Stay here")
    gil.sees("This page takes you into the next round in")

    second = club.start_round()

    gil.table.wait_for(seq=0)
    assert (gil.path, gil.page.evaluate("timesUnlocked")) == (second, 0)


def test_a_latecomer_watches_comes_back_and_plays_the_next_round(club, visit):
    path = club.start_round()
    lee = club.enter(visit().be_guest("Lee"))
    assert lee.path == club.path

    lee.page.mouse.move(0, 0)  # it lies where Join was, so this would be a double click
    lee.follow("Watch this round")
    lee.sees("You are watching")
    resign(path, club.organiser)
    timers.end(lee.page, timers.ROUND_RESULTS)
    lee.sees("Round 2 of 3 in")
    club.start_round()

    lee.table.wait_for(seq=0)
    assert lee.page.evaluate("sockets.length") == 3


def test_a_half_typed_message_goes_into_the_round_with_its_focus(club, visit):
    gil = club.enter(visit().be_guest("Gil"))
    gil.fill("Message", "Good l")
    club.start_round()
    gil.table.wait_for(seq=0)
    gil.page.keyboard.type("uck\n")
    expect(gil.chat_messages).to_have_text(["Gil Good luck"])


def test_only_what_was_unread_at_the_event_is_unread_in_the_round(club, visit):
    club.do("chat", text="Welcome")
    gil = club.enter(visit(viewport={"width": 360, "height": 320}).be_guest("Gil"))
    gil.page.evaluate("scrollTo(0, 0)")
    club.do("chat", text="One minute")
    expect(gil.chat_messages).to_have_count(2)
    club.start_round()
    expect(gil.button("Chat, 1 unread")).to_be_visible()


def test_an_organisers_question_is_closed_when_the_round_begins(club, visit, server):
    olga = visit().be_member("Ottilie")
    event = olga.ask("events/", {"name": "Own night", "race_settings": {"winnable": False}})
    club.organiser.post(f"events/{event['code']}/join/")
    olga.go(event["url"])
    olga.press("Start now")
    olga.sees("Start now?")

    olga.ask(f"events/{event['code']}/start/", {})

    olga.sees("Watch this round")
    expect(olga.page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.slow
def test_a_round_whose_socket_is_slow_to_open_says_so_and_then_deals(club, visit):
    gil = visit().be_guest("Gil")
    gil.page.add_init_script("""WebSocket = new Proxy(WebSocket, {
      construct: (Real, [url]) => window.isCut && url.includes("races")
        ? { close() {}, set onclose(lost) { if (lost) setTimeout(() => lost({})); } }
        : new Real(url),
    });""")
    club.enter(gil).page.evaluate("window.isCut = true")
    club.start_round()
    expect(gil.page.get_by_role("status").filter(has_text="Reconnecting…")).to_be_attached()

    gil.page.evaluate("isCut = false")

    gil.table.wait_for(seq=0)


def test_a_round_that_began_while_the_line_was_down_is_entered_when_it_is_back(
    club, visit, network
):
    gil = club.enter(visit(through=network).be_guest("Gil"))
    network.go_down()
    gil.sees("Reconnecting…")
    club.start_round()

    network.mend()

    gil.table.wait_for(seq=0)


def test_the_call_to_a_round_is_followed_in_place_from_another_event(club, visit, server, network):
    elsa = club.enter(visit(through=network, viewport=DESKTOP).be_member("Elspeth"))
    elsa.go(Club(server, "Other").path)
    elsa.page.wait_for_load_state("networkidle")
    path = club.start_round()
    elsa.sees("Club night has begun round 1, and you are in it")
    network.asked.clear()

    elsa.follow("Play")

    elsa.table.wait_for(seq=0)
    expect(elsa.page.locator("#toast")).to_have_count(0)
    sockets = [
        path.replace("/r/", "/ws/v1/races/") + "?start=changes",
        f"/ws/v1/events/{club.code}/?chat=changes&lists=short",
    ]
    wait_until(lambda: network.asked == sockets)
    elsa.page.go_back()
    expect(heading(elsa)).to_have_text("Other")
    elsa.sees("Club night has begun round 1, and you are in it")


def test_a_finish_asks_for_the_replay_only_on_request(visit, scripts):
    host, *others = scripts(*(f"Guest {number}" for number in range(12)))
    link = host.host(*others, seats=16)
    gil = visit(viewport=UPRIGHT)
    with gil.page.expect_response("**/series/"):
        gil.join_as_guest(link, "Gil")
    host.do("start", link)
    gil.table.play(["draw"])
    gil.resign()
    asked = gil.requests()

    resign(link, host, *others)
    expect(gil.button("Replay")).to_be_visible()
    host.do("chat", link, text="Well played")
    expect(gil.page.locator("#chat-cue")).to_be_visible()
    assert [url.split("/")[-2] for url in asked if "/api/" in url] == []

    gil.press("Replay")
    expect(gil.button("Play")).to_be_visible()
    assert [url.split("/")[-2] for url in asked if "/api/" in url] == ["replay"]
