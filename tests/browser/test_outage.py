import re

import pytest

from tests.browser.network import WHEN_CUT
from tests.browser.scripts import Script
from tests.browser.visitor import UPRIGHT
from tests.server import Server
from tests.services.test_outages import Clocks, kill
from tests.vectors import moves_to, vector

AN_HOUR_PASSES = """() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 3_600_000;
}"""


@pytest.mark.slow
def test_a_winning_move_made_while_the_server_is_away_wins_and_the_player_is_told(visit, tmp_path):
    clocks, (*line, winning_move) = Clocks(tmp_path), moves_to(20)
    with Server(tmp_path / "data", command=clocks.command).prepare() as server:
        ada, bob = visit(through=server, viewport=UPRIGHT).be_guest("Ada"), Script(server, "Bob")
        for complaint in (*WHEN_CUT, "ERR_CONNECTION_REFUSED"):
            ada.tolerate(complaint)
        link = ada.create_race(seed=vector("won")["seed"], target=20, time_limit=300)
        bob.do("join", link)
        ada.press("Start")
        ada.table.wait_for(seq=0)
        ada.table.skip(line)

        server.kill()
        ada.table.click(winning_move)
        ada.page.evaluate(AN_HOUR_PASSES)
        ada.sees("Stay here. If the server is away, you get that time back.")
        kill([server], clocks)

        ada.sees("The clock waited for the server.")
        bob.do("resign", link)
        ada.sees_places("1st Ada", "2nd Bob")
        ada.sees(re.compile(r"The server was away for 1:0\d:\d\d. That time was given back."))
