"""What a finished race gives is worked out once, and sent as the same bytes to everyone."""

import gzip
import multiprocessing

import pytest

from games.engine import Playthrough
from games.features.moderation.actions import void_game
from games.models import Game
from games.races import logs
from games.races.visibility import finished
from tests.people import ok, refusal, rows

FILES = ["record", "replay"]


@pytest.fixture
def code(ada, bob):
    code = ada.start(bob)
    ada.play(code, ["draw", "draw"])
    for player in (ada, bob):
        ok(player.do("resign", code))
    return code


def get(person, code, name, **headers):
    return person.client.get(f"/api/v1/races/{code}/{name}/", headers=headers)


@pytest.mark.parametrize("name", FILES)
def test_a_file_comes_compressed_and_not_again_to_whoever_has_it(visitor, code, name):
    plain = get(visitor, code, name)
    packed = get(visitor, code, name, accept_encoding="gzip, br")
    again = get(visitor, code, name, if_none_match=plain["ETag"])

    assert "games" in ok(plain)
    assert (gzip.decompress(packed.content), packed["Content-Encoding"]) == (plain.content, "gzip")
    assert (again.status_code, again.content) == (304, b"")


@pytest.mark.parametrize("name", FILES)
def test_a_later_reader_costs_no_read_of_the_logs(ada, visitor, code, name, monkeypatch):
    first = ok(get(ada, code, name))
    monkeypatch.delattr(finished, "recorded_games")

    assert ok(get(visitor, code, name)) == first


def test_a_void_clears_the_record_that_was_kept(visitor, code):
    before = get(visitor, code, "record")

    void_game(Game.objects.get(seats__player="ada"))

    after = get(visitor, code, "record", if_none_match=before["ETag"])
    assert [game["status"] for game in ok(before)["games"]] == ["resigned", "resigned"]
    assert [game["status"] for game in ok(after)["games"]] == ["voided", "resigned"]


def test_a_full_queue_refuses_only_replays_that_are_not_made_yet(visitor, code, monkeypatch):
    with monkeypatch.context() as crowd:
        crowd.setattr(finished.REPLAYS, "places", 0)
        assert refusal(get(visitor, code, "replay")) == (429, "rate_limited")
    made = ok(get(visitor, code, "replay"))

    monkeypatch.setattr(finished.REPLAYS, "places", 0)
    assert ok(get(visitor, code, "replay")) == made


def test_a_worker_has_its_replays_made_in_a_side_process(site, visitor, code):
    before = set(multiprocessing.active_children())

    response = site.begin(visitor, f"/api/v1/races/{code}/replay/").result(30)

    assert len(set(multiprocessing.active_children()) - before) == 1
    assert [step["changes"]["stock"] for step in ok(response)["games"]["ada"]] == [63, 62]


def test_standings_and_series_replay_no_log_and_a_game_is_replayed_once(ada, code, monkeypatch):
    logs._cache.clear()
    logs._ended.clear()
    with monkeypatch.context() as tallies_only:
        tallies_only.delattr(Playthrough, "replay")
        assert rows(ada.race(code), "seq") == [("ada", 2), ("bob", 0)]
        assert len(ok(get(ada, code, "series"))["standings"]) == 2
    first = ada.game(code)

    monkeypatch.delattr(Playthrough, "replay")
    assert ada.game(code) == first
