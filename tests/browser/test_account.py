"""A player looks after their account, and a moderator settles a report."""

from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from accounts.names import MAX_LENGTH
from games.engine import Record
from tests.browser.audit import audit
from tests.browser.scripts import code_of, resign
from tests.browser.visitor import PASSWORD, UPRIGHT


def test_a_member_makes_a_token_takes_their_games_and_leaves(visit):
    leaver = visit("/accounts/login/")
    leaver.follow("Forgot your password?")
    leaver.sees("Ask its admin")
    leaver.sign_up("leaver").play_solo(seed="to keep").resign()
    leaver.sees_places("leaver Stopped")
    results, profile = leaver.path, leaver.page.locator("#places").get_by_role("link")
    expect(profile).to_have_attribute("href", "/players/leaver/")

    leaver.go("/accounts/")
    leaver.page.get_by_text("Scripts and programs").click()
    leaver.press("Create a token")
    leaver.sees("it is not shown again")
    audit(leaver, "account")
    leaver.page.reload()
    expect(leaver.page.get_by_text("Your new token")).to_have_count(0)
    leaver.page.get_by_role("button", name="Revoke Token").click()
    leaver.sees("Revoked 1 token.")

    with leaver.page.expect_download() as download:
        leaver.follow("Download your data")
    with ZipFile(download.value.path()) as archive:
        assert Record.parse(archive.read(archive.namelist()[0])).seed == "to keep"

    leaver.follow("Add e-mail address")
    audit(leaver, "e-mail")
    leaver.fill("E-mail address", "leaver@example.org")
    leaver.fill("Your password", PASSWORD)
    leaver.press("Save")
    leaver.sees("leaver@example.org")

    leaver.follow("Delete your account")
    audit(leaver, "deleting")
    leaver.fill("Your password", PASSWORD)
    leaver.press("Delete my account")
    leaver.sees("Your account is deleted.")
    leaver.tolerate("404")
    assert leaver.page.goto(results).status == 404  # it had no rival


def test_a_guest_takes_their_seat_out_of_a_chat_apps_browser(visit, scripts):
    [ada] = scripts("Ada")
    chat_app = visit(ada.host(), viewport=UPRIGHT).join_by_form("Zoë")
    chat_app.go(f"/accounts/guest/link/?next={chat_app.path}")
    chat_app.press("Copy")
    chat_app.sees("Copied.")
    audit(chat_app, "a guest's private link")
    # The address is what the app's "Open in browser" passes on.
    expect(chat_app.page.get_by_role("textbox")).to_have_value(chat_app.page.url)

    other = visit(chat_app.page.url)
    audit(other, "following a private link")
    other.press("Yes, go on here")

    expect(other.button("Leave")).to_be_visible()
    expect(other.seat("Zoë")).to_have_count(1)


@pytest.mark.slow
def test_an_admin_steps_through_a_reported_game_and_voids_it(backstage, visit, scripts):
    backstage.create_superuser("umpire", PASSWORD)
    suspect, rival = scripts("Suspect", "Rival")
    link = suspect.start(rival)
    suspect.play(link, ["draw"] * 3)
    resign(link, suspect, rival)
    [player] = [r["player"] for r in rival.do("join", link)["standings"] if r["name"] == "Suspect"]
    rival.do("report", link, player=player, reason="Nothing but draws.")
    backstage.assess(link, "Suspect", telling=[[2, "2S", 0.1]])

    umpire = visit(f"/admin/games/report/?q={code_of(link)}")
    audit(umpire, "admin's sign-in")
    umpire.fill("Username:", "umpire")
    umpire.fill("Password:", PASSWORD)
    umpire.press("Log in")
    umpire.page.locator("#result_list tbody a").click()
    umpire.sees("Storage: the log replays to the stored result")
    expect(umpire.page.locator(".pauses svg")).to_be_visible()
    audit(umpire, "admin's report")

    for button, caption in [
        ("Next", "Move 1 of 3: draw"),
        ("End", "Move 3 of 3: draw"),
        ("Back", "Move 2 of 3: draw"),
        ("Deal", "The deal"),
    ]:
        umpire.press(button)
        expect(umpire.page.locator("#replay-caption")).to_have_text(caption)

    umpire.page.get_by_label("Show the hidden cards").check()
    umpire.press("Move 2 turned the 2 of spades. About 1 unseen card in 10 was as good.")
    expect(umpire.page.locator("#replay-caption")).to_have_text("Move 2 of 3: draw")
    expect(umpire.page.locator("[data-pile=w] .hint-from")).to_have_count(1)
    expect(umpire.page.locator(".card.revealed[data-card]")).to_have_count(30)
    expect(umpire.page.locator("#replay-stock li")).to_have_count(62)
    audit(umpire, "admin's hidden cards")

    umpire.follow("Void the result")
    audit(umpire, "admin's measure")
    umpire.fill("Reason", "Not a real try.")
    umpire.press("Void the result")
    umpire.sees("Voided the result.")
    longest, *others = scripts("W" * MAX_LENGTH, "I", "J")  # other tests leave such things too
    longest.start(*others)
    rival.post(f"players/{longest.player}/report-name/")
    umpire.go("/admin/")
    audit(umpire, "admin's front page")
    for kind in "games/race", "games/game", "accounts/user":
        umpire.go(f"/admin/{kind}/?q=Suspect")
        audit(umpire, f"admin's list of {kind}")
        umpire.page.locator("#result_list tbody th a").first.click()
        expect(umpire.page.locator("body")).to_contain_class("change-form")
        audit(umpire, f"admin's {kind}")
    umpire.page.goto(link)
    umpire.sees("A moderator struck this result out")
    umpire.press("Replay")
    expect(umpire.page.locator("#replay .boards .place")).to_have_text(["1st", "–"])
