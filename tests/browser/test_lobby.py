import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect


def test_a_guest_types_a_name_and_inherits_the_race_when_the_host_leaves(visit):
    host = visit().be_guest("Hana")
    guest = visit(host.create_race()).join_as_guest("Gil")
    host.sees("2 of 8 seats")
    expect(guest.button("Start")).to_be_hidden()

    host.press("Leave")
    guest.sees("Gil’s race")
    expect(guest.button("Start")).to_be_visible()
    expect(host.button("Join")).to_be_visible()

    guest.press("Leave")
    host.sees("This race was cancelled")


def test_ready_can_be_taken_back(visit):
    host = visit().be_guest("Hana")
    guest = visit(host.create_race()).join_as_guest("Gil")
    readiness = host.page.locator("#seats .readiness")

    guest.press("Ready")
    expect(readiness).to_have_text(["Not ready", "Ready"])
    expect(guest.button("Ready")).to_have_attribute("aria-pressed", "true")
    guest.press("Ready")
    expect(readiness).to_have_text(["Not ready", "Not ready"])


def test_the_invitation_can_be_copied(visit):
    host = visit(permissions=["clipboard-read", "clipboard-write"]).be_guest("Hana")
    link = host.create_race()
    host.press("Copy")
    host.sees("Link copied.")
    assert host.page.evaluate("navigator.clipboard.readText()") == link == host.page.url


def test_a_full_race_offers_no_seat_and_standings_only_shows_no_cards(visit):
    host = visit().be_guest("Hana")
    late = visit(host.create_race(seats=1, watch="progress"))
    late.sees("Every seat is taken.")
    expect(late.button("Join")).to_be_hidden()

    host.press("Start")
    late.sees("This race shows only its standings.")
    expect(late.standing("Hana")).to_be_visible()
    expect(late.page.locator("[data-pile]")).to_have_count(0)


def test_a_wrong_device_clock_changes_neither_the_countdown_nor_the_time_left(visit):
    host = visit().be_guest("Hana")
    host.page.clock.set_system_time(datetime.now(UTC) + timedelta(minutes=5))
    host.create_race(countdown=60)
    host.press("Start")
    expect(host.page.locator("#countdown")).to_have_text(re.compile(r"^(60|[45]\d)$"))

    host.play_solo(time_limit=600)
    expect(host.page.locator("#clock")).to_have_text(re.compile(r"^(10:00|9:\d\d)$"))


def test_names_and_seeds_stay_text_from_the_lobby_to_the_results(visit):
    name, seed = "<i id=x>&amp;</script>", "<b id=x>seed"
    host = visit().be_guest(name)
    host.create_race(seed=seed)
    host.sees(f"{name}’s race")
    host.press("Start")
    expect(host.standing(name)).to_be_visible()
    host.resign()
    host.sees(f"{name} finished with 0 cards")
    expect(host.page.locator("#seed")).to_have_text(seed)
    expect(host.page.locator("#x")).to_have_count(0)
