"""An event of three rounds, and the pages that follow it."""

from itertools import count

from tests.browser import timers
from tests.browser.resources import TRACK_RESOURCES
from tests.browser.scripts import Script
from tests.browser.visitor import PASSWORD
from tests.server import wait_until

_numbers = count()
# With its pause at the longest, results stay for 10 s, and a round starts only when it is told to.
PAUSE = 600
NOTE_TOASTS = """window.toasts = 0;
new MutationObserver(() => toasts += document.querySelectorAll("#toast").length)
  .observe(document, { childList: true, subtree: true });"""
IS_CONNECTED = """sockets.length && sockets.every((one) => one.readyState !== WebSocket.CONNECTING)
  && [...document.images].every((one) => one.complete)"""


class Club:
    """An event, whose organiser plays through the API."""

    def __init__(self, server, name="Club night", **race_settings):
        self.organiser = Script(server, f"Organiser{next(_numbers)}", PASSWORD)
        settings = {"countdown": 0, "winnable": False, **race_settings}
        made = self.organiser.post(
            "events/", name=name, rounds=3, pause=PAUSE, race_settings=settings
        )
        self.code, self.path = made["code"], f"/e/{made['code']}/"
        self.do("join")

    def do(self, action, by=None, **body):
        return (by or self.organiser).post(f"events/{self.code}/{action}/", **body)

    def start_round(self):
        """The organiser moves, or after 30 s the round could end them as a no-show."""
        path = f"/r/{self.do('start')['race']}/"
        self.organiser.play(path, ["draw"])
        return path

    def open(self, visitor, page=""):
        visitor.page.add_init_script(TRACK_RESOURCES + NOTE_TOASTS)
        timers.hold(visitor.page, timers.ROUND_RESULTS, *timers.SILENT_SOCKET)
        visitor.go(self.path + page)
        wait_until(lambda: visitor.page.evaluate(IS_CONNECTED))
        return visitor

    def enter(self, visitor):
        self.open(visitor).press("Join")
        visitor.sees("You are in.")
        wait_until(lambda: visitor.page.evaluate(IS_CONNECTED))
        return visitor
