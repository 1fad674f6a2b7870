"""Hints in their side process."""

import multiprocessing
from contextlib import ExitStack

import pytest

from accounts.models import User
from emperor_site.common import limits, processes
from games.features.learning.actions import place_in_queue, take_hint
from games.features.learning.hint_words import explain_hint
from games.models import Game
from tests.people import ok, refusal
from tests.server import wait_until


@pytest.fixture
def code(site, ada):
    return ada.start(seed="g1", seats=1)


@pytest.fixture
def ask(site, ada, code):
    return lambda: ok(site.post(ada, f"races/{code}/hint/"))


@pytest.fixture
def new_processes(settings):
    settings.POOL = 0  # or the background would start a process to find deals
    before = set(multiprocessing.active_children())
    return lambda: set(multiprocessing.active_children()) - before


def test_the_side_process_gives_the_hint_that_a_shell_gets(new_processes, ask, code):
    hint = take_hint(code, User.objects.get())
    assert not new_processes()

    assert ask() == {"move": hint.move.text, "reason": explain_hint(hint)}
    assert len(new_processes()) == 1


def test_a_full_queue_refuses_a_hint_and_leaves_the_game_unmarked(site, ada, code):
    with ExitStack() as others:
        for other in range(limits.HINTS_UNDER_WAY):
            others.enter_context(place_in_queue(-other))
        response = ada.do("hint", code)

    assert refusal(response) == (429, "rate_limited")
    assert response.json()["retry_after"] in (1, 2)
    assert not Game.objects.get().hinted
    assert ok(ada.do("hint", code))["move"]


def test_one_person_cannot_fill_the_queue(site, ada, code, bob):
    bobs = bob.start(seats=1)
    asker = Game.objects.get(race__code=code).seats.get().user_id

    with place_in_queue(asker), place_in_queue(asker):
        assert refusal(ada.do("hint", code)) == (429, "rate_limited")
        assert ok(bob.do("hint", bobs))["move"]


def test_a_hint_comes_though_its_process_was_killed(new_processes, ask):
    first = ask()
    [process] = new_processes()
    process.kill()

    assert ask() == first


def test_the_process_ends_when_nobody_asks_for_hints(new_processes, ask, monkeypatch):
    first = ask()
    processes.side_processes.stop_if_idle()
    assert new_processes()

    monkeypatch.setattr(processes, "IDLE_SECONDS", 0)

    wait_until(lambda: not new_processes())

    assert ask() == first
