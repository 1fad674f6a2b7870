"""Bots, ghosts and ratings."""

from playwright.sync_api import expect

from games.races.bots import BOT_PROFILES
from tests.browser.audit import audit
from tests.browser.scripts import resign
from tests.deals import FOR_A_SPRINT
from tests.vectors import vector

WON = vector("won")


def test_the_host_adds_and_removes_bots_which_are_marked_and_ready(visit):
    host = visit().be_guest("Ada")
    host.create_race(seats=3)
    host.open_players()
    offered = host.page.get_by_label("Bot to add").locator("option")
    expect(offered).to_have_count(9)
    expect(offered.last).to_have_text(f"Empress · {BOT_PROFILES['master'].rating}")
    host.add_bot("easy")
    rating = BOT_PROFILES["easy"].rating
    expect(host.seat("Knight")).to_contain_text(f"Knight bot {rating} Ready")
    audit(host, "a lobby with a bot")
    host.choose_bot("master").click()
    expect(host.button("Add bot")).to_be_hidden()

    host.press("Remove Knight (bot)")
    expect(host.page.locator("#seats bdi")).to_have_text(["Ada", "Empress"])


def test_a_visitor_races_a_bot_with_one_click(visit, backstage):
    backstage.stock_pool(WON, **FOR_A_SPRINT)
    player = visit("/")
    player.press("Race a bot")
    player.table.wait_for(seq=0)
    expect(player.standing("Countess").locator(".tag")).to_have_text("bot")
    audit(player, "a race against a bot")
    player.resign()
    player.sees("Countess (bot) wins")  # at the line, or with most cards
    player.sees("The bots played the rest at once")


def test_someone_whom_every_bot_has_beaten_is_told_so_and_may_play_on_or_see_the_results(visit):
    player = visit().be_guest("Ada")
    player.create_race(seed="aces 17", target=1)
    player.add_bot("master")
    expect(player.seat("Empress")).to_be_visible()
    player.press("Start")
    player.sees("Everyone else has finished, so you are 2nd.")
    player.press("Play on")
    expect(player.page.locator("#beaten")).to_be_hidden()

    player.page.reload()
    player.press("See the results")
    player.sees("Empress (bot) wins")


def test_a_friend_with_no_account_races_the_ghost_from_a_link(visit, scripts):
    [ada] = scripts("Ada")
    link = ada.start(seed=WON["seed"])
    ada.play(link, WON["moves"][:30])
    results = visit(resign(link, ada))
    results.press("Challenge")
    expect(results.button("Race the ghosts yourself")).to_be_visible()

    friend = visit(results.page.get_by_label("Challenge link").input_value())
    audit(friend, "a challenge")
    friend.fill("Your name", "Gil")
    friend.press("Start the race")
    friend.table.wait_for(seq=0)
    expect(friend.standing("Ada").locator(".tag")).to_have_text("ghost")
    audit(friend, "a race against a ghost")
    friend.resign()
    friend.sees("Ada\u2019s ghost wins with")
    friend.sees_places("1st Ada ghost Stopped", "2nd Gil Stopped")


def test_a_rated_race_seats_only_members_and_tells_ratings(visit, backstage):
    backstage.stock_pool(WON)
    host = visit().be_member("Rhea")
    rival = visit(host.create_race_by_form(winnable=True, rated=True))
    rival.sees("Rated races are for members.")
    rival.open_rules()
    rival.sees("Standings only.")
    rival.close_sheet()
    expect(rival.button("Join")).to_be_hidden()
    audit(rival, "a rated lobby")
    rival.sign_up("Sol").press("Join")
    expect(host.seat("Sol")).to_be_visible()

    host.press("Start")
    host.table.wait_for(seq=0)
    visit(host.path).sees("Standings only. The cards appear at the finish.")
    host.table.skip(WON["moves"][:30])
    host.resign()
    rival.table.wait_for(seq=0)
    rival.table.skip(WON["moves"][:10])
    rival.resign()
    first, second = (host.page.locator("#places tr").nth(n) for n in (0, 1))
    expect(first).to_contain_text("(+")
    expect(second).to_contain_text("(\u2212")
    expect(first.locator(".records")).to_be_empty()  # there was no earlier one to beat
    audit(host, "rated results")
    host.follow("Sol")
    assert host.path == "/players/sol/"
