import re

import pytest
from django.contrib.contenttypes.models import ContentType

from games.admin.display import clock as clock_text
from games.engine import VARIANTS
from games.models import Deal, Game
from tests.admin.helpers import (
    GAMES,
    boards,
    finish,
    finished,
    game_of,
    lobby,
    member,
    play,
    running,
    table_rows,
    url,
    words,
)
from tests.vectors import GAMES as VECTORS
from tests.vectors import moves_to, vector

HOLDS = "Storage: the log replays to the stored result"
WON = vector("won")


def faults(response):
    assert HOLDS not in response.text
    verdict = re.search('class="verdict fails">(.*?)</div>', response.text, re.DOTALL)[1]
    return [words(fault) for fault in re.findall("<li>(.*?)</li>", verdict)]


@pytest.fixture
def game(db, clock):
    """Five draws, all one second into the race."""
    race = running(seed="friday night")
    clock.advance(seconds=1)
    play(race, race.host, ["draw"] * 5)
    return game_of(finish(race))


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_boards_lead_from_the_deal_to_the_last_move(admin, variant):
    known = next(game for game in VECTORS if game["variant"] == variant)
    race = finished(**{key: known[key] for key in ("seed", "variant", "worry_back", "moves")})

    response = admin.get(url(game_of(race)))

    assert HOLDS in response.text
    shown = boards(response)
    assert len(shown) == len(known["moves"]) + 1
    assert [column["cards"][-1] for column in shown[0]["columns"]] == known["deal"].split()[30:40]
    assert shown[-1] == known["board"]


def test_each_move_has_its_time_the_pause_before_it_and_the_score(admin, clock):
    race = running(seed="friday night")
    for ms in (812, 61_000):
        clock.advance(milliseconds=ms)
        play(race, race.host, ["draw"])

    response = admin.get(url(game_of(finish(race))))

    assert table_rows(response) == ["1 draw 0:00.812 0.812 0", "2 draw 1:01.812 61.000 0"]


@pytest.mark.parametrize(
    ("ms", "text"), [(0, "0:00.000"), (84_120, "1:24.120"), (90_061_005, "25:01:01.005")]
)
def test_the_clock_shows_hours_only_when_there_are_some(ms, text):
    assert clock_text(ms) == text


def test_a_game_without_moves_shows_its_deal(admin):
    response = admin.get(url(game_of(finished())))

    assert HOLDS in response.text
    assert table_rows(response) == ["No moves."]
    assert [board["stock"] for board in boards(response)] == [64]


def test_a_long_game_costs_few_queries_and_bytes(admin, django_assert_max_num_queries):
    shuttle = next(move for move in WON["legal"][0].split() if move != "draw")
    settings = {"seed": WON["seed"], "undo": "free", "seats": 1}
    game = game_of(finished(moves=[shuttle, "undo"] * 1500, **settings))
    ContentType.objects.get_for_model(Game)  # a process asks only once, so other tests may have

    with django_assert_max_num_queries(32):
        response = admin.get(url(game))

    assert len(boards(response)) == 3001
    assert len(response.content) < 3000 * 300


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ({"text": "f1-t1"}, "('f1-t1'): In this game, a card on a foundation stays there."),
        ({"text": "<b>x</b>"}, "('<b>x</b>'): That is not a move."),
        ({"ms": 7}, "('draw'): The clock runs backwards, from 1000 ms to 7 ms."),
    ],
)
def test_a_damaged_move_is_named(admin, game, damage, fault):
    game.moves.filter(seq=3).update(**damage)

    response = admin.get(url(game))

    [told] = faults(response)
    assert told.startswith(f"'Ada', move 3 {fault}")
    assert len(table_rows(response)) == 5
    assert "<b>x" not in response.text


def test_the_boards_stop_before_a_move_that_cannot_be_made(admin, game):
    game.moves.filter(seq=3).update(text="f1-t1")

    assert [board["stock"] for board in boards(admin.get(url(game)))] == [64, 63, 62]


@pytest.mark.parametrize("seq", [1, 3, 5])
def test_a_missing_move_is_named(admin, game, seq):
    game.moves.filter(seq=seq).delete()

    response = admin.get(url(game))

    assert faults(response) == [f"Move {seq} is missing from the log."]
    assert len(boards(response)) == seq


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ({"best": 9}, "The best is 0, but the record says 9."),
        ({"status": "won"}, "The game is not over, but the record says won."),
        ({"seq": 4}, "The log gives 5 for the column “seq”, but 4 is stored."),
        ({"ms": 2}, "1000 for the column “ms”, but 2 is stored."),
        ({"best_ms": 2}, "0 for the column “best_ms”, but 2 is stored."),
        ({"foundations": "x"}, "0, 0, 0] for the column “foundations”, but x is stored."),
    ],
)
def test_a_result_that_the_log_does_not_give_is_named(admin, game, damage, fault):
    Game.objects.update(**damage)

    [told] = faults(admin.get(url(game)))

    assert told.endswith(fault)


@pytest.mark.parametrize("order", [list(range(104)), [0] * 104, [999], [], "x", 7, {"a": 1}])
def test_cards_that_the_seed_does_not_give_are_named(admin, game, order):
    Deal.objects.update(order=order)
    fault = "The stored order of the cards does not belong to the seed."

    assert faults(admin.get(url(game))) == [fault]
    assert fault in admin.get(url(game.race.deal)).text


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ({"commitment": "0"}, "The stored commitment does not belong to the seed."),
        ({"seed": ""}, "The stored seed cannot be dealt. A seed is 1 to 100 characters long."),
    ],
)
def test_a_damaged_seed_or_commitment_is_named(admin, game, damage, fault):
    Deal.objects.update(**damage)

    assert faults(admin.get(url(game))) == [fault]


def test_a_race_shows_its_standings_and_leads_to_its_games_and_its_page(admin, clock):
    race = running("Ada", "bob", seed=WON["seed"], worry_back=WON["worry_back"])
    clock.advance(seconds=90)
    play(race, member("bob"), WON["moves"])
    ada, bob = (seat.game for seat in finish(race).seating.all())

    response = admin.get(url(race))

    assert table_rows(response) == [
        f"1 bob bob Won 104 1:30.000 {len(WON['moves'])} {bob}",
        f"2 Ada ada Resigned 0 0:00.000 0 {ada}",
    ]
    assert f'href="/r/{race.code}/"' in response.text
    assert f'href="/admin/games/game/{bob.pk}/change/"' in response.text
    assert f'href="/admin/games/game/{bob.pk}/change/"' in admin.get(GAMES).text


def test_a_lobby_shows_who_is_waiting(admin):
    assert table_rows(admin.get(url(lobby()))) == ["- Ada ada Waiting"]


def test_a_finished_deal_shows_its_seed_commitment_and_cards(admin):
    text = words(admin.get(url(finished(seed=WON["seed"]).deal)).text)

    assert f"Seed: {WON['seed']} Commitment: {WON['commitment']}" in text
    assert WON["deal"] in text
    assert "The cards and the commitment belong to the seed." in text


def test_names_and_seeds_stay_text(admin):
    user = member("Ada")
    user.name = "<i>Ada</i>"
    user.save()
    race = finished(seed="<i>seed</i>")

    for row in (race, race.deal, game_of(race), user):
        for path in (url(row), url(row).removesuffix(f"{row.pk}/change/")):
            text = admin.get(path).text
            assert "&lt;i&gt;" in text
            assert "<i>" not in text


def test_a_sprint_with_a_restart_replays_and_names_its_rules(admin):
    race = running(seed=WON["seed"], target=1, restarts=True)
    play(race, race.host, ["draw", "restart", *moves_to(1)])

    response = admin.get(url(game_of(race)))

    assert HOLDS in response.text
    assert "target 1, starting over on" in response.text
    assert boards(response)[2] == boards(response)[0]
