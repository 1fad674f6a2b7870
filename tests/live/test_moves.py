import pytest
from django.db import connection

from emperor_site.common import limits, rates
from games.live.race_room import RaceRoom
from games.models import Game, Move
from tests import made_up_language
from tests.vectors import vector

WON = vector("won")
pytestmark = pytest.mark.usefixtures("site")


def stored():
    return list(Move.objects.order_by("game", "seq").values_list("text", flat=True))


def move(seq, text):
    return {"type": "move", "seq": seq, "move": text}


def test_a_move_is_stored_by_the_time_it_is_acknowledged(site, ada):
    code = ada.start()
    socket = site.connect(ada, code)

    socket.send_moves(["draw"])
    ack = socket.answer()

    assert stored() == ["draw"]
    assert ack == {"type": "ack", "seq": 1, "game": ada.game(code)}


@pytest.mark.usefixtures("clock")
def test_ones_own_moves_come_back_only_in_their_acks(site, ada, monkeypatch):
    monkeypatch.setattr(RaceRoom, "compare", lambda *versions: None)  # it may overtake a late ack
    socket = site.connect(ada, ada.start())

    for seq in range(1, 6):
        socket.send(move(seq, "draw"))
        socket.until_seq("ada", seq)

    assert [(frame["type"], "game" in frame) for frame in socket.frames[1:]] == [
        ("ack", True),
        ("progress", False),
    ] * 5


def test_each_socket_is_refused_in_its_own_language(site, ada, settings):
    made_up_language.add_to(settings)
    code = ada.start()
    foreign = site.connect(ada, code, **{"Accept-Language": made_up_language.CODE})
    english = site.connect(ada, code)

    for socket in (foreign, english):
        socket.send(move(5, "draw"), {"type": "resign"})

    assert english.answer()["message"] == "The next move is number 1, not 5."
    assert foreign.answer()["message"] == made_up_language.made_up(
        "The next move is number 1, not 5."
    )
    text = "Must be the number after your last move's."
    assert english.answer()["fields"] == {"seq": [text]}
    assert foreign.answer()["fields"] == {"seq": [made_up_language.made_up(text)]}


def test_a_whole_game_sent_without_waiting_is_answered_in_order(site, ada):
    socket = site.connect(ada, ada.start(seed=WON["seed"]))

    socket.send_moves(WON["moves"])

    assert socket.answers(307) == [("ack", seq) for seq in range(1, 308)]
    assert socket.until_status("finished")["game"]["status"] == "won"
    assert stored() == WON["moves"]


def test_moves_that_are_resent_on_a_new_socket_are_stored_once(site, ada):
    code = ada.start(seed=WON["seed"])
    first = site.connect(ada, code)
    first.send_moves(WON["moves"][:20])
    first.close()
    assert stored() == WON["moves"][:20]

    second = site.connect(ada, code)
    second.send_moves(WON["moves"][:30])

    assert second.answers(30) == [("ack", seq) for seq in range(1, 31)]
    assert stored() == WON["moves"][:30]
    games = [frame["game"]["seq"] for frame in second.frames if frame.get("game")]
    assert games == sorted(games)


def test_a_move_sent_twice_in_one_breath_is_stored_once(site, ada):
    socket = site.connect(ada, ada.start())

    socket.send(move(1, "draw"), move(1, "draw"), move(2, "draw"))

    assert socket.answers(3) == [("ack", 1), ("ack", 1), ("ack", 2)]
    assert stored() == ["draw", "draw"]


@pytest.mark.parametrize(("bad", "code"), [("t1-t1", "illegal_move"), ("jump", "invalid")])
def test_moves_behind_a_refused_one_are_out_of_step_until_it_is_replaced(site, ada, bad, code):
    socket = site.connect(ada, ada.start())

    socket.send_moves(["draw", bad, "draw", "draw"])
    assert socket.answers(4) == [("ack", 1), (code, 2), ("out_of_step", 3), ("out_of_step", 4)]
    assert socket.frames[-1]["game"]["seq"] == 1

    socket.send_moves(["draw", "draw"], first=2)
    assert socket.answers(2) == [("ack", 2), ("ack", 3)]


def test_a_tab_that_lost_a_clash_cannot_play_on_until_it_syncs(site, ada):
    code = ada.start(seed=WON["seed"])
    socket = site.connect(ada, code)
    ada.play(code, ["draw"])

    socket.send_moves([WON["moves"][0], "draw"])
    assert socket.answers(2) == [("out_of_step", 1), ("out_of_step", 2)]

    socket.send({"type": "sync"}, move(2, "draw"))
    assert socket.answers(1) == [("ack", 2)]


def test_only_a_seated_player_in_a_running_race_moves_or_resigns(site, ada, bob, visitor):
    code = ada.start(countdown=60)

    for person, refusal in [(ada, "not_running"), (bob, "not_seated"), (visitor, "not_signed_in")]:
        socket = site.connect(person, code)
        socket.send_moves(["draw"])
        socket.send({"type": "resign", "seq": 1})
        assert socket.answers(2) == [(refusal, 1)] * 2


def test_a_move_that_cannot_be_stored_is_unavailable_and_can_be_sent_again(site, ada):
    socket = site.connect(ada, ada.start())

    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE games_move RENAME TO away")
        socket.send_moves(["draw"])
        answers = socket.answers(1)
        cursor.execute("ALTER TABLE away RENAME TO games_move")

    assert answers == [("unavailable", 1)]
    socket.send_moves(["draw"])
    assert (socket.answers(1), stored()) == ([("ack", 1)], ["draw"])


def test_a_line_of_moves_in_one_frame_is_answered_move_by_move_and_stored_once(site, ada):
    socket = site.connect(ada, ada.start(seed=WON["seed"]))
    line = {"type": "moves", "seq": 1, "moves": WON["moves"][:3]}

    socket.send(line, line)

    assert socket.answers(6) == [("ack", 1), ("ack", 2), ("ack", 3)] * 2
    assert stored() == WON["moves"][:3]


@pytest.mark.parametrize(
    "fields",
    [{"moves": moves} for moves in (["draw", "jump"], [], "draw", None, ["draw"] * 129)]
    + [{"moves": ["draw", "draw"], "seq": seq} for seq in (0, "1", 2**31 - 1)],
)
def test_no_move_of_a_malformed_line_is_made(site, ada, fields):
    socket = site.connect(ada, ada.start())

    socket.send({"type": "moves", "seq": 1, **fields}, {"type": "ping"})

    assert [code for code, _ in socket.answers(2)] == ["invalid", "pong"]
    assert stored() == []


def test_the_rate_limit_does_not_cut_a_line_short(site, ada, settings, monkeypatch):
    settings.THROTTLE = True
    monkeypatch.setattr(limits, "FRAMES", rates.Rate(3, 0.001, "Too many."))
    socket = site.connect(ada, ada.start())

    socket.send(move(1, "draw"), {"type": "moves", "seq": 2, "moves": ["draw"] * 3})

    assert socket.answers(4) == [("ack", 1), *(("rate_limited", seq) for seq in (2, 3, 4))]
    assert stored() == ["draw"]


def test_a_resignation_comes_after_the_moves_before_it_and_may_be_resent(site, ada):
    code = ada.start(seed="sample 6")
    for _ in range(2):
        socket = site.connect(ada, code)
        socket.send(move(1, "t4-f"), {"type": "resign", "seq": 2})

        assert socket.answers(2) == [("ack", 1), ("ack", 2)]
        assert socket.frames[-1]["game"]["status"] == "resigned"
        assert socket.until_status("finished")["rows"]["ada"]["best"] == 1


def test_after_the_last_persons_resignation_the_ghosts_play_out(site, ada, bob, cy):
    source = bob.start(cy, seed=WON["seed"])
    for person in (bob, cy):
        person.play(source, WON["moves"])
    socket = site.connect(ada, ada.start(ghosts=source, seats=1))

    socket.send({"type": "resign", "seq": 1})

    assert socket.answer()["game"]["status"] == "resigned"
    rows = socket.until_status("finished")["rows"].values()
    assert sorted(row["status"] for row in rows) == ["resigned", "won", "won"]


def test_a_resignation_behind_a_refused_move_is_refused_too(site, ada):
    code = ada.start()
    socket = site.connect(ada, code)

    socket.send(move(1, "t1-t1"), {"type": "resign", "seq": 2}, {"type": "resign"})

    assert socket.answers(3) == [("illegal_move", 1), ("out_of_step", 2), ("invalid", None)]
    assert ada.game(code)["status"] == "playing"


def test_a_damaged_game_holds_up_no_other(site, ada, bob):
    sockets = [site.connect(person, person.start()) for person in (ada, bob)]
    game = Game.objects.get(seats__player="ada")
    Move.objects.create(game=game, seq=1, text="t1-t1", ms=0, seat=game.seats.get())
    Game.objects.filter(pk=game.pk).update(seq=1)

    for socket in sockets:
        socket.send_moves(["draw"])

    assert [socket.answers(1) for socket in sockets] == [[("unavailable", 1)], [("ack", 1)]]
