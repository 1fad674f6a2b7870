"""The profile, the leaderboard and the daily deal."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.scripts import Script, resign
from tests.browser.visitor import PASSWORD, UPRIGHT
from tests.vectors import vector

LONG = "W" * 29


def rated_race(server, *usernames):
    host, *others = members = [Script(server, name, PASSWORD) for name in usernames]
    link = host.start(*others, rated=True, variant="forty-thieves")
    for member in members:
        member.play(link, ["draw"] * 10)
    resign(link, *members)
    return members


def test_a_profile_shows_the_record_against_its_reader_and_leads_to_a_replay(server, visit):
    host, rival = rated_race(server, f"{LONG}1", "Profiled")
    resign(host.start(rival), host, rival)
    reader = visit("/accounts/login/?next=/players/PROFILED/")
    reader.fill("Username", f"{LONG}1")
    reader.fill("Password", PASSWORD)
    reader.press("Sign in")

    expect(reader.page.locator("#head-to-head dd")).to_have_text(["0", "2", "0"])
    expect(reader.page.get_by_role("img", name="The last 2 games")).to_be_visible()
    audit(reader, "profile")
    reader.follow("Emperor Replay")
    reader.sees("a draw")


def test_a_profile_goes_by_its_readers_days_and_weeks(server, visit, backstage):
    today = datetime.now(UTC).replace(hour=8, minute=58)
    monday = today - timedelta(days=today.weekday() + 7)  # 22:58 on Sunday, in Honolulu
    host, rival = Script(server, "Kai", PASSWORD), Script(server, "Noe", PASSWORD)
    for _ in range(2):
        resign(link := host.start(rival), host, rival)
        backstage.finished_at(link, monday)

    reader = visit("/players/kai/", timezone_id="Pacific/Honolulu")

    sunday, week = monday - timedelta(days=1), monday - timedelta(days=7)
    day = re.compile(f"^{sunday.day} {sunday:%b}t? {sunday.year}$")
    expect(reader.page.locator("main time")).to_have_text([day] * 6)
    expect(reader.page.locator("#progress")).to_contain_text(f"From {week.day} {week:%B}: 2 games")


def test_old_results_lead_to_a_renamed_member_and_not_to_her_old_name(server, visit, backstage):
    host, rival = Script(server, "Cyd", PASSWORD), Script(server, "Dov", PASSWORD)
    resign(link := host.start(rival), host, rival)
    backstage.rename("Cyd", "Cydney")
    Script(server, "Cyd", PASSWORD)

    reader = visit(link)
    reader.follow("Cyd")

    assert reader.path == "/players/cydney/"


def test_the_leaderboard_marks_a_new_player_and_leads_to_their_profile(server, visit):
    rated_race(server, f"{LONG}2", "Climber")
    reader = visit("/", viewport=UPRIGHT)

    reader.follow_in_header("Leaderboard")
    reader.follow("Forty Thieves")

    expect(reader.page.get_by_role("row", name="Climber")).to_contain_text("Provisional")
    audit(reader, "leaderboard")
    reader.page.get_by_role("link", name="Climber").click()
    expect(reader.page.get_by_role("heading", level=1)).to_have_text("Climber")


@pytest.mark.usefixtures("one_day")
def test_a_visitor_plays_the_daily_deal_and_copies_the_result_over_plain_http(visit, backstage):
    backstage.stock_pool(vector("won", "rank-and-file"))
    player = visit("/", permissions=["clipboard-read"])
    player.follow_in_header("Daily")
    player.fill("Your name", "Early Bird")
    player.press("Play Rank and File")
    expect(player.button("I'm done")).to_be_visible()
    player.table.wait_for(seq=0)
    player.resign()
    player.sees("finished with 0 cards")

    player.follow("See the day\u2019s table")
    expect(player.page.get_by_role("row", name="Early Bird guest")).to_be_visible()
    expect(player.page.locator("#streak dd")).to_have_text("1 day")
    audit(player, "daily")
    # Only a secure origin has the clipboard API, and loopback counts as one.
    player.page.evaluate(
        "window.reader = navigator.clipboard, delete Navigator.prototype.clipboard"
    )
    player.press("Copy result")

    player.sees("Copied.")
    line = player.page.evaluate("reader.readText()")
    result, link = line.rsplit(maxsplit=1)
    assert re.fullmatch(r"Daily Rank and File [\d-]{10} □{8} 0/104", result)
    assert link.endswith("/daily/?variant=rank-and-file")


@pytest.mark.usefixtures("one_day")
def test_the_daily_page_tells_the_local_time_and_knows_when_its_day_is_over(visit):
    reader = visit("/", timezone_id="Etc/GMT+8", locale="en-GB")
    reader.page.clock.install()
    reader.follow_in_header("Daily")
    reader.sees("at 16:00, your time")

    reader.page.clock.fast_forward("24:00:00")

    reader.sees("This day is over.")
    expect(reader.button("Play Emperor")).to_be_hidden()
