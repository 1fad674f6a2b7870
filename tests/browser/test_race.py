"""The product's main job, from signing up to an admin's review."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PASSWORD, UPRIGHT
from tests.browser.waiting import appears
from tests.vectors import vector

WON = vector("won")


def sees_progress(reader, name, foundations):
    row = reader.standing(name)
    expect(row.get_by_role("img")).to_have_accessible_name(
        f"Cards on the foundations: {', '.join(map(str, foundations))}"
    )
    expect(row.locator(".score")).to_have_text(str(sum(foundations)))


@pytest.mark.slow
def test_two_people_race_one_seed_while_a_third_watches_and_an_admin_reviews(
    visit, server, backstage
):
    ada = visit("/").sign_up("Ada")
    link = ada.create_race_by_form(seed=WON["seed"], countdown=2, listed=True)
    bob = visit(link).sign_up("Bob")
    assert bob.page.url == link
    bob.press("Join")

    watcher = visit("/")
    watcher.page.get_by_role("link").filter(has_text="Ada, Bob").first.click()  # the newest
    watcher.sees("2 of 8 seats")
    ada.press("Ready")
    bob.press("Ready")
    ada.table.wait_for(seq=0)
    bob.table.wait_for(seq=0)
    tops = [column["cards"] for column in bob.table.board()["columns"]]
    assert tops == [[card] for card in WON["deal"].split()[30:40]]

    bob.table.skip(WON["moves"][:30])
    bob.table.play(WON["moves"][30:40], by=bob.table.drag)
    bobs = bob.table.board()["foundations"]
    assert sum(bobs) > 0
    for reader in ada, bob, watcher:
        sees_progress(reader, "Bob", bobs)
    expect(watcher.board_of("Bob").element.locator(".masked").first).to_be_attached()
    expect(ada.page.locator('[data-pile="stock"]')).to_have_count(1)

    ada.table.play(WON["moves"][:10])
    ada.table.skip(WON["moves"][10:150])
    for reader in ada, bob, watcher:
        sees_progress(reader, "Ada", [13, 0, 10, 4, 6, 1, 5, 1])
        expect(reader.standing("Ada")).to_contain_text("1st")
    expect(watcher.board_of("Ada").cards("f1")).to_have_count(13)

    ada.table.play(WON["moves"][150:156], by=ada.table.drag)
    ada.table.skip(WON["moves"][156:-5])
    ada.table.play(WON["moves"][-5:-1])
    ada.table.click(WON["moves"][-1])
    ada.sees("You crossed the line in")
    for reader in ada, bob, watcher:
        sees_progress(reader, "Ada", [13] * 8)
    expect(bob.page.locator("#clock")).to_have_text(re.compile(r"^(3:00|2:\d\d)$"))
    appears(ada.board_of("Bob").cards("w").last)  # her page asks for boards only once she is done
    assert ada.board_of("Bob").board() == bob.table.board()

    bob.resign_by_button()
    for reader in ada, bob, watcher:
        reader.sees("Ada wins with all 104 cards")
        reader.sees_places(
            "1st Ada Won 104",
            f"2nd Bob Stopped {sum(bobs)}",
        )
    expect(ada.page.get_by_role("heading", level=1)).to_have_text("All 104 cards home!")
    expect(ada.page.locator("#keepsake")).to_contain_text("Ada")
    watcher.press("Verify")
    expect(watcher.page.locator("#seed")).to_have_text(WON["seed"])
    watcher.sees(WON["commitment"])
    with watcher.page.expect_download() as download:
        watcher.follow("Download record")
    assert server.run("verify", download.value.path(), check=False).returncode == 0

    backstage.create_superuser("referee", PASSWORD)
    admin = visit("/admin/games/game/")
    admin.fill("Username:", "referee")
    admin.fill("Password:", PASSWORD)
    admin.press("Log in")
    games = admin.page.locator("#result_list tbody tr").filter(has_text=link.split("/")[-2])
    games.filter(has_text="Ada").locator('a[href^="/admin/games/game/"]').first.click()
    expect(admin.page).to_have_url(re.compile(r"/admin/games/game/\d+/change/"))
    expect(admin.page.locator("[data-pile] [data-card]").first).to_be_attached()
    admin.sees(WON["moves"][0])


def test_the_first_link_leads_on_between_races_and_old_results_tell_of_the_next(visit, scripts):
    [host] = scripts("Hana")
    link = host.host()
    player = visit().join_as_guest(link, "Gil")
    host.do("start", link)
    host.do("resign", link)
    player.resign()
    player.sees("Results ·")
    second = host.do("start", host.do("rematch", link)["url"])["url"]
    player.sees("Go to the race under way")
    host.do("resign", second)

    latecomer = visit(link)
    latecomer.sees("Results · Emperor · race 2")
    host.do("rematch", second)

    expect(latecomer.page.locator("button.format")).to_contain_text("race 3")


def test_the_standings_show_the_best_that_decides_the_place(visit, scripts):
    leader, second = scripts("Alexandra", "Sid")
    link = leader.start(second, seed=WON["seed"], restarts=True)

    leader.play(link, [*WON["moves"][:21], "undo"])

    with leader.socket(link):  # or after 8 s, "Away" takes the place of these words
        standing = visit(link, viewport=UPRIGHT).standing("Alexandra")
        expect(standing).to_contain_text(re.compile(r"1st\s+Alexandra\s+Back to 1\s+2"))
        expect(standing.get_by_text("Back to 1")).to_be_visible()
        assert (
            standing.locator("bdi").evaluate("(name) => name.scrollWidth - name.clientWidth") == 0
        )

        leader.play(link, ["restart"])
        expect(standing).to_contain_text(re.compile(r"1st\s+Alexandra\s+Restarted\s+2"))
