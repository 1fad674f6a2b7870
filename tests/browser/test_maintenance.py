"""The notice of maintenance, on pages that are already open."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit, overlap
from tests.browser.big_screen import TV, shows
from tests.browser.club import Club
from tests.browser.scripts import Script
from tests.browser.visitor import PASSWORD, UPRIGHT
from tests.server import Server

MESSAGE = "Back at <b>nine</b>. " + "We are upgrading the server. " * 6


@pytest.fixture
def server(tmp_path):
    """One of its own, since maintenance would hold up other tests' rounds even after its end."""
    with Server(tmp_path) as server:
        yield server
    assert "Traceback" not in server.log, server.log


@pytest.mark.slow
def test_it_comes_and_goes_and_moves_no_card(visit, scripts, server):
    [bob] = scripts("Bob")
    ada = visit(viewport=UPRIGHT).be_guest("Ada")
    link = ada.create_race()
    bob.do("join", link)
    ada.press("Start")
    ada.table.wait_for(seq=0)
    screen = visit(f"{link}tv/", viewport=TV)
    stage = ada.page.locator(".stage")
    before = stage.bounding_box()

    server.run("maintenance", "on", "--no-wait", "--message", MESSAGE)

    expect(ada.page.locator(".maintenance b")).to_be_visible()
    note = ada.page.locator(".maintenance > span")
    expect(note).to_contain_text("You can play on. Back at <b>nine</b>.")
    assert (stage.bounding_box(), overlap(note.locator(".."), stage)) == (before, 0)
    screen.sees("Back at <b>nine</b>.")
    shows(screen, "watching")

    server.run("maintenance", "off")

    expect(note).to_have_count(0)
    expect(screen.page.locator("#maintenance-notice p")).to_be_hidden()


@pytest.mark.slow
def test_a_lobby_says_why_it_waits_and_starts_by_itself(visit, scripts, server):
    [bob] = scripts("Bob")
    server.run("maintenance", "on", "--no-wait", "--message", MESSAGE)
    ada = visit().be_guest("Ada")
    link = ada.create_race()
    bob.do("join", link)
    with bob.socket(link):
        bob.do("ready", link, ready=True)
        ada.press("Ready")
        expect(ada.button("Ready")).to_have_attribute("aria-pressed", "true")
        ada.sees("The race can start after the maintenance.")
        audit(ada, "maintenance")

        server.run("maintenance", "off")

        expect(ada.page.locator("body")).to_have_attribute("data-scene", "playing", timeout=60_000)


@pytest.mark.slow
def test_an_events_page_says_what_its_round_waits_for(visit, server):
    organiser = Script(server, "cy", PASSWORD)
    code = organiser.post("events/", name="Club night")["code"]
    organiser.post(f"events/{code}/start/")
    reader = visit(f"/e/{code}/")
    reader.sees("It starts when a player is here")

    server.run("maintenance", "on")

    reader.sees("Play goes on after the maintenance")


@pytest.mark.slow
def test_an_evenings_pause_does_not_count_down_to_a_round_that_will_wait(visit, server):
    club = Club(server)
    club.organiser.do("resign", club.start_round())
    reader = visit(club.path)
    reader.sees("Round 2 of 3 in")

    server.run("maintenance", "on")

    reader.sees("Play goes on after the maintenance")
