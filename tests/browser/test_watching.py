import json
import re

from playwright.sync_api import expect

from tests.browser import timers
from tests.browser.scripts import resign
from tests.browser.visitor import SIDEWAYS, UPRIGHT, Visitor
from tests.vectors import moves_to, vector

WON = vector("won")


def boards_shown(visitor):
    return visitor.page.locator("#gallery .boards bdi")


def test_a_spectator_follows_one_board_or_whoever_leads(visit, scripts):
    ada, bob = scripts("Ada", "Bob")
    link = ada.start(bob, seed=WON["seed"])
    bob.play(link, WON["moves"][:20])
    watcher = visit(link)
    watcher.press("Sound and screens")
    watcher.sees("a card stays masked until all who are racing have seen it")
    watcher.press("Close")
    watcher.sees("Bob is 1 card ahead of Ada.")
    expect(boards_shown(watcher)).to_have_text(["Bob", "Ada"])
    large, small = (watcher.board_of(name).element.bounding_box() for name in ("Bob", "Ada"))
    assert large["width"] > 1.5 * small["width"]

    watcher.page.get_by_role("button", name="Ada").click()
    expect(boards_shown(watcher)).to_have_text(["Ada", "Bob"])
    watcher.page.get_by_role("combobox", name="Follow").select_option("*")
    expect(boards_shown(watcher)).to_have_text(["Bob", "Ada"])
    ada.play(link, WON["moves"][:40])
    expect(boards_shown(watcher)).to_have_text(["Ada", "Bob"])
    expect(watcher.page.locator(".ticker")).to_contain_text("Ada takes the lead")


def test_of_many_boards_only_those_in_sight_are_sent_and_drawn(visit, scripts):
    first, *others, last = scripts(*"ABCDEFGHIJKL")
    link = first.start(*others, last, seats=12, seed=WON["seed"], watch="open")
    watcher = visit(viewport=UPRIGHT)
    frames = watcher.frames("received")
    watcher.go(link)
    watcher.board_of("A").cards("t1").first.wait_for()

    board = last.play(link, ["draw"])["board"]
    first.play(link, ["draw", "draw"])
    expect(watcher.board_of("A").cards("w")).to_have_count(2)
    sent = [json.loads(frame) for frame in frames]
    assert len({key for one in sent if one["type"] == "changes" for key in one["boards"]}) < 12
    expect(watcher.board_of("L").cards("t1")).to_have_count(0)

    boards_shown(watcher).last.scroll_into_view_if_needed()
    expect(watcher.board_of("L").cards("w")).to_have_attribute("data-card", board["waste"][0])
    expect(watcher.board_of("A").cards("t1")).to_have_count(0)


def test_a_player_who_is_done_sees_the_others_cards_or_plays_another_game(visit, scripts):
    [slow] = scripts("Slow")
    link = slow.host(variant="forty-thieves")
    quick = visit().join_as_guest(link, "Quick")
    slow.do("start", link)
    board = slow.play(link, ["draw"])["board"]
    quick.resign_by_button()
    expect(quick.board_of("Slow").cards("w")).to_have_attribute("data-card", board["waste"][0])

    with quick.page.expect_popup() as solo:
        quick.press("Play solo")
    Visitor(solo.value).table.wait_for(seq=0)
    expect(solo.value).to_have_title("Forty Thieves solo · Emperor")
    quick.sees("while the others play on")


def test_a_rivals_win_is_told_with_the_time_that_it_leaves(visit, scripts):
    [quick] = scripts("Quick")
    link = quick.host(seed=WON["seed"])
    slow = visit().join_as_guest(link, "Slow")
    slow.open_rules()
    slow.sees("the rest get 3 minutes at most")
    slow.close_sheet()
    timers.hold(slow.page, *timers.BANNERS)
    quick.do("start", link)

    quick.play(link, WON["moves"])

    slow.sees("Quick has won.")
    expect(slow.page.locator("#clock")).to_have_text(re.compile(r"3:00|2:\d\d"))


def test_a_latecomer_is_told_when_no_seat_is_spare(visit, scripts):
    ada, bob = scripts("Ada", "Bob")
    late = visit(ada.start(bob, seats=2))
    late.fill("Your name", "Cy")
    late.press("Join the next race")
    late.sees("No seat is spare yet.")


def test_someone_who_is_kept_out_can_read_why_and_sees_who_is_near_the_line(visit, scripts):
    ada, bob = scripts("Ada", "Bob")
    link = ada.host(bob, seed=WON["seed"], target=5)
    gil = visit().join_as_guest(link, "Gil")
    player = gil.page.locator("[data-player]", has_text="Gil").first.get_attribute("data-player")
    ada.do("remove", link, player=player, keep_out=True)
    ada.do("start", link)
    ada.play(link, moves_to(4))

    expect(gil.page.locator(".spotlight [data-chance=near]")).to_be_visible()
    note = gil.page.locator("#gallery .message")
    expect(note).to_have_text("The host is keeping you out. You can still watch.")
    expect(note).to_have_css("color", "rgb(20, 32, 26)")
    expect(note).to_have_css("background-color", "rgb(247, 245, 234)")


def test_the_board_that_is_followed_fits_a_phone(visit, scripts):
    host, *others = scripts(*"ABCDEF")
    watcher = visit(host.start(*others), viewport=UPRIGHT)

    for _ in watcher.at_each_size(UPRIGHT, SIDEWAYS):
        watcher.page.get_by_role("combobox", name="Follow").select_option("*")

        expect(watcher.page.locator("#gallery .board").first).to_be_in_viewport(ratio=0.99)


def test_nothing_that_a_players_page_receives_holds_the_seed_or_a_rivals_card(visit, scripts):
    [rival] = scripts("Hana")
    link = rival.host(seed=WON["seed"], watch="open")
    player = visit().join_as_guest(link, "Gil")
    received = player.frames("received")
    player.page.reload()
    rival.do("start", link)
    rival.play(link, WON["moves"][:20])
    expect(player.standing("Hana").locator(".score")).to_have_text("1")

    text = " ".join([*received, player.page.content(), player.page.request.get(link).text()])
    cards = set(WON["deal"].split())
    assert {card for card in cards if f'"{card}"' in text} == set(WON["deal"].split()[30:40])
    assert WON["seed"] not in text


def test_a_latecomer_can_leave_the_queue_and_then_only_watches_the_rematch(visit, scripts):
    [host] = scripts("Hana")
    link = host.start()
    late = visit().be_guest("Fay")
    late.go(link)
    late.press("Join the next race")
    late.press("Leave the queue")
    expect(late.button("Join the next race")).to_be_visible()

    following = host.do("rematch", resign(link, host))
    assert [row["name"] for row in following["standings"]] == ["Hana"]
    expect(late.page).to_have_url(following["url"])
    expect(late.button("Join")).to_be_visible()


def test_the_overlay_is_transparent_and_shows_no_card(visit, scripts):
    [host] = scripts("Hana")
    link = host.start(seed=WON["seed"], watch="open")
    stream = visit(f"{link}overlay/", color_scheme="dark")
    host.play(link, WON["moves"][:20])
    expect(stream.standing("Hana").locator(".score")).to_have_text("1")
    for ground in "html", "body":
        expect(stream.page.locator(ground)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(stream.page.locator("[data-pile]")).to_have_count(0)


def test_the_overlay_tells_the_goal_and_cuts_no_lane_in_half(visit, scripts):
    host, *others = scripts(*"ABCDEFGHIJKL")
    link = host.start(*others, seats=12, target=5)
    stream = visit(f"{link}overlay/", viewport={"width": 320, "height": 420})

    stream.sees("First to 5 cards home")
    boxes = [stream.standing(name).bounding_box() for name in "ABCDEFGHIJKL"]
    shown = [box for box in boxes if box["x"] < 100]
    assert len(shown) >= 7
    assert all(box["y"] + box["height"] <= 420 for box in shown)
