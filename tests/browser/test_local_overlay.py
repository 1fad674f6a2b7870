"""docs/overlay.html, opened as a file."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.browser.scripts import code_of, resign
from tests.vectors import moves_to, vector

OVERLAY = Path(__file__).parents[2] / "docs" / "overlay.html"


def test_an_overlay_in_a_local_file_follows_a_race_over_a_cut_line_into_its_rematch(
    visit, scripts, network, server
):
    ada, bob = scripts("Ada", "<i>Bob</i>")
    link = ada.start(bob, seed=vector("won")["seed"])
    viewer = visit(through=network, offline=False)  # with an option, the tab is not lent again
    viewer.page.goto(OVERLAY.as_uri())
    rows = viewer.page.get_by_role("listitem")

    viewer.fill("The race’s link", f" {network.url}/r/{code_of(link)}/?results")
    viewer.press("Follow")
    expect(rows).to_have_text(["1 Ada 0", "1 <i>Bob</i> 0"])
    bob.play(link, moves_to(3))
    expect(rows).to_have_text(["1 <i>Bob</i> 3", "2 Ada 0"])

    network.cut()
    ada.play(link, moves_to(5))
    expect(rows).to_have_text(["1 Ada 5", "2 <i>Bob</i> 3"])

    resign(link, ada, bob)
    viewer.sees("Final")
    bob.do("rematch", link)
    expect(rows).to_have_text(["<i>Bob</i> 0"])
    asked = f"fetch('{server.url}/api/v1/races/{code_of(link)}/').then((one) => one.json())"
    assert viewer.page.evaluate(asked)["status"] == "finished"


@pytest.mark.parametrize("origin", ["null", "file://", "https://elsewhere.example"])
def test_the_real_server_lets_a_socket_of_any_origin_watch(server, scripts, origin):
    [ada] = scripts("Ada")
    address = f"{server.url.replace('http', 'ws')}/ws/v1/races/{code_of(ada.host())}/"

    with connect(address, origin=origin, proxy=None) as socket:
        assert json.loads(socket.recv(timeout=30))["race"]["host"] == ada.player
