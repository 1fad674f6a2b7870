"""A page's timers, held until a test ends them, so that what passes in seconds cannot be missed.

A timer is known only by its length, so holding one holds all that are as long.
"""

from tests.server import wait_until

# In milliseconds, as the pages' sources have them.
NOTICES = (NOTICE := 4000, 12_000)  # held in every tab. The longer tells of moves that were lost
BANNERS = (3000, 6000)
WAITING_GESTURE = 3000
SILENT_SOCKET = (5000, 8000)  # until a page gives up on a ping, and on connecting
PODIUM = 8000
ROUND_RESULTS = 10_000

_HOLD = """if (!window.heldLengths) {
  const [start, stop] = [setTimeout, clearTimeout];
  const held = new Map();
  window.heldLengths = new Set();
  setTimeout = (action, ms, ...rest) => {
    if (!heldLengths.has(ms)) return start(action, ms, ...rest);
    const id = start(action, 2 ** 31 - 1);
    held.set(id, { action, ms });
    return id;
  };
  clearTimeout = (id) => (held.delete(id), stop(id));
  window.endTimers = (length) => {
    const due = [...held].filter(([, { ms }]) => ms === length);
    for (const [id, { action }] of due) if (held.has(id)) clearTimeout(id), action();
    return due.length;
  };
}
for (const ms of %s) heldLengths.add(ms);"""


def script_to_hold(*lengths):
    return _HOLD % list(lengths)


def hold(page, *lengths):
    """Those that start from now on, in this page and the tab's later ones."""
    script = script_to_hold(*lengths)
    page.add_init_script(script)
    page.evaluate(f"() => {{ {script} }}")


def end(page, length):
    """Waits until a timer of this length is held, and runs it."""
    wait_until(lambda: page.evaluate("(length) => endTimers(length)", length))
