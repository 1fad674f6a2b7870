import pytest

from games.engine import Record
from tests.people import ok, refusal, rows

pytestmark = pytest.mark.usefixtures("site")


def test_everyone_plays_one_board_and_sees_who_moved(site, ada, bob):
    code = ada.start(bob, together=True, time_limit=None)
    socket = site.connect(bob, code)

    ada.play(code, ["draw"])

    game = socket.until(lambda view: view["game"]["seq"] == 1)["game"]
    assert game["last"] == {"move": "draw", "player": "ada"}
    assert bob.play(code, ["draw"])["board"]["stock"] == 62
    assert rows(ok(bob.do("resign", code)), "status", "place") == [
        ("ada", "resigned", 1),
        ("bob", "resigned", 1),
    ]
    response = ada.get(f"races/{code}/record/")
    [shared] = response.json()["games"]
    assert [move[1:] for move in shared["moves"]] == [["draw", "ada"], ["draw", "bob"]]
    assert Record.parse(response.content).verify()[0].seq == 2


def test_of_two_moves_at_once_one_stands_and_the_other_player_is_told(site, ada, bob):
    code = ada.start(bob, together=True)
    sockets = [site.connect(person, code) for person in (ada, bob)]

    for socket in sockets:
        socket.send_moves(["draw"])

    answers = sorted((socket.answer() for socket in sockets), key=lambda frame: frame["type"])
    assert [answer.get("code") for answer in answers] == [None, "out_of_step"]
    assert answers[1]["message"] == "Someone else at this board moved first."
    assert answers[1]["game"]["seq"] == ada.game(code)["seq"] == 1


def test_a_shared_board_has_no_bots_or_ratings(ada):
    assert refusal(ada.do("bots", ada.host(together=True), level="easy")) == (403, "not_allowed")
    assert refusal(ada.post("races/", together=True, rated=True)) == (400, "invalid")
