"""The notice of maintenance, on pages that are already open."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit, overlap
from tests.browser.test_tv import TV, shows
from tests.browser.visitor import UPRIGHT

MESSAGE = "Back at <b>nine</b>. " + "We are upgrading the server. " * 6


@pytest.fixture(autouse=True)
def _left_off(backstage):
    yield
    backstage.end_maintenance()


@pytest.mark.slow
def test_it_comes_and_goes_and_moves_no_card(visit, scripts, backstage):
    [bob] = scripts("Bob")
    ada = visit(viewport=UPRIGHT).be_guest("Ada")
    link = ada.create_race()
    bob.do("join", link)
    ada.press("Start")
    ada.table.wait_for(seq=0)
    screen = visit(f"{link}tv/", viewport=TV)
    stage = ada.page.locator(".stage")
    before = stage.bounding_box()

    backstage.begin_maintenance(MESSAGE)

    expect(ada.page.locator(".maintenance b")).to_be_visible()
    note = ada.page.locator(".maintenance > span")
    expect(note).to_contain_text("You can play on. Back at <b>nine</b>.")
    assert (stage.bounding_box(), overlap(note, stage)) == (before, 0)
    screen.sees("Back at <b>nine</b>.")
    shows(screen, "watching")

    backstage.end_maintenance()

    expect(note).to_have_count(0)
    expect(screen.page.locator("#maintenance p")).to_be_hidden()


@pytest.mark.slow
def test_a_lobby_says_why_it_waits_and_starts_by_itself(visit, scripts, backstage):
    [bob] = scripts("Bob")
    backstage.begin_maintenance(MESSAGE)
    ada = visit().be_guest("Ada")
    link = ada.create_race()
    bob.do("join", link)
    with bob.socket(link):
        bob.do("ready", link, ready=True)
        ada.press("Ready")
        expect(ada.button("Ready")).to_have_attribute("aria-pressed", "true")
        ada.sees("The race can start after the maintenance.")
        audit(ada, "maintenance")

        backstage.end_maintenance()

        expect(ada.page.locator("body")).to_have_attribute("data-scene", "playing", timeout=60_000)
