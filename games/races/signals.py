"""How the core reaches features, which it does not import. Each app's `receivers.py` listens.

The sender is the `Race` model, and the argument `race` is the race. Unless it says otherwise, a
signal is sent with the race locked, in the transaction of the step.
"""

from django.dispatch import Signal

# `user` wants to take a seat or to write in the chat. A receiver may raise a `Refusal`.
taking_part = Signal()

# Every game has ended, and `people` are the seats that people played. It is sent once.
race_finished = Signal()

# The race is over: finished, with all that follows from its results, or cancelled.
race_ended = Signal()

# It has been read, with no lock, as `summary`. Each receiver returns fields of its `RaceState`.
race_loaded = Signal()
