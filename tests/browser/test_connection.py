"""Moves survive a bad network: none is lost, and none is made twice."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.table import HeldAnswers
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


def test_a_late_refusal_is_not_taken_for_that_of_a_newer_move_of_the_same_number(visit):
    player = visit().play_solo(seed=WON["seed"])
    held = HeldAnswers(player.page)
    player.table.wait_for(seq=0)
    player.table.drag("t1-f")
    player.table.click("draw")
    held.wait_for(2)
    held.pass_on(1)
    player.sees("needs a foundation that shows")

    player.table.click("draw")
    player.table.click("draw")
    held.pass_on(1)
    player.table.click("draw")
    held.pass_on(4)
    player.table.wait_for(seq=4)
    assert player.table.board()["waste"] == STOCK[:4]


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
