import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser import timers
from tests.browser.club import Club
from tests.browser.network import WHEN_CUT
from tests.browser.scripts import Script
from tests.browser.visitor import UPRIGHT
from tests.server import Server
from tests.services.test_outages import Clocks, kill
from tests.vectors import moves_to, vector

RESUMED_NOTICE_MS = 10_000
AN_HOUR_PASSES = """() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 3_600_000;
}"""


@pytest.mark.slow
def test_a_winning_move_made_while_the_server_is_away_wins_and_the_player_is_told(visit, tmp_path):
    clocks, (*line, winning_move) = Clocks(tmp_path), moves_to(20)
    with Server(tmp_path / "data", command=clocks.command).prepare() as server:
        ada, bob = visit(through=server, viewport=UPRIGHT).be_guest("Ada"), Script(server, "Bob")
        for complaint in (*WHEN_CUT, "ERR_CONNECTION_REFUSED"):
            ada.tolerate(complaint)
        link = ada.create_race(seed=vector("won")["seed"], target=20, time_limit=300)
        bob.do("join", link)
        ada.press("Start")
        ada.table.wait_for(seq=0)
        ada.table.skip(line)

        timers.hold(ada.page, RESUMED_NOTICE_MS)
        server.kill()
        ada.table.click(winning_move)
        ada.page.evaluate(AN_HOUR_PASSES)
        ada.sees("Stay here. If the server is away, you get that time back.")
        kill([server], clocks)

        ada.sees("The clock waited for the server.")
        bob.do("resign", link)
        ada.sees_places("1st Ada", "2nd Bob")
        ada.sees(re.compile(r"The server was away for 1:0\d:\d\d. That time was given back."))


def change_frames(visitor, change):
    """`change` alters each frame that the server sends to the visitor's later sockets."""

    def connect(socket):
        def hear(text):
            change(frame := json.loads(text))
            socket.send(json.dumps(frame))

        socket.connect_to_server().on_message(hear)

    visitor.page.route_web_socket("**/ws/**", connect)


@pytest.mark.parametrize(
    ("countdown", "timer", "face"), [(0, "clock", "0:00"), (60, "countdown", "…")]
)
def test_a_player_is_told_to_stay_when_a_connected_server_lets_the_time_pass(
    visit, scripts, countdown, timer, face
):
    """As one does that has lost its database."""

    def make_it_late(frame):
        if frame["type"] == "pong":
            frame["now"] = "2100-01-01T00:00:00.000Z"

    [host] = scripts("Hugo")
    link, ada = host.host(countdown=countdown, time_limit=300, winnable=False), visit()
    change_frames(ada, make_it_late)
    ada.join_as_guest(link, "Ada")
    host.do("start", link)

    ada.sees("Stay here. If the server is away, you get that time back.")
    expect(ada.page.locator(f"#{timer}")).to_have_text(face)
    change_frames(tv := visit(), make_it_late)
    tv.go(f"{link}tv/")
    tv.sees("Waiting for the server…")


def test_a_rounds_big_screen_has_room_to_say_that_the_clock_waited(visit, server):
    def add_an_outage(frame):
        if isinstance(race := frame.get("race"), dict):
            race.update(lost_ms=20_000, resumed_at="2100-01-01T00:00:00.000Z")

    club, tv = Club(server, name="The school’s winter cup", target=20), visit()
    change_frames(tv, add_an_outage)
    timers.hold(tv.page, RESUMED_NOTICE_MS)
    tv.go(f"{club.start_round()}tv/")

    tv.sees("The clock waited for the server.")
    assert tv.page.locator(".outage").evaluate("(p) => p.scrollWidth - p.clientWidth") == 0
