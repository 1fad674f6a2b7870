"""Reading a race only reads, unless the race is overdue."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Race
from games.races.reading import current_race, with_more_boards, with_new_chat
from tests.people import ok

READS = [
    *(f"/api/v1/races/{{}}/{route}" for route in ("", "game/", "chat/", "series/")),
    *(f"/r/{{}}/{page}" for page in ("", "overlay/", "qr.svg")),
]


def statements(read):
    with CaptureQueriesContext(connection) as queries:
        read()
    return [query["sql"] for query in queries]


@pytest.mark.parametrize("path", READS)
def test_reading_takes_no_lock_and_writes_nothing(ada, bob, clock, path):
    code = ada.start(bob)

    found = statements(lambda: ada.client.get(path.format(code)))

    assert {sql.split()[0] for sql in found} == {"SELECT"}
    assert not [sql for sql in found if "FOR UPDATE" in sql or "FOR NO KEY UPDATE" in sql]


@pytest.mark.parametrize("path", READS)
def test_reading_an_overdue_race_finishes_it(ada, bob, clock, path):
    code = ada.start(bob, time_limit=60)
    clock.advance(seconds=60)

    assert ada.client.get(path.format(code)).status_code == 200
    assert Race.objects.get().status == "finished"


def test_chat_is_read_without_replaying_a_game(ada, bob):
    code = ada.start(bob)
    ada.play(code, ["draw"])
    for player in (ada, bob):
        ok(player.do("resign", code))
    before = with_more_boards(current_race(code))

    said = statements(lambda: ok(ada.do("chat", code, text="Again?")))
    reread = statements(lambda: with_new_chat(before))

    assert not [sql for sql in said + reread if "games_move" in sql]
    assert [message.text for message in with_new_chat(before).chat] == ["Again?"]


def test_new_chat_is_not_put_into_a_race_that_has_changed_otherwise(ada, bob, cy):
    code = ada.host(bob, countdown=0)
    in_the_lobby = current_race(code)
    ok(ada.do("start", code))
    ok(cy.do("chat", code, text="Draw twice"))

    assert with_new_chat(in_the_lobby) is None
