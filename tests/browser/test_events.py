"""A club night, and friends who invite each other."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser import timers
from tests.browser.audit import audit
from tests.browser.scripts import Script, code_of
from tests.browser.visitor import PASSWORD, UPRIGHT
from tests.vectors import moves_to, vector

PHONE = {"viewport": UPRIGHT}


def sees_table(visitor, table, *rows):
    lines = [re.compile(r"^\s*" + r"\s+".join(row.split()) + r"\s*$") for row in rows]
    expect(visitor.page.locator(f"{table} tbody tr")).to_have_text(lines, use_inner_text=True)


def invite(host, username):
    host.press("Invite")
    host.fill("A friend’s username", username)
    host.page.get_by_role("dialog").get_by_role("button", name="Invite", exact=True).click()


@pytest.mark.slow
def test_two_phones_and_the_big_screen_go_through_two_rounds_with_no_click(
    visit, server, backstage
):
    backstage.empty_pool()
    for _ in range(2):
        backstage.stock_pool(vector("won"), target=5)
    olga = Script(server, "Organiser", PASSWORD)
    sprint = {"target": 5, "winnable": True, "countdown": 1}
    link = olga.post("events/", name="Club night", rounds=2, pause=600, race_settings=sprint)["url"]
    phones = ada, bob = visit(link, **PHONE), visit(link, **PHONE)
    for phone, name in zip(phones, ["Ada", "Bob"], strict=True):
        phone.fill("Your name", name)
        phone.press("Join")
        phone.sees("You are in.")
    ada.say("Good luck")
    tv = visit(f"{link}tv/")
    expect(tv.page.locator("#names li")).to_have_text(["Ada", "Bob"])
    for screen in ada, bob, tv:
        timers.hold(screen.page, timers.ROUND_RESULTS)

    def race(*in_order):
        for phone in in_order:
            phone.table.wait_for(seq=0)
        expect(tv.page.locator("#clock")).to_be_visible()
        for phone in in_order:
            phone.table.skip(moves_to(5)[:-1])
            phone.table.click(moves_to(5)[-1])
            expect(phone.table.element).to_be_hidden()
        for screen in ada, bob, tv:
            timers.end(screen.page, timers.ROUND_RESULTS)

    olga.post(f"events/{code_of(link)}/start/")
    race(ada, bob)
    for screen, table in (ada, "#standings"), (bob, "#standings"), (tv, "#points"):
        sees_table(screen, table, "1st Ada 2 2", "2nd Bob 1 1")
    backstage.end_pause(link)
    bob.table.wait_for(seq=0)
    bob.go(link)  # as on a second device
    race(ada, bob)

    for screen in ada, bob, tv:
        screen.sees("Ada is the champion")
    bob.sees("You came 2nd, with 2 points.")
    expect(bob.chat_messages).to_have_text(["Ada Good luck"])
    bob.page.get_by_text("Won by Ada").click()
    sees_table(bob, "#evenings", "1st Ada 2 2 4", "2nd Bob 1 1 2")
    audit(bob, "an event that is over")


def test_an_organiser_sets_one_up_in_their_own_time_and_keeps_someone_out(visit, scripts):
    olga = visit(timezone_id="Asia/Tokyo", locale="en-GB", **PHONE).be_member("Oona")
    olga.go("/events/")
    olga.follow("New event")
    olga.fill("Name", "<b>Club</b> night")
    olga.fill("Starts", f"{datetime.now(UTC) + timedelta(days=3):%Y-%m-%d}T19:30")
    olga.press("Create event")
    olga.sees("at 19:30, your time")
    expect(olga.page.get_by_role("heading", level=1)).to_have_text("<b>Club</b> night")
    expect(olga.page.get_by_role("timer")).to_have_text(re.compile(r"^[23] days"))
    route = f"events/{code_of(olga.page.url)}"

    [troll] = scripts("Troll")
    assert troll.post(f"{route}/join/")["starts_at"].endswith("T10:30:00.000Z")
    troll.post(f"{route}/chat/", text="Boo")
    expect(olga.chat_messages).to_have_text(["Troll Boo"])
    audit(olga, "an event that is to come")
    olga.open_players()
    overhang = "list => list.parentNode.scrollWidth - list.parentNode.clientWidth"
    assert olga.page.locator("#entrants").evaluate(overhang) == 0
    olga.remove("Troll", "Remove and keep out")
    expect(olga.chat_messages).to_have_count(0)
    olga.sees("Kept out")

    olga.close_sheet()
    olga.press("More")
    olga.press("Cancel the event")
    olga.press("Cancel it")
    olga.sees("This event was cancelled")
    expect(olga.page.get_by_role("link", name="Update your calendar")).to_be_visible()


def test_a_newcomer_waits_for_the_yes_of_an_organiser_who_has_kept_someone_out(visit, scripts):
    olga = visit(**PHONE).be_member("Orla")
    link = olga.ask("events/", {"name": "Club night"})["url"]
    [troll] = scripts("Troll")
    troll.post(f"events/{code_of(link)}/join/")
    olga.ask(f"events/{code_of(link)}/remove/", {"player": troll.player, "keep_out": True})
    olga.go("/rules/")
    gil = visit(link, **PHONE)
    gil.fill("Your name", "Gil")
    gil.press("Join")
    gil.sees("You have asked to join.")
    gil.sees("The chat is for those who are in the event.")

    olga.sees("has someone waiting for you")
    olga.follow("Open")
    audit(olga, "a desk with someone waiting")
    olga.press("Let in Gil")

    gil.sees("You are in.")
    gil.say("Thanks")
    olga.follow("Club night")
    expect(olga.chat_messages).to_have_text(["Gil Thanks"])


def test_a_round_calls_its_players_wherever_they_are(visit, server):
    olga = Script(server, "Odile", PASSWORD)
    link, other = (olga.post("events/", name=name)["url"] for name in ("Club night", "Other"))
    learner, elsewhere = visit().be_guest("Lee"), visit().be_member("Elsa")
    waiter, reader = visit().be_guest("Wes"), visit().be_guest("Rae")
    for visitor in (learner, elsewhere, waiter, reader):
        visitor.go(link)
        visitor.press("Join")
        visitor.sees("You are in.")
    learner.follow("New to it? Learn in two minutes")
    elsewhere.go(other)
    reader.go("/rules/")
    waiter.be_member("Wesley")  # as in another tab
    reader.be_member("Rachel")
    expect(waiter.seat("Wesley")).to_contain_text("you")

    race = olga.post(f"events/{code_of(link)}/start/")["race"]

    for visitor in (learner, elsewhere, reader):
        visitor.sees("Club night has begun round 1, and you are in it")
    expect(waiter.page).to_have_url(f"{server.url}/r/{race}/")


REFUSE_THE_FIRST_LOCK = """window.asked = 0;
navigator.wakeLock.request = async () => asked++ ? { release() {} } : Promise.reject()"""


def test_a_waiting_phone_asks_again_at_a_tap_to_stay_awake(visit, server):
    link = Script(server, "Olive", PASSWORD).post("events/", name="Club night")["url"]
    phone = visit(**PHONE).be_guest("Pat")
    phone.go(link)
    phone.page.evaluate(f"() => {{ {REFUSE_THE_FIRST_LOCK} }}")
    phone.press("Join")
    phone.sees("You are in.")
    assert phone.page.evaluate("asked") == 1

    for _ in range(2):
        phone.page.get_by_role("heading", level=1).click()

    assert phone.page.evaluate("asked") == 2


def test_a_guest_invites_a_program_from_the_lobby(visit, scripts):
    [anyone] = scripts("Anyone")
    anyone.post("accounts/", username="Robo", password=PASSWORD, program=True)
    host = visit(**PHONE).be_guest("Gil")
    host.create_race()

    invite(host, "Robo")

    host.sees("Invited Robo.")


def test_an_invitation_appears_on_any_page_and_a_rival_takes_one_tap(visit, server):
    host, friend = visit().be_member("Ines"), visit(**PHONE).be_member("Ivo")
    friend.go("/rules/")
    link = host.create_race()
    invite(host, " IVO")
    host.close_sheet()

    friend.sees("Ines invites you to a race")
    friend.press("Join")
    expect(host.seat("Ivo")).to_be_visible()
    assert friend.page.url == link

    host.press("Start")
    host.resign()
    friend.resign()
    friend.go("/leaderboard/")
    host.create_race()
    host.press("Invite")
    host.press("Invite Ivo")
    friend.sees("Ines invites you to a race")
    friend.press("Not now")
    expect(friend.page.locator("#toast")).to_be_hidden()
    friend.go("/inbox/")
    friend.page.get_by_role("button", name="Block Ines").first.click()
    friend.sees("Unblock")
