"""Moves survive a bad network: none is lost, and none is made twice."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser import timers
from tests.browser.scripts import code_of
from tests.browser.table import Table
from tests.server import wait_until
from tests.vectors import vector

WON = vector("won")
STOCK = WON["deal"].split()[40:]


@pytest.fixture
def player(visit, network):
    player = visit(through=network).play_solo(seed=WON["seed"])
    player.table.play(["draw"])
    return player


def stored_seq(player, server, address=None):
    code = (address or player.page.url).split("/")[4]
    return player.page.request.get(f"{server.url}/api/v1/races/{code}/game/").json()["seq"]


def test_a_silent_link_is_noticed_and_moves_made_meanwhile_are_sent(player, network, server):
    network.lose("requests", "answers")
    player.table.click("t10-t5")
    player.table.click("draw")
    expect(player.table.cards("t5")).to_have_count(2)
    player.sees("Reconnecting… 2 moves will be sent.")
    assert stored_seq(player, server) == 1

    network.mend()
    player.table.wait_for(seq=3)
    expect(player.page.get_by_text("Reconnecting")).to_be_hidden()
    assert player.table.board()["waste"] == STOCK[:2]


def test_a_move_whose_answer_was_lost_is_not_made_twice(player, network, server):
    network.lose("answers")
    player.table.click("draw")
    wait_until(lambda: stored_seq(player, server) == 2)

    network.mend()
    player.table.wait_for(seq=2)
    player.table.play(["draw"])
    assert player.table.board()["waste"] == STOCK[:3]


def test_ten_drops_lose_and_repeat_nothing(player, network):
    for drop in range(1, 11):
        player.table.click("draw")
        network.cut()
        player.table.click("draw")
        player.table.wait_for(seq=1 + 2 * drop)
    board = player.table.board()
    assert (board["waste"], board["stock"]) == (STOCK[:21], 43)


def go_offline(player, network):
    network.go_down()
    player.sees("Reconnecting")


def test_a_stop_waits_in_sight_behind_the_moves_before_it(visit, network):
    player = visit(through=network).play_solo(seed="sample 6")
    go_offline(player, network)
    player.table.click("t4-f")
    player.press("I'm done")
    player.sees("You keep your best of 1 card.")
    player.press("Yes, I'm done")
    player.sees("Stopping…")
    player.sees("1 move and your stop will be sent.")
    player.table.click("draw")
    player.sees("You have stopped, so no more moves are taken.")

    network.mend()
    player.sees("finished with 1 card")


def test_gestures_that_wait_on_a_silent_line_are_counted_and_then_refused(player, network):
    timers.hold(player.page, timers.WAITING_GESTURE, *timers.SILENT_SOCKET)
    network.lose("requests", "answers")
    for move in "t4-t2", "t10-t4", "draw", "draw":
        player.table.click(move)
    player.sees("3 actions waiting for the server…")
    timers.end(player.page, timers.WAITING_GESTURE)
    player.sees("Your last 3 actions were not carried out.")

    network.mend()
    player.table.wait_for(seq=2)


@pytest.mark.parametrize("page", ["its own", "the next game's"])
def test_moves_that_came_after_the_end_are_owned_up_to(player, network, server, page):
    go_offline(player, network)
    player.table.click("draw")
    player.table.click("draw")
    token = player.credentials()["X-CSRFToken"]
    resign = f"{server.url}/api/v1/races/{code_of(player.page.url)}/resign/"
    assert player.page.request.post(resign, headers={"X-CSRFToken": token}).ok

    if page == "its own":
        network.mend()
        player.sees("Your game is over. Your last 2 moves did not count.")
    else:
        player.page.goto("about:blank")
        network.mend()
        player.page.goto(network.url)
        player.play_solo()
        player.sees("An earlier game ended before 2 moves could be sent.")
    assert "moves" not in player.page.evaluate("Object.keys(localStorage).join()")


def test_an_open_tab_shows_and_sends_the_moves_of_one_that_was_closed(player, network):
    other = Table(player.page.context.new_page().locator("#table"))
    other.page.goto(player.page.url)
    other.wait_for(seq=1)
    go_offline(player, network)
    other.click("t10-t5")
    other.page.close()
    expect(player.table.cards("t5")).to_have_count(2)
    player.table.click("draw")

    network.mend()
    player.table.wait_for(seq=3)


def test_a_finish_made_offline_is_final_and_wins(visit, network):
    player = visit(through=network).play_solo(seed=WON["seed"])
    player.table.skip(WON["moves"][:274])
    go_offline(player, network)
    player.press("Finish")
    player.page.keyboard.press("u")
    player.sees("33 moves will be sent.")
    expect(player.button("Finish")).to_be_hidden()

    network.mend()
    player.sees("wins with all 104 cards")


def test_unsent_moves_survive_a_reload(player, network, server):
    network.lose("requests", "answers")
    player.table.click("t10-t5")
    player.table.click("draw")
    expect(player.table.element).to_have_attribute("data-pending", "2")
    address = player.page.url
    player.page.goto("about:blank")
    network.mend()
    assert stored_seq(player, server, address) == 1

    player.page.goto(address)
    player.table.wait_for(seq=3)
    board = player.table.board()
    assert (board["columns"][4]["cards"], board["waste"]) == (["6C", "5D"], STOCK[:2])


def test_a_move_that_could_not_be_stored_is_sent_again(visit):
    player = visit().play_solo(seed=WON["seed"])
    refusals = [{"type": "error", "code": "unavailable", "message": "Not stored.", "seq": 1}]

    def connect(socket):
        server = socket.connect_to_server()

        def hear(frame):
            if json.loads(frame)["type"] == "move" and refusals:
                socket.send(json.dumps(refusals.pop()))
            else:
                server.send(frame)

        socket.on_message(hear)

    player.page.route_web_socket("**/ws/**", connect)
    player.page.reload()
    player.table.wait_for(seq=0)
    player.table.play(["draw"])
    assert refusals == []
    assert player.table.board()["waste"] == STOCK[:1]
