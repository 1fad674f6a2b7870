"""People come and go, and so do their connections. The race is none the worse."""

from playwright.sync_api import expect

from tests.browser.visitor import PASSWORD, UPRIGHT
from tests.server import wait_until
from tests.vectors import vector

WON = vector("won")


def test_a_reload_and_another_device_show_the_same_board_score_and_deadline(visit):
    desk = visit().be_member("Roamer").play_solo(seed=WON["seed"], time_limit=600)
    desk.table.skip(WON["moves"][:17])
    desk.table.play(WON["moves"][17:20])
    board = desk.table.board()
    desk.page.reload()
    phone = visit(f"/accounts/login/?next={desk.path}", viewport=UPRIGHT)
    phone.fill("Username", "roamer")
    phone.fill("Password", PASSWORD)
    phone.press("Sign in")

    for device in desk, phone:
        device.table.wait_for(seq=20)
        assert device.table.board() == board
        expect(device.standing("Roamer").locator(".score")).to_have_text("1")
    wait_until(lambda: len({d.page.inner_text("#clock") for d in (desk, phone)}) == 1)


def test_a_player_who_was_cut_off_at_the_start_gets_the_board_on_coming_back(
    visit, scripts, network
):
    [host] = scripts("Hana")
    link = host.host()
    late = visit(through=network).join_as_guest(link, "Gil")
    network.lose("requests", "answers")
    host.do("start", link)
    network.mend()
    late.table.wait_for(seq=0)
    assert late.table.board()["stock"] == 64


def test_the_page_goes_on_pinging_while_it_hears_a_rivals_moves(visit, scripts):
    [rival] = scripts("Hana")
    link = rival.start()
    watcher = visit()
    sent = watcher.frames("sent")
    watcher.go(link)
    ping = '{"type":"ping"}'
    for _ in range(64):
        rival.play(link, ["draw"])
        watcher.page.wait_for_timeout(200)
        if sent.count(ping) >= 3:
            break
    assert [frame for frame in sent if '"look"' not in frame][:3] == [ping] * 3


def test_the_next_player_stands_in_for_an_owner_who_has_been_gone_a_minute_until_they_are_back(
    visit, scripts, backstage
):
    [host] = scripts("Hana")
    link = host.host()
    heir = visit().join_as_guest(link, "Gil")
    expect(heir.button("Start")).to_be_hidden()

    backstage.has_been_gone(link, "Hana", minutes=1)
    heir.sees("Gil’s race")
    expect(heir.seat("Hana")).to_contain_text("Away")
    heir.change_settings(undo="off")
    expect(heir.button("Remove Hana")).to_be_hidden()

    with host.socket(link):  # or after 8 s she is away again
        host.do("ready", link, ready=True)
        heir.sees("Hana’s race")
        expect(heir.button("Start")).to_be_hidden()


def test_a_dead_lobby_closes_and_a_rematch_brings_its_link_back(visit, scripts, backstage):
    [host] = scripts("Hana")
    link = host.host(listed=True)
    backstage.has_been_gone(link, "Hana", minutes=16)

    visitor = visit(link)
    visitor.sees("This race was cancelled")
    visitor.fill("Your name", "Gil")
    visitor.press("Rematch")
    visitor.sees("Gil’s race")
    visit(link).sees("Gil’s race")
