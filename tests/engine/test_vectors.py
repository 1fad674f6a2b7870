import pytest

from games.engine import VARIANTS, Move, Playthrough, Rules, Undo, commitment, deal_cards
from games.races.visibility.cards import board
from tests.vectors import GAMES, TALL_COLUMN

each_game = pytest.mark.parametrize("game", GAMES, ids=[game["seed"] for game in GAMES])


@each_game
def test_a_seed_gives_its_known_deal_and_commitment(game):
    assert " ".join(map(str, deal_cards(game["seed"]))) == game["deal"]
    assert commitment(game["seed"]) == game["commitment"]


@each_game
def test_a_game_has_its_known_legal_moves_board_and_result(game):
    rules = Rules(VARIANTS[game["variant"]], game["worry_back"], Undo.OFF)
    plays = [Playthrough.deal(rules, deal_cards(game["seed"]))]
    for move in game["moves"]:
        plays.append(plays[-1].play(Move.parse(move)))

    assert [" ".join(sorted(map(str, play.legal_moves()))) for play in plays] == game["legal"]
    assert board(plays[-1].position) == game["board"]
    assert plays[-1].outcome == game["result"]


def test_a_column_can_grow_to_sixteen_cards():
    play = Playthrough.deal(Rules(), deal_cards(TALL_COLUMN["seed"]))
    play = play.replay((0, move) for move in TALL_COLUMN["moves"])

    assert max(len(down + up) for down, up in play.position.columns) == 16
