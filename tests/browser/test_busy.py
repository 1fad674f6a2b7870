"""A page that finds a queue full asks again by itself."""

import sys

from playwright.sync_api import expect

from tests.browser import timers
from tests.browser.visitor import PASSWORD, UPRIGHT
from tests.server import Server
from tests.vectors import vector

RETRY_MS = 1000
# `emperor`, with each queue full for the first who asks.
CROWDED = """
from emperor_site.cli import main
from emperor_site.common.queues import WorkQueue

asked, take_place = set(), WorkQueue.place

def place(queue):
    full = WorkQueue(0, queue._complaint) if queue not in asked else queue
    asked.add(queue)
    return take_place(full)

WorkQueue.place = place
main()
"""


def test_a_sign_up_and_a_hint_get_through_after_a_refusal(visit, tmp_path):
    Server(tmp_path).prepare()
    with Server(tmp_path, command=[sys.executable, "-c", CROWDED]) as crowded:
        ada = visit("/", through=crowded, viewport=UPRIGHT)
        ada.tolerate("429")
        timers.hold(ada.page, RETRY_MS)
        ada.follow_in_header("Sign up")
        ada.fill("Username", "ada")
        ada.fill("Password", PASSWORD)
        ada.fill("Password again", PASSWORD)
        ada.press("Sign up")
        ada.sees("Many people are signing in just now. This page tries again by itself")
        timers.end(ada.page, RETRY_MS)
        expect(ada.page.get_by_role("navigation")).to_contain_text("ada")

        ada.play_solo(seed=vector("won")["seed"])
        ada.press("Hint")
        with (
            ada.page.expect_response(lambda answer: answer.status == 429),
            ada.page.expect_response(lambda answer: answer.ok and "/hint/" in answer.url),
        ):
            ada.press("Show the hint")
            timers.end(ada.page, RETRY_MS)
        expect(ada.page.get_by_text("just now")).to_have_count(0)
        ada.page.goto("about:blank")  # before its server goes
