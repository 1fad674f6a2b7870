"""The big screen, which nobody touches."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import timers
from tests.browser.audit import audit
from tests.browser.big_screen import TV, shows
from tests.browser.scripts import code_of, resign
from tests.server import wait_until
from tests.vectors import moves_to, vector

SEED = vector("won")["seed"]


@pytest.mark.animated
@pytest.mark.slow
def test_it_goes_through_two_races_by_itself(visit, scripts, backstage):
    ada, bob = scripts("Ada", "Bob")
    link = ada.host(seed=SEED, target=5, watch="open", countdown=60)
    screen = visit(f"{link}tv/", viewport=TV)
    page = screen.page
    timers.hold(page, *timers.BANNERS, timers.PODIUM)
    bob.do("join", link)
    expect(page.locator("#names bdi")).to_have_text(["Ada", "Bob"])
    expect(page.get_by_alt_text("The link as a QR code")).to_be_in_viewport(ratio=1)
    shows(screen, "lobby")

    ada.do("start", link)
    shows(screen, "countdown")
    backstage.end_countdown(link)
    shows(screen, "watching")
    before_the_banner = page.locator(".running").bounding_box()
    bob.play(link, moves_to(5))
    expect(page.locator("#highlight")).to_contain_text("Bob has won.")
    expect(page.locator("#note")).to_have_text("Waiting for Ada to finish")
    assert page.locator(".running").bounding_box() == before_the_banner
    expect(page.locator("#standings bdi")).to_have_text(["Bob", "Ada"])
    following = ada.do("rematch", resign(link, ada))["url"]
    expect(page.locator("#podium bdi")).to_have_text(["Bob", "Ada"])
    screen.sees("Rematch coming up")
    expect(page.locator(".played-out")).to_be_hidden()
    shows(screen, "results")

    timers.end(page, timers.PODIUM)
    expect(page).to_have_url(f"{following}tv/")
    shows(screen, "lobby")
    bob.do("join", following)
    ada.do("start", following)
    backstage.end_countdown(following)
    shows(screen, "watching")
    resign(following, ada, bob)
    screen.sees("Nobody got a card home")
    expect(page.locator("#podium")).to_be_hidden()
    shows(screen, "results")
    expect(page.locator("#series tbody bdi")).to_have_text(["Bob", "Ada"])


def test_it_holds_64_racers_with_long_names(visit, scripts):
    host, *others = scripts(*(f"Wilhelmina Wombwell {number}" for number in range(64)))
    link = host.host(*others, seats=64, seed=SEED, target=5)
    screen = visit(f"{link}tv/", viewport=TV)
    screen.sees("64 of 64 seats")
    screen.sees("Full. Scan to watch")
    expect(screen.page.locator("#names li")).to_have_count(24)
    shows(screen, "lobby")

    host.do("start", link)
    others[-1].play(link, moves_to(2))
    expect(screen.page.locator("#standings bdi").first).to_have_text("Wilhelmina Wombwell 63")
    shows(screen, "watching")


def test_its_results_show_namesakes_crowns_and_every_race_of_a_series(visit, scripts, backstage):
    first, second = scripts(*["Wilhelmina Featherstonehaugh"] * 2)
    backstage.empty_pool()
    for _ in range(4):
        backstage.stock_pool(vector("won"), target=5)
    link = first.host(second, winnable=True, target=5)
    for number in range(4):
        if number:
            link = first.do("rematch", link)["url"]
            second.do("join", link)
        first.do("start", link)
        if number == 3:
            first.play(link, moves_to(1))
        resign(link, first, second)

    screen = visit(f"{link}tv/", viewport=TV)

    page = screen.page
    expect(page.locator("#series thead .fitted")).to_have_text(["R1–2", "R3", "R4", "Points"])
    expect(page.locator("#series tbody tr").first.locator("td")).to_have_text(
        ["1st", "2", "1", "2", "5"]
    )
    expect(page.locator("#series .tag")).to_have_text([re.compile(r"#\d+")] * 2)
    expect(page.locator("#podium img")).to_have_count(1)
    shows(screen, "results")
    verdict, podium = (page.locator(one).bounding_box() for one in (".winners h2", "#podium"))
    assert verdict["y"] + verdict["height"] <= podium["y"]
    assert podium["y"] + podium["height"] <= page.locator("#reason").bounding_box()["y"]


def test_its_podium_counts_those_who_share_its_last_step(visit, scripts):
    host, *others = scripts("Ada", "Bob", "Cy", "Dee", "Eve")
    link = host.start(*others, seed=SEED)
    host.play(link, moves_to(1))

    screen = visit(f"{resign(link, host, *others)}tv/", viewport=TV)

    expect(screen.page.locator("#podium li").last).to_contain_text("and 2 more")
    shows(screen, "results")


def test_it_says_why_a_card_is_masked(visit, scripts):
    ada, bob = scripts("Ada", "Bob")
    link = ada.start(bob, watch="masked")
    screen = visit(f"{link}tv/", viewport=TV)

    ada.play(link, ["draw"])

    screen.sees("stays hidden until all who are racing have seen it")
    shows(screen, "watching")


@pytest.mark.parametrize("watch", ["masked", "progress"])
def test_with_cards_kept_back_it_tells_the_stock_and_the_hidden_cards(visit, scripts, watch):
    ada, bob = scripts("Ada", "Bob")
    link = ada.start(bob, watch=watch)
    screen = visit(f"{link}tv/?transparent", viewport=TV)

    ada.play(link, ["draw"])

    screen.sees("63 to draw · 30 hidden")
    for ground in "html", "body":
        expect(screen.page.locator(ground)).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_a_stream_shows_the_way_in_only_while_the_race_is_listed(visit, scripts):
    [ada] = scripts("Ada")
    link = ada.host()
    screen = visit(f"{link}tv/?transparent", viewport=TV)
    shows(screen, "lobby")
    assert code_of(link) not in screen.page.locator("body").inner_text()
    expect(screen.page.get_by_alt_text("The link as a QR code")).to_be_hidden()

    screen.go(f"{ada.host(listed=True)}tv/?transparent")

    expect(screen.page.get_by_alt_text("The link as a QR code")).to_be_visible()


# As in OBS, and in Chrome before 142 on every page but the one that was clicked.
ALLOWED_WITHOUT_A_GESTURE = """() => {
  Object.defineProperty(navigator, "userActivation", { value: { hasBeenActive: false } });
  window.beeps = 0;
  OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => beeps++;
}"""


@pytest.mark.animated
def test_it_sounds_where_the_browser_allows_that_without_a_gesture(visit, scripts, backstage):
    [ada] = scripts("Ada")
    link = ada.host(countdown=60)
    screen = visit(f"{link}tv/")
    screen.page.evaluate(ALLOWED_WITHOUT_A_GESTURE)
    ada.do("start", link)
    expect(screen.page.locator("body")).to_have_attribute("data-scene", "countdown")

    backstage.end_countdown(link)

    assert wait_until(lambda: screen.page.evaluate("beeps"))


def test_axe_finds_nothing_serious_in_any_scene(visit, scripts):
    host, *others = scripts("Ada", "Bob", "Cy", "Dee")
    link = host.host(*others, seed=SEED, target=5, watch="open")
    screen = visit(f"{link}tv/")
    audit(screen, "the big screen's lobby")
    timers.hold(screen.page, *timers.BANNERS)
    host.do("start", link)
    host.play(link, moves_to(5))
    screen.sees("Ada has won.")
    audit(screen, "the big screen's race")
    resign(link, *others)
    screen.sees("Press Rematch to go again")
    audit(screen, "the big screen's podium")
