"""A socket says whose boards it looks at, and then gets only what changes in those."""

import pytest

from tests.people import ok
from tests.vectors import vector

WON = vector("won")
pytestmark = pytest.mark.usefixtures("clock")  # so that nobody comes to be away


def look(socket, *players):
    socket.send({"type": "look", "players": players})
    return socket.answer(skipping=("snapshot", "progress", "presence"))


def test_a_socket_gets_the_changed_parts_of_the_boards_that_it_looks_at(site, ada, bob, visitor):
    code = ada.start(bob, watch="open")
    socket, silent = site.connect(visitor, code), site.connect(visitor, code)
    assert set(look(socket, " Ada", "nobody")["boards"]) == {"ada"}

    bob.play(code, ["draw"])
    socket.until_seq("bob", 1)
    assert socket.frames[-1] == {
        "type": "changes",
        "standings": [{"player": "bob", "seq": 1, "stock": 63}],
        "boards": {},
    }
    board = ada.play(code, ["draw"])["board"]
    socket.until_seq("ada", 1)
    assert socket.frames[-1]["boards"] == {"ada": {"waste": board["waste"], "stock": 63}}

    assert look(socket, "ada", "bob")["boards"] == {"bob": board}
    assert silent.until_seq("ada", 1)["boards"] == {"ada": board, "bob": board}


@pytest.mark.parametrize("watch", ["open", "masked", "progress"])
def test_the_changes_add_up_to_what_a_new_snapshot_gives(site, ada, bob, visitor, watch):
    code = ada.start(bob, seed=WON["seed"], watch=watch)
    socket = site.connect(visitor, code)
    look(socket, "ada", "bob")

    for player, start, end in [(ada, 0, 30), (bob, 0, 10), (ada, 30, 45), (bob, 10, 60)]:
        player.play(code, WON["moves"][start:end])
        view, fresh = socket.until_seq(player.player, end), site.connect(visitor, code).view
        assert (view["rows"], view["boards"]) == (fresh["rows"], fresh["boards"])


def test_looking_shows_a_player_nothing_until_their_game_is_over(site, ada, bob, cy):
    code = ada.start(bob, cy, watch="open")
    socket = site.connect(ada, code)
    assert (look(socket, "bob")["boards"], socket.frames[0]["sees_boards"]) == ({}, False)
    bob.play(code, ["draw"])
    assert socket.until_seq("bob", 1)["boards"] == {}

    ok(ada.do("resign", code))

    assert set(socket.until(lambda view: view["boards"])["boards"]) == {"bob"}
    assert socket.frames[-1]["sees_boards"]


@pytest.mark.parametrize("players", [None, "ada", [1], {"ada": 1}])
def test_a_malformed_look_names_its_field(site, ada, players):
    socket = site.connect(ada, ada.start())
    socket.send({"type": "look", "players": players})

    assert list(socket.answer()["fields"]) == ["players"]
