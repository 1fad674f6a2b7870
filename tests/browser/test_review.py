"""Looking back on a game: its review, a report, and a result that was voided."""

from playwright.sync_api import expect

from tests.browser import timers
from tests.browser.audit import audit
from tests.browser.scripts import code_of, resign
from tests.browser.table import Table
from tests.browser.visitor import UPRIGHT
from tests.browser.waiting import first_of
from tests.vectors import moves_to, vector

WON = vector("won", "rank-and-file")
LINE_STEP_MS = 1600


def test_the_replay_steps_through_the_followed_players_moves_and_names_them(visit, scripts):
    ada, bob = scripts("Ada", "Bob")
    link = ada.start(bob, seed=WON["seed"], variant="rank-and-file")
    for player in (bob, ada, bob, ada):
        player.play(link, ["draw"])
    reader = visit(resign(link, ada, bob))
    reader.press("Replay")
    caption = reader.page.locator("#replay .caption")
    expect(caption).to_have_text("Ada: drew the jack of spades Move 2 of 2")

    reader.page.locator("#replay").get_by_label("Follow").select_option(label="Bob")
    expect(caption).to_have_text("Bob: drew the jack of spades Move 2 of 2")
    reader.press("Previous move")
    expect(caption).to_have_text("Bob: drew the 10 of spades Move 1 of 2")
    reader.press("Next move")
    expect(caption).to_have_text("Bob: drew the jack of spades Move 2 of 2")

    shared = ada.start(bob, seed=WON["seed"], variant="rank-and-file", together=True)
    bob.play(shared, ["draw"])
    reader.go(resign(shared, ada))
    reader.press("Replay")
    expect(caption).to_have_text("Bob: drew the 10 of spades Move 1 of 1")


def test_a_review_says_that_a_game_was_winnable_and_its_line_plays_to_a_win(visit):
    player = visit().play_solo(seed=WON["seed"], variant="rank-and-file")
    made = WON["moves"][:-12]
    player.table.skip(made)
    player.resign()
    timers.hold(player.page, LINE_STEP_MS)
    held = []
    player.page.route("**/review/", lambda route: held.append(route), times=1)

    player.press("Review")
    player.sees("Reviewing…")
    first_of(player.page, held).continue_()
    claim = "Where the game ended, you could still have won."
    expect(player.page.get_by_text(claim)).to_be_visible(timeout=120_000)
    player.press("Play the better line")
    board = Table(player.page.locator("#review li").last.locator(".board"))
    for _ in range(11):
        player.press("On in the line")
    player.press("Play on")
    timers.end(player.page, LINE_STEP_MS)
    expect(board.element.locator('[data-pile^="f"][data-count="13"]')).to_have_count(8)
    audit(player, "a winning line")

    player.press("Play it again")
    player.press("Back in the line")
    assert sum(board.board()["foundations"]) == 92


def test_a_review_that_proves_nothing_says_only_that(visit):
    player = visit().play_solo()
    player.table.play(["draw"])
    nothing = {"done": True, "progress": 1, "winnable_at": None, "steps": [], "verdict": "unknown"}
    player.page.route("**/review/", lambda route: route.fulfill(json=nothing))
    player.resign()
    player.press("Review")
    player.sees("No win was found, even from the deal.")
    player.sees("Where it finds no way, there may still be one.")
    expect(player.button("Play the better line")).to_be_hidden()


def test_a_sprints_review_speaks_of_par_the_time_and_one_choice(visit, scripts):
    [ada] = scripts("Ada")
    link = ada.host(seed=vector("won")["seed"], target=12, restarts=True)
    player = visit(viewport=UPRIGHT).join_as_guest(link, "Noor")
    ada.do("start", link)
    player.table.wait_for(seq=0)
    player.table.skip([*["draw"] * 64, "restart", *moves_to(12)[:-1]])
    ada.play(link, moves_to(12))
    player.table.click(moves_to(12)[-1])

    player.press("Review")

    review = player.page.locator("#review")
    expect(review).to_contain_text("You reached 12 cards in 112 moves. Par is", timeout=120_000)
    expect(review.locator("li")).to_contain_text(["no way was found but to start over."])
    expect(review.locator(".board")).to_have_count(1)

    review.get_by_text("Where the time went").click()
    expect(review).to_contain_text("Ada took 47 moves, at")
    expect(review.locator("tbody td:nth-of-type(1)")).to_have_text(["47", "0", "65", "112"])
    review.get_by_text("The par line").click()
    player.press("Play the par line")
    expect(review.locator(".line-move")).to_be_visible()
    audit(player, "a sprint's review")


def test_a_game_is_reported_with_a_reason_and_shown_struck_out_once_voided(
    visit, scripts, backstage
):
    ada, bob = scripts("Ada", "Bob")
    link = ada.start(bob, seed=WON["seed"], variant="rank-and-file")
    ada.play(link, WON["moves"][:30])
    reader = visit().be_guest("Gil")
    reader.go(resign(link, ada, bob))

    reader.press("Report")
    reader.page.get_by_label("About", exact=True).select_option(label="Ada")
    reader.fill("Reason", "Too quick")
    audit(reader, "a report")
    with reader.page.expect_response(f"**/{code_of(link)}/report/") as sent:
        reader.press("Send report")
    assert (sent.value.status, sent.value.request.post_data_json["reason"]) == (200, "Too quick")
    reader.sees("Your report is with the moderators.")
    reader.press("Close")

    reader.press("Replay")
    expect(reader.page.locator("#replay li .place")).to_have_text(["1st", "2nd"])
    backstage.void(link, "Ada")
    reader.sees_places("1st Bob", "\u2013 Ada Voided A moderator struck this result out")
    expect(reader.page.locator("#replay .first")).to_have_count(0)
    expect(reader.page.locator("#replay li .place")).to_have_text(["\u2013", "1st"])
    audit(reader, "a voided result")
