import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.browser.scripts import code_of, resign
from tests.browser.table import Table
from tests.browser.visitor import UPRIGHT, Visitor
from tests.server import wait_until
from tests.vectors import vector

WON = vector("won")
PLAIN_HTTP = "delete Crypto.prototype.subtle"


def test_a_place_that_the_cards_do_not_explain_comes_with_its_reason(visit, scripts):
    players = ada, bob, cy, _, _ = scripts("Ada", "Bob", "Cy", "Dee", "Eve")
    link = ada.start(*players[1:], seed=WON["seed"])
    for player, moves in (ada, 40), (bob, 20), (cy, 20):
        player.play(link, WON["moves"][:moves])
    reader = visit(resign(link, *players))
    expect(reader.page.locator("#places .why")).to_have_text(
        [
            "",
            "",
            re.compile(r"^As many cards as Bob, [\d.]+\xa0m?s later$"),
            "Level with Eve on cards",
            "Level with Dee on cards",
        ]
    )


@pytest.mark.animated
def test_a_phone_opens_on_the_place_and_only_the_winner_gets_confetti_once(visit, scripts):
    [host] = scripts("Hana")
    link = host.host(seed=WON["seed"])
    winner, loser = (visit(viewport=UPRIGHT).join_as_guest(link, name) for name in ("Win", "Lou"))
    host.do("start", link)
    winner.table.wait_for(seq=0)
    winner.table.skip(WON["moves"][:40])
    resign(link, host)
    for player in winner, loser:
        player.resign()
    for player, place in (winner, "You win!"), (loser, "You came 2nd"):
        player.sees("Win wins with")
        headline = player.page.get_by_role("heading", name=place)
        for part in headline, player.page.locator("#margin"), player.button("Rematch"):
            expect(part).to_be_in_viewport(ratio=1)
        expect(player.page.locator("#podium li:has(img:visible) bdi")).to_have_text(["Win"])
    expect(winner.page.locator(".confetti")).to_be_visible()
    expect(loser.page.locator(".confetti")).to_have_count(0)

    winner.page.reload()
    winner.sees("You win!")
    expect(winner.page.locator(".confetti")).to_be_hidden()


@pytest.mark.animated
def test_all_the_cards_home_leap_out_once_and_earn_a_medal_on_the_profile(visit):
    player = visit(viewport=UPRIGHT).be_member("Medallist").play_solo(seed=WON["seed"])
    player.table.skip(WON["moves"][:-1])
    player.table.click(WON["moves"][-1])

    player.sees("All 104 cards home!")
    expect(player.page.locator(".fountain i")).to_have_count(104)
    expect(player.page.locator(".fountain")).to_be_visible()
    player.page.reload()
    expect(player.page.locator("#keepsake")).to_contain_text("Medallist")
    expect(player.page.locator(".fountain")).to_be_hidden()

    player.go("/players/medallist/")
    expect(player.page.locator("#all-home")).to_contain_text("In 1 game")


def test_at_the_limit_everyone_is_ranked_and_a_tie_is_the_same_on_every_screen(visit, scripts):
    [host] = scripts("Hana")
    link = host.host(time_limit=2)
    screens = visit().join_as_guest(link, "Gil"), visit(link)
    host.do("start", link)
    for screen, verdict in zip(screens, ["a draw", "Hana and Gil share first place"], strict=True):
        screen.sees(verdict)
        expect(screen.page.locator("#places .why")).to_have_text(["", ""])
        screen.sees_places("1st Hana Out of time", "1st Gil Out of time")
        expect(screen.page.locator("#podium")).to_be_hidden()


def test_a_rematch_comes_into_sight_with_no_notice_over_it(visit, scripts):
    [host] = scripts("Hana")
    link = host.host()
    player = visit(viewport={"width": 360, "height": 400}).join_as_guest(link, "Gil")
    host.do("start", link)
    resign(link, host)
    player.resign()
    player.page.get_by_role("link", name="Play in another browser").scroll_into_view_if_needed()
    expect(player.button("Rematch")).not_to_be_in_viewport()

    host.do("rematch", link)

    expect(player.button("Join the rematch")).to_be_in_viewport(ratio=1)
    assert player.page.locator("#notice").text_content() == ""


def test_commands_from_a_page_that_missed_the_end_change_nothing(visit, scripts, network, server):
    [host] = scripts("Hana")
    link = host.host(seed=WON["seed"])  # it deals no ace that the other tab could autoplay
    stale = visit(through=network).join_as_guest(link, "Gil")
    host.do("start", link)
    stale.table.wait_for(seq=0)
    network.lose("requests", "answers")
    stale.table.click("draw")

    other_tab = Visitor(stale.page.context.new_page())
    other_tab.page.goto(resign(link, host))
    other_tab.resign_by_button()
    other_tab.sees("a draw")
    record = f"{server.url}/api/v1/races/{code_of(link)}/record/"
    at_the_end = stale.page.request.get(record).json()

    network.mend()
    stale.sees_places("1st Hana Stopped", "1st Gil Stopped")
    assert stale.page.request.get(record).json() == at_the_end
    assert [game["moves"] for game in at_the_end["games"]] == [[], []]


def test_the_replay_plays_all_boards_on_one_clock(visit, scripts):
    ada, bob = scripts("Ada", "Bob")
    link = ada.start(bob, seed=WON["seed"], watch="open")
    dealt = ada.play(link, [])["board"]
    finals = [player.play(link, WON["moves"][:n])["board"] for player, n in ((ada, 40), (bob, 20))]
    reader = visit()
    loaded = reader.requests()
    reader.go(link)
    reader.sees("You are watching")
    assert [url for url in loaded if "replay" in url] == []

    resign(link, ada, bob)
    reader.press("Replay")
    tables = [Table(reader.page.locator("#replay .board").nth(index)) for index in (0, 1)]

    def shows(boards):
        wait_until(lambda: [table.board() for table in tables] == boards)

    shows(finals)
    expect(reader.page.locator(".chart figcaption bdi")).to_have_text(["Ada", "Bob"])
    lines = reader.page.locator(".chart > svg .line")
    assert [line.get_attribute("d").count("V") for line in lines.all()] == [2, 8]

    reader.fill("Race time", 0)
    shows([dealt, dealt])
    reader.press("Next move")
    wait_until(lambda: [table.board() == dealt for table in tables] == [False, True])
    reader.page.get_by_label("Speed").select_option("16×")
    reader.press("Play")
    shows(finals)
    expect(reader.button("Play")).to_be_visible()


def test_a_replay_that_does_not_load_can_be_tried_again(visit, scripts):
    [ada] = scripts("Ada")
    link = ada.start()
    ada.play(link, ["draw"])
    reader = visit()
    reader.tolerate("ERR_FAILED")
    reader.page.route("**/replay/", lambda route: route.abort(), times=1)
    reader.go(resign(link, ada))
    reader.press("Replay")
    reader.press("Try again")
    expect(reader.button("Play")).to_be_visible()


def test_the_commitment_is_checked_without_the_browsers_cryptography(visit, scripts):
    [ada] = scripts("Ada")
    reader = visit()
    reader.page.add_init_script(PLAIN_HTTP)
    # Around the lengths at which the hash takes another block.
    for seed in "x" * 34, "x" * 35, "x" * 43, "王🂡é" * 33:
        reader.go(resign(ada.start(seed=seed), ada))
        reader.press("Verify")
        reader.sees("the seed matches the commitment.")


@pytest.mark.parametrize(
    ("shown", "verdict"),
    [(WON["commitment"], "the seed matches"), ("0" * 64, "The seed does not match")],
    ids=["same", "swapped"],
)
def test_the_commitment_that_counts_is_the_one_shown_during_the_race(
    visit, scripts, shown, verdict
):
    [ada] = scripts("Ada")
    link = ada.start(seed=WON["seed"])
    reader = visit()

    def show(route):
        page = route.fetch().text().replace(WON["commitment"], shown)
        route.fulfill(body=page, content_type="text/html")

    reader.page.route(link, show)
    reader.page.route_web_socket("**/ws/**", lambda socket: None)
    reader.go(link)
    reader.sees("You are watching")
    reader.go(f"{resign(link, ada)}?results")
    reader.press("Verify")
    reader.sees(f"{verdict} the commitment that you were shown")


def test_a_deal_can_be_played_again_under_the_same_rules(visit, scripts):
    [ada] = scripts("Ada")
    link = ada.start(variant="forty-thieves")
    dealt = ada.play(link, [])["board"]
    reader = visit(resign(link, ada))
    reader.press("Play this deal again")
    reader.table.wait_for(seq=0)
    assert reader.table.board() == dealt

    reader.resign()
    reader.press("New deal")
    reader.table.wait_for(seq=0)
    assert reader.table.board() != dealt


def test_rematches_asked_for_at_once_are_one_race(visit, scripts):
    host, *others = scripts("Hana", "Ivo", "Jo")
    link = host.host(*others)
    players = [visit().join_as_guest(link, name) for name in ("Gil", "Kim")]
    host.do("start", link)
    resign(link, host, *others)
    for player in players:
        player.resign()
    buttons = [player.button("Rematch").element_handle() for player in players]

    with ThreadPoolExecutor() as pool:
        asked = pool.map(lambda script: script.do("rematch", link)["url"], [host, *others])
        for button in buttons:
            button.evaluate("button => button.click()")
    [following] = set(asked)
    for player in players:
        expect(player.page).to_have_url(following)
        player.sees("5 of 8 seats")


def test_a_reload_stays_at_the_results_though_the_link_leads_on(visit, scripts):
    [host] = scripts("Hana")
    link = host.start()
    reader, watcher = visit(link), visit(link)
    finished = resign(link, host)
    watcher.sees("Hana finished with 0 cards")
    reader.sees("Hana finished with 0 cards")
    reader.page.reload()
    following = host.do("rematch", finished)["url"]
    expect(watcher.page).to_have_url(following)
    expect(reader.page).to_have_title("Rematch · Emperor race · Emperor")
    reader.page.reload()
    reader.sees("Hana finished with 0 cards")
    reader.go(link)
    expect(reader.page).to_have_url(following)


def test_the_points_in_a_lobby_follow_a_void_in_the_last_race(visit, scripts, backstage):
    ada, bob = scripts("Ada", "Bob")
    link = ada.start(bob, seed=WON["seed"])
    ada.play(link, WON["moves"][:20])
    ada.do("rematch", resign(link, ada, bob))
    reader = visit(link)
    reader.sees_points("1st Ada 2 2", "2nd Bob 1 1")

    backstage.void(link, "Ada")
    reader.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    reader.sees_points("1st Bob 1 1", "2nd Ada")
