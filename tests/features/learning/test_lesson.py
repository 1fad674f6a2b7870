import pytest

from games.engine import VARIANTS
from games.engine.cards import CARDS
from games.features.learning.script import cards_as_dealt
from games.features.learning.views import lesson_of


def test_the_lesson_is_played_with_two_whole_decks():
    assert sorted(cards_as_dealt(), key=lambda card: card.number) == list(CARDS)


def test_where_the_learner_must_find_the_move_or_draw_there_is_no_other():
    steps = lesson_of("emperor")["steps"]
    unaided = [step for step in steps if not step["is_marked"] or step["move"] == "draw"]
    assert len(unaided) == 3
    for step in unaided:
        assert set(step["game"]["legal"]) == {"draw", step["move"]}


def test_the_run_that_is_refused_moves_once_there_is_an_empty_column():
    refused, made = [step for step in lesson_of("emperor")["steps"] if step["move"] == "t7-t2x2"]
    assert (refused["line"], refused["game"]["offers"].get("shifts")) == ([], None)
    assert made["line"] == ["t7-t4", "t7-t2", "t4-t2"]


def test_the_six_may_step_aside_as_the_last_step_says():
    step = lesson_of("emperor")["steps"][-1]

    assert step["line"][0] == "t7-t4"
    assert [each["line"] for each in step["halfway"]] == [["t7-t2"], ["t4-t2"]]
    assert step["halfway"][0]["game"]["board"]["columns"][3]["cards"] == ["6S"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_card_that_a_step_asks_for_has_no_other_place_but_an_empty_column(variant):
    steps = lesson_of(variant)["steps"]
    for step in (*steps, *steps[-1]["halfway"]):
        source, columns = step["move"].split("-")[0], step["game"]["board"]["columns"]
        empty = [f"t{number}" for number, pile in enumerate(columns, 1) if not pile["cards"]]
        others = [move for move in step["game"]["legal"] if move != step["move"]]
        assert {m.split("-")[1] for m in others if m.startswith(f"{source}-")} <= set(empty)


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_variant_has_a_page_that_needs_no_account(db, client, variant):
    assert client.get(f"/learn/{variant}/").context["lesson"]["variant"] == variant


def test_another_variant_is_not_found(db, client):
    assert client.get("/learn/klondike/").status_code == 404
