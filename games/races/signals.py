"""How the core reaches features, which it does not import. Each app's `receivers.py` listens.

The sender is the `Race` model, and the argument `race` is the race. Except for the last two, a
signal is sent with its races locked, in the transaction that changes them. No receiver may count on
another of the same signal having run.
"""

from django.dispatch import Signal

# `user` wants to take a seat or to write in the chat. A receiver may raise a `Refusal`.
taking_part = Signal()

# Someone has joined or left a quick race's lobby. The race is saved afterwards.
quick_lobby_changed = Signal()

# A quick race's countdown is about to begin, so its field must be made up. It is saved afterwards.
quick_lobby_closing = Signal()

# Sent before `race_finished`, with the same arguments, for a race that is rated, or is quick.
rated_race_finished = Signal()
quick_race_finished = Signal()

# Every game has ended, and `people` are the seats that people played. It is sent once.
race_finished = Signal()

# The race is over: finished, with all that follows from its results, or cancelled.
race_ended = Signal()

# All unfinished races have been moved by `gap`. Of that, `lost` was an outage. It has no `race`.
times_moved = Signal()

# The race has been read into `summary`, with no lock. Each receiver returns `RaceState` fields.
race_loaded = Signal()

# `clients` play or watch the running race `code`. It has no `race`. It may be sent on the event
# loop, and for a move, so a receiver must make no query.
race_accessed = Signal()
