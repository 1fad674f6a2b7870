import pytest
from playwright.sync_api import expect

from tests.browser import timers
from tests.browser.visitor import UPRIGHT
from tests.vectors import vector

WON = vector("won")


def test_play_now_deals_at_once_and_the_game_is_there_on_coming_back(visit, backstage):
    backstage.stock_pool(WON)
    player = visit("/")
    player.press("Play solo")
    player.table.wait_for(seq=0)
    player.table.play(["draw"])
    board = player.table.board()

    player.go("/")
    player.page.get_by_role("link", name="Continue").click()
    player.table.wait_for(seq=1)
    expect(player.table.cards("w")).to_have_count(1)
    assert player.table.board() == board


def test_a_refused_move_slides_back_with_the_reason(visit):
    player = visit().play_solo(seed=WON["seed"])
    dealt = player.table.board()
    player.table.drag("t1-f")
    player.sees("needs a foundation that shows")
    player.table.wait_for(seq=0)
    assert player.table.board() == dealt
    timers.end(player.page, timers.NOTICE)
    expect(player.page.locator("#notice")).to_be_empty()
    player.table.play(WON["moves"][:1])


def test_undo_is_offered_only_when_the_server_allows_it(visit):
    player = visit().play_solo_by_form(seed=WON["seed"], undo="free")
    dealt = player.table.board()
    expect(player.button("Undo")).to_be_disabled()
    player.table.play(WON["moves"][:1])
    player.press("Undo")
    player.table.wait_for(seq=2)
    assert player.table.board() == dealt
    expect(player.button("Undo")).to_be_disabled()


def test_im_done_asks_first_and_no_key_ends_the_game(visit):
    player = visit().play_solo(seed=WON["seed"])
    player.press("I'm done")
    player.page.keyboard.press("Enter")
    expect(player.page.get_by_role("dialog")).to_be_hidden()
    player.table.play(["draw"])
    player.table.element.focus()
    for key in [*"abcdefghijklmnopqrstuvwxyz", "Delete", "Backspace", "End"]:
        player.page.keyboard.press(key)
        player.page.keyboard.press("Escape")
    player.page.reload()
    player.resign_by_button()
    player.sees("finished with 0 cards")


def test_a_double_click_sends_a_card_to_its_foundation(visit):
    player = visit().play_solo(seed="sample 5858", variant="rank-and-file")
    player.page.mouse.dblclick(*player.table.point("t6"))
    player.table.wait_for(seq=1)
    assert sum(player.table.board()["foundations"]) == 1


def test_a_double_click_on_a_buried_card_spares_the_top_one(visit):
    player = visit().play_solo(seed="sample 6")
    player.table.skip(["draw", "draw"])
    buried = {"t4": "That card is face down", "w": "Only the top card of the waste"}
    for _ in player.at_each_size():
        for pile, reason in buried.items():
            player.table.point(pile, depth=2)
            box = player.table.pile(pile).locator(".card").nth(-2).bounding_box()
            player.page.mouse.dblclick(box["x"] + 3, box["y"] + 2)
            player.sees(reason)
    player.table.wait_for(seq=2)


def test_im_done_warns_that_a_bot_plays_on(visit, scripts):
    [host] = scripts("Hana")
    link = host.host(seed=WON["seed"])
    host.do("bots", link, level="easy")
    player = visit().join_as_guest(link, "Ada")
    host.do("start", link)
    player.press("I'm done")
    expect(player.page.get_by_role("dialog")).to_contain_text("will play on without you")
    expect(player.page.get_by_role("dialog")).not_to_contain_text("Hana")


@pytest.mark.parametrize("gesture", ["tap", "drag"])
def test_runs_move_as_one_on_a_phone(visit, gesture):
    player = visit(viewport=UPRIGHT, has_touch=True)
    player.play_solo(seed="sample 10", variant="rank-and-file")
    player.table.play(["t8-t9", "t3-t2", "t9-t1x2"], by=getattr(player.table, gesture))
    assert len(player.table.board()["columns"][0]["cards"]) == 3


def test_a_second_tab_follows_the_first(visit):
    player = visit().play_solo(seed=WON["seed"])
    other = player.page.context.new_page()
    other.goto(player.page.url)
    player.table.play(["draw", "draw"])
    expect(other.locator('[data-pile="w"] [data-card]')).to_have_count(2)


def test_a_right_click_sends_a_card_to_its_best_place_or_says_that_it_has_none(visit):
    player = visit().play_solo(seed=WON["seed"])
    player.page.mouse.click(*player.table.point("t1"), button="right")
    player.sees("The 7 of diamonds has nowhere to go.")
    player.page.mouse.click(*player.table.point("t10"), button="right")
    player.table.wait_for(seq=1)
    assert player.table.board()["columns"][4]["cards"] == ["6C", "5D"]


def test_a_number_deals_the_same_cards_as_it_always_has(visit):
    board = visit().play_solo_by_form(seed=" Sample  1").table.board()
    assert " ".join(column["cards"][0] for column in board["columns"]) == (
        "7D QD 9H JS 6C 6H 3S 6H 9D 5D"
    )


def test_shuttling_a_card_earns_nothing_and_undo_peeks_at_nothing(visit):
    player = visit().play_solo(seed="sample 6", worry_back=True)
    player.table.play(["t4-f"])
    turned = player.table.board()
    player.page.keyboard.press("u")
    player.sees("undo stops at a draw or a turned card")
    assert player.table.board() == turned

    player.table.play(["f7-t7", "t7-f", "f7-t8", "t8-f", "f7-t7"])
    player.resign()
    player.sees("finished with 1 card")


@pytest.mark.parametrize("scene", ["lobby", "playing", "watching"])
def test_the_race_page_loads_under_200_kb_and_only_from_this_site(visit, server, scripts, scene):
    host, *others = scripts(*(f"Player {number}" for number in range(7)))
    link = host.host(*others)
    cookies = visit().join_as_guest(link, "Ada").page.context.storage_state()
    if scene != "lobby":
        host.do("start", link)
    # A browser with a state given is a new one, whose cache is empty.
    page = visit(link, tips=True, storage_state=None if scene == "watching" else cookies).page
    expect(page.locator("body")).to_have_attribute("data-scene", scene)
    page.wait_for_load_state("networkidle")
    loads = page.evaluate(
        "['navigation', 'resource'].flatMap((type) => performance.getEntriesByType(type))"
        ".map(({ name, transferSize }) => [name, transferSize])"
    )
    assert [url for url, _ in loads if not url.startswith(server.url)] == []
    assert 10_000 < sum(size for _, size in loads) < 200_000
