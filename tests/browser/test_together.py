"""Several people at one board."""

import json

from playwright.sync_api import expect

from tests.browser import timers
from tests.browser.audit import audit
from tests.browser.visitor import UPRIGHT
from tests.browser.waiting import first_of

MOVER_LABEL_MS = 2500


def test_partners_see_who_moved_and_stop_for_all_with_one_result(visit):
    ada = visit().be_guest("Ada")
    bob = visit().join_as_guest(ada.create_race_by_form(together=True, time_limit=""), "Bob")
    expect(bob.page.locator("button.format")).to_contain_text("Together")
    bob.open_rules()
    bob.sees("Everyone plays one shared board, and anyone can end the game.")
    bob.close_sheet()
    ada.press("Start")
    for player in (ada, bob):
        player.table.wait_for(seq=0)

    timers.hold(bob.page, MOVER_LABEL_MS)
    ada.table.play(["draw"])
    expect(bob.page.locator(".mover")).to_have_text("Ada")
    expect(bob.standing("Ada")).to_contain_text("drew a card")
    assert bob.table.board() == ada.table.board()
    bob.page.set_viewport_size(UPRIGHT)
    bob.table.board()
    assert bob.page.locator(".mover").is_hidden()  # its card is elsewhere now
    audit(bob, "a shared board")

    bob.press("I'm done")
    bob.sees("This ends the game for all who share the board")
    bob.press("Yes, I'm done")
    ada.sees("Ada and Bob reached 0 cards together")
    expect(ada.page.locator("#places .names")).to_have_text(["Ada, Bob"])
    ada.press("Replay")
    expect(ada.page.locator("#replay .boards bdi")).to_have_text(["Ada and Bob"])
    audit(ada, "the result of a shared board")


def test_a_player_whose_move_came_second_is_told_and_gets_the_true_board(visit, scripts):
    [ada] = scripts("Ada")
    link = ada.host(together=True)
    bob = visit().join_as_guest(link, "Bob")
    late = []

    def hold_moves(socket):
        server = socket.connect_to_server()
        socket.on_message(
            lambda frame: late.append((server, frame)) if '"move"' in frame else server.send(frame)
        )

    bob.page.route_web_socket("**/ws/**", hold_moves)
    ada.do("start", link)
    bob.page.reload()
    bob.table.wait_for(seq=0)
    bob.table.click("draw")
    server, frame = first_of(bob.page, late)
    board = ada.play(link, ["draw"])["board"]
    server.send(frame)

    bob.sees("Someone else at this board moved first.")
    bob.table.wait_for(seq=1)
    assert bob.table.board() == board


def test_autoplay_is_made_by_one_browser_only(visit):
    ada = visit(autoplay=True).be_guest("Ada")
    link = ada.create_race(together=True, seed="sample 6")
    bob = visit(autoplay=True).join_as_guest(link, "Bob")
    sent = bob.frames("sent")
    bob.page.reload()
    expect(ada.seat("Bob")).to_be_visible()

    ada.press("Start")
    for player in (ada, bob):
        expect(player.table.cards("f7")).to_have_count(1)
    bob.resign_by_button()
    bob.sees("together")

    record = bob.stored("record")
    [game] = record["games"]
    assert {mover for *_, mover in game["moves"]} == {game["player"]}
    assert {json.loads(frame)["type"] for frame in sent} - {"look"} == {"ping", "resign"}
