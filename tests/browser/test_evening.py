"""Five friends and a latecomer, three races, one link."""

import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.browser.scripts import code_of
from tests.browser.visitor import SIDEWAYS, UPRIGHT
from tests.server import http
from tests.vectors import vector

WON = vector("won")
PHONE = {"has_touch": True, "is_mobile": True}
OUTAGE_SECONDS = 40  # long enough for the server to give the socket up


def everyone_gets_ready(players):
    for player in players:
        player.press("Ready")
    for player in players:
        player.table.wait_for(seq=0)


def everyone_stops(server, players):
    """All at once, since whoever stops before the others has all their boards drawn."""
    route = f"{server.url}/api/v1/races/{code_of(players[0].path)}/resign/"
    with ThreadPoolExecutor(len(players)) as threads:
        everyone = [player.credentials() for player in players]
        for answer in threads.map(lambda headers: http.post(route, headers=headers), everyone):
            answer.raise_for_status()
    for player in players:
        player.sees("Results ·")


@pytest.mark.slow
def test_a_friday_evening(visit, server, network):
    ann = visit().be_member("Ann")
    link = ann.create_race_by_form(seed=WON["seed"], countdown=1)
    ben = visit(link, viewport=UPRIGHT, **PHONE).join_by_form("Ben")
    cat = visit(link, viewport=SIDEWAYS, **PHONE).sign_up("Cat")
    dev, eli = visit(through=network).be_member("Dev"), visit().be_member("Eli")
    for member in dev, eli:
        member.go(ann.path)
    for member in cat, dev, eli:
        member.press("Join")
    eli.press("Invite")
    with eli.page.expect_popup() as popup:
        eli.follow("stream overlay")
    eli.close_sheet()
    stream = popup.value.get_by_role("listitem")
    expect(stream).to_have_count(5)
    friends = [ann, ben, cat, dev, eli]

    # The first race. Dev's Wi-Fi fails, and Fay arrives.
    everyone_gets_ready(friends)
    ben.table.play(WON["moves"][:1], by=ben.table.tap)
    network.lose("requests", "answers")
    back_at = time.monotonic() + OUTAGE_SECONDS
    for _ in range(2):
        dev.table.click("draw")
    ann.table.skip(WON["moves"][:18])
    ann.table.play(WON["moves"][18:20])
    expect(stream.first).to_contain_text(re.compile(r"1st\s+Ann"))

    fay = visit(link)
    fay.sees("You are watching")
    fay.fill("Your name", "Fay")
    fay.press("Join the next race")
    fay.sees("You are in the next race.")
    fay.say("The next card is an ace")
    expect(fay.chat_messages).to_have_count(1)

    dev.sees("Reconnecting… 2 moves will be sent.")
    for rival in ann, ben, cat:
        expect(rival.standing("Dev").get_by_text("Away")).to_be_visible()
    time.sleep(max(0, back_at - time.monotonic()))
    network.mend()
    dev.table.wait_for(seq=2)
    expect(ann.standing("Dev")).not_to_contain_text("Away")
    expect(ann.chat_messages).to_have_count(0)

    everyone_stops(server, friends)
    fay.sees("Ann wins with 1 card")
    expect(ann.chat_messages).to_contain_text(["The next card is an ace"])

    # The second. Fay is taken along, and Cat, who has closed her tab, uses the link again.
    cat.go("/")
    ben.press("Rematch")
    fay.sees("Ben’s race")
    expect(ben.seat("Cat")).to_contain_text("Not here yet")
    for friend in ann, dev, eli:
        friend.press("Join the rematch")
    cat.go(link)
    cat.press("Join")
    fay.sees("Ann’s race")
    ben.sees_points("1st Ann 5 5", "2nd Ben 1 1", "2nd Cat 1 1", "2nd Dev 1 1", "2nd Eli 1 1")
    expect(stream).to_have_count(6)
    friends.append(fay)
    everyone_gets_ready(friends)
    everyone_stops(server, friends)

    # The third, before which Ben signs up.
    ben.sign_up("Benedict")
    fay.press("Rematch")
    fay.sees("race 3")
    for friend in ann, cat, dev, eli:
        friend.press("Join the rematch")
    ben.press("Join")  # he came back by the link, which leads on
    fay.sees("6 of 8 seats")
    expect(fay.page.locator(".seats").get_by_text("Not here yet")).to_have_count(0)
    everyone_gets_ready(friends)
    everyone_stops(server, friends)

    for friend in friends:
        friend.sees_points(
            "1st Ann 5 1 1 7",
            "2nd Benedict 1 1 1 3",
            "2nd Cat 1 1 1 3",
            "2nd Dev 1 1 1 3",
            "2nd Eli 1 1 1 3",
            "6th Fay – 1 1 2",
        )
    expect(popup.value.get_by_text("Final")).to_be_visible()
    fay.go(link)
    fay.sees("race 3")
