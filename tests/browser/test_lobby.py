import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from accounts.clients import KEPT_FOR
from tests.browser.visitor import UPRIGHT
from tests.server import wait_until


def test_a_guest_types_a_name_and_inherits_the_race_when_the_host_leaves(visit):
    host = visit().be_guest("Hana")
    guest = visit(host.create_race_by_form()).join_by_form("Gil")
    host.sees("2 of 8 seats")
    expect(guest.button("Start")).to_be_hidden()

    host.press("Leave")
    guest.sees("Gil’s race")
    expect(guest.button("Start")).to_be_visible()
    expect(host.button("Join")).to_be_visible()

    guest.press("Leave")
    host.sees("This race was cancelled")


def test_a_phones_first_screen_has_everyone_the_link_and_one_main_button(visit, scripts):
    host = visit(viewport=UPRIGHT).be_guest("Hana")
    link = host.create_race()
    main_button = host.page.locator("main .primary:visible")
    expect(main_button).to_have_text(["Copy link"])

    for friend in scripts("W" * 30, *"BCDEFG"):
        friend.do("join", link)
    host.sees("8 of 8 seats")
    expect(main_button).to_have_text(["Ready"])
    for part in [*host.page.locator("#seats li, h1").all(), main_button, host.button("Copy link")]:
        expect(part).to_be_in_viewport(ratio=1)
    expect(host.page.locator("main .large")).to_have_text(["Ready"])

    host.press("Ready")
    expect(main_button).to_have_text(["Start"])
    expect(host.page.locator("main .large")).to_have_text(["Start"])
    host.sees("Waiting for 7 players.")


def test_a_guest_is_told_of_open_boards_before_joining_and_nobody_leads_at_the_deal(visit, scripts):
    [host] = scripts("Hana")
    guest = visit(link := host.host(watch="open"))
    guest.sees("Open boards")
    guest.join_by_form("Gil")

    host.do("start", link)

    guest.table.wait_for(seq=0)
    expect(guest.page.locator("#standings .place")).to_have_text(["\u2013"] * 2)


def test_a_phone_shows_the_choices_of_privacy_with_the_button_that_makes_the_race(visit):
    host = visit(viewport=UPRIGHT).be_guest("Hana")
    host.go("/new/")
    choices = host.page.locator("[name=watch], [name=listed]")
    expect(choices).to_have_count(4)
    for part in [*choices.all(), host.button("Create race")]:
        expect(part).to_be_in_viewport(ratio=1)


def test_ready_can_be_taken_back(visit):
    host = visit().be_guest("Hana")
    guest = visit().join_as_guest(host.create_race(), "Gil")
    readiness = host.page.locator("#seats .readiness")

    guest.press("Ready")
    expect(readiness).to_have_text(["Not ready", "Ready"])
    expect(guest.button("Ready")).to_have_attribute("aria-pressed", "true")
    guest.press("Ready")
    expect(readiness).to_have_text(["Not ready", "Not ready"])


def test_the_invitation_can_be_copied(visit):
    host = visit(permissions=["clipboard-read", "clipboard-write"]).be_guest("Hana")
    link = host.create_race()
    host.press("Copy link")
    host.sees("Link copied.")
    assert host.page.evaluate("navigator.clipboard.readText()") == link == host.page.url


def test_a_full_race_offers_no_seat_and_standings_only_shows_no_cards(visit):
    host = visit().be_guest("Hana")
    late = visit(host.create_race_by_form(seats=1, watch="progress"))
    late.sees("Every seat is taken.")
    expect(late.button("Join")).to_be_hidden()

    host.press("Start")
    late.sees("You are watching")
    expect(late.standing("Hana")).to_be_visible()
    expect(late.page.locator("[data-pile]")).to_have_count(0)


def test_a_wrong_device_clock_changes_neither_the_countdown_nor_the_time_left(visit):
    host = visit().be_guest("Hana")
    host.page.clock.set_system_time(datetime.now(UTC) + timedelta(minutes=5))
    host.create_race(countdown=60)
    host.press("Start")
    expect(host.page.locator("#countdown")).to_have_text(re.compile(r"^(60|[45]\d)$"))

    host.play_solo_by_form(time_limit=600)
    expect(host.page.locator("#clock")).to_have_text(re.compile(r"^(10:00|9:\d\d)$"))


def test_names_and_seeds_stay_text_from_the_lobby_to_the_results(visit):
    name, seed = "<i id=x>&amp;</script>", "<b id=x>seed"
    host = visit().be_guest_by_form(name)
    host.create_race_by_form(seed=seed)
    host.sees(f"{name}’s race")
    host.press("Start")
    expect(host.standing(name)).to_be_visible()
    host.resign()
    host.sees(f"{name} finished with 0 cards")
    host.press("Verify")
    expect(host.page.locator("#seed")).to_have_text(seed)
    expect(host.page.locator("#x")).to_have_count(0)


def test_the_invitation_can_be_copied_over_plain_http_and_has_a_qr_code(visit):
    host = visit().be_guest("Hana")
    host.page.add_init_script("delete Navigator.prototype.clipboard")
    link = host.create_race()
    host.press("Copy link")
    host.sees("Link copied.")
    qr_code = host.page.get_by_role("dialog").get_by_alt_text("The link as a QR code")
    expect(qr_code).not_to_have_js_property("naturalWidth", 0)
    host.close_sheet()
    message = host.page.get_by_label("Message", exact=True)
    message.press("ControlOrMeta+v")
    expect(message).to_have_value(link)


def test_changing_a_setting_clears_ready_and_rewrites_the_five_lines(visit):
    host = visit().be_guest("Hana")
    guest = visit().join_as_guest(host.create_race_by_form(seed="kept", listed=True), "Gil")
    guest.press("Ready")
    expect(host.seat("Gil").locator(".readiness")).to_have_text("Ready")
    expect(guest.button("Settings")).to_be_hidden()

    host.change_settings(variant="rank-and-file", time_limit=300, worry_back=True)
    guest.sees("The settings have changed: Rank and File, worrying back, 5 minutes.")
    expect(guest.button("Ready")).to_have_attribute("aria-pressed", "false")
    guest.sees("All 104 cards · Rank and File · 5 minutes · Chosen deal")
    guest.open_rules()
    guest.sees("By the book: all 104 cards, on a chosen deal, with one try, in 5 minutes.")
    expect(guest.page.locator(".terms li:visible")).to_contain_text(
        ["By the book.", "come back from a foundation", "Safe undo", "Masked", "Chosen seed"]
    )
    expect(guest.page).to_have_title("Rank and File race · Emperor")

    host.press("Settings")
    host.page.get_by_label("Keep the chosen seed").uncheck()
    host.press("Save")
    guest.sees("Secret deal.")
    expect(guest.page.locator(".terms li:visible")).to_have_count(5)
    guest.close_sheet()

    guest.press("Ready")
    expect(host.seat("Gil").locator(".readiness")).to_have_text("Ready")
    host.change_settings(seats=3, countdown=9, listed=False)
    guest.sees("Changed since you were ready: 3 seats, a countdown of 9 seconds, not on the front")
    guest.page.reload()
    guest.sees("Changed since you were ready: 3 seats")
    guest.open_rules()
    guest.sees("3 seats · a countdown of 9 seconds · not on the front page")

    host.change_settings(grace="none")
    guest.sees("Changed since you were ready: the whole clock after a win")
    guest.sees("After a win, the rest play on until the clock runs out.")
    host.change_settings(grace="")
    expect(guest.page.get_by_text("the rest play on until the clock runs out")).to_have_count(0)


def test_the_race_waits_for_the_last_to_be_ready_unless_the_host_removes_them(visit, scripts):
    host = visit().be_guest("Hana")
    link = host.create_race()
    [keen] = scripts("Kim")
    keen.do("join", link)
    slow = visit().join_as_guest(link, "Gil")
    keen.do("ready", link, ready=True)
    host.press("Ready")
    expect(slow.page.locator("#seats .ready")).to_have_count(2)
    slow.open_players()
    expect(slow.page.get_by_role("dialog")).to_contain_text("Kim")
    expect(slow.button("Remove Kim")).to_be_hidden()

    host.remove("Gil")
    slow.sees("You no longer have a seat")
    host.table.wait_for(seq=0)
    slow.sees("You are watching")


def test_a_link_preview_takes_no_seat(visit):
    host = visit().be_guest("Hana")
    previewer = visit().be_guest("Pia")
    previewer.go(host.create_race())
    previewer.sees("1 of 8 seats")
    expect(previewer.button("Join")).to_be_visible()


def test_a_guest_who_was_never_asked_for_a_name_gives_one_on_joining(visit, scripts):
    [host] = scripts("Hana")
    guest = visit().play_solo()
    guest.go(host.host())
    guest.sees(f"your network address and browser for {KEPT_FOR.days} days")
    guest.join_by_form("Gil")
    expect(guest.seat("Gil")).to_contain_text("you")


NOTE_CUES = """
window.titles = [];
new MutationObserver(() => titles.push(document.title))
  .observe(document.querySelector("title"), { childList: true });
window.beeps = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function () { beeps.push(this.frequency.value); start.call(this); }
"""


@pytest.mark.animated
def test_the_countdown_shows_in_the_title_and_sounds_unless_that_is_turned_off(visit):
    host = visit().be_guest("Hana")
    guest = visit().join_as_guest(host.create_race(countdown=5), "Gil")
    guest.press("More")
    guest.page.get_by_role("checkbox", name="Sound and vibration").uncheck()
    guest.page.reload()
    guest.press("Ready")
    for player in host, guest:
        player.page.evaluate(f"() => {{ {NOTE_CUES} }}")

    host.press("Start")
    wait_until(lambda: host.page.evaluate("beeps.slice(-2)") == [587, 880])
    expect(guest.page).to_have_title("Emperor race · Emperor")
    titles = " | ".join(guest.page.evaluate("titles"))
    assert re.search(r"Starts in \d · Emperor race · Emperor \| Go! · Emperor race", titles)
    assert guest.page.evaluate("beeps") == []


def test_a_rematch_asks_before_it_starts_without_a_friend(visit, scripts):
    [friend] = scripts("Bo")
    link = friend.host()
    host = visit().join_as_guest(link, "Hana")
    friend.do("bots", link, level="easy")
    friend.do("start", link)
    friend.do("resign", link)
    host.resign()
    host.press("Rematch")
    expect(host.seat("Bo")).to_contain_text("Not here yet")

    host.press("Ready")
    host.sees("Not seated yet: Bo.")
    host.press("Wait")
    expect(host.seat("Hana")).to_contain_text("Not ready")
    host.press("Start")
    host.press("Start anyway")
    host.table.wait_for(seq=0)


def test_the_host_keeps_one_of_two_namesakes_out_and_lets_them_in_again(visit, scripts):
    host = visit().be_guest("Hana")
    link = host.create_race()
    scripts("Sam")[0].do("join", link)
    sam = visit().join_as_guest(link, "Sam")
    mark = sam.page.locator("#seats .you .tag").inner_text()
    assert re.fullmatch(r"#\d+", mark)

    host.remove(f"Sam {mark}", "Remove and keep out")
    sam.sees("The host is keeping you out. You can still watch.")
    expect(sam.page.locator("#changes")).to_have_text("You no longer have a seat in this race.")
    expect(sam.button("Join")).to_be_hidden()

    host.press(f"Let in Sam {mark}")
    sam.press("Join")
    host.sees("3 of 8 seats")


def test_a_form_that_was_left_open_changes_only_what_was_changed_in_it(visit):
    host = visit().be_guest("Hana")
    link = host.create_race()
    host.press("Settings")
    route = link.replace("/r/", "/api/v1/races/")
    assert host.page.request.patch(route, data={"seats": 3}, headers=host.credentials()).ok

    host.page.get_by_text("All settings").click()
    host.page.get_by_role("dialog").get_by_label("Show on the front page").check()
    host.press("Save")

    host.open_rules()
    host.sees("3 seats · no countdown · shown on the front page")
