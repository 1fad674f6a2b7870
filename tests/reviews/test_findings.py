"""A review's search and its verdicts, without a server."""

from games.engine import Playthrough, Rules, deal_cards
from games.reviews import search
from games.reviews.findings import findings
from games.reviews.search import PlayedGame, Win, latest_win
from games.solver import hint
from tests.vectors import moves_to, vector

SEED, LINE = vector("won")["seed"], moves_to(6)
RULES = Rules(target=6)


def verdict(moves, win):
    return findings(PlayedGame(RULES, SEED, moves), win)["verdict"]


def test_a_move_that_the_known_line_survives_is_not_blamed_though_no_search_succeeds(monkeypatch):
    monkeypatch.setattr(search, "SECONDS", 0)
    moves = [LINE[2], *LINE[:2], *LINE[3:5]]

    win = latest_win(PlayedGame(RULES, SEED, moves), Win(0, LINE), seq=5)

    assert win == Win(5, LINE[5:])


def test_a_search_that_finds_nothing_keeps_the_win_that_was_known():
    game = PlayedGame(RULES, SEED, ["draw"] * 64)
    win = latest_win(game, Win(0, LINE), seq=64)
    assert win.seq < 64
    moves = game.moves[: win.seq] + win.line
    assert Playthrough.deal(RULES, deal_cards(SEED)).replay(enumerate(moves)).outcome == "won"


def test_a_move_is_bad_luck_only_if_a_hint_gives_it_too():
    advised = str(hint(Playthrough.deal(RULES, deal_cards(SEED)).position).move)
    assert advised != "draw"
    assert (verdict([advised], Win(0, LINE)), verdict(["draw"], Win(0, LINE))) == (
        "unlucky",
        "turned",
    )


def test_no_move_is_named_in_a_game_that_was_won_or_winnable_or_has_no_known_win():
    games = [(LINE, Win(len(LINE), [])), (LINE[:3], Win(3, LINE[3:])), (LINE[:3], None)]
    found = [findings(PlayedGame(RULES, SEED, moves), win) for moves, win in games]
    assert [(each["verdict"], each["turning_point"]) for each in found] == [
        ("won", None),
        ("winnable", None),
        ("unknown", None),
    ]
