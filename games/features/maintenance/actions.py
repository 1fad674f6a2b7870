"""Turning maintenance on and off. Each returns whether it changed anything."""

from django.db import transaction

from accounts import names
from emperor_site.common import steady
from games.models.maintenance import MAX_MESSAGE_LENGTH
from games.races import maintenance


@transaction.atomic
def turn_on(message: str | None = None) -> bool:
    """If it is on already, a `message` replaces the one that it has."""
    state = maintenance.lock(to_switch=True)
    message = state.message if message is None else _tidy(message)
    if state.is_on and message == state.message:
        return False
    if not state.is_on:
        state.is_on, state.is_holding, state.switched_at = True, True, steady.now()
    state.message = message
    state.save()
    return True


@transaction.atomic
def turn_off() -> bool:
    """It leaves what has waited to a worker, as the server may be stopped just now."""
    state = maintenance.lock(to_switch=True)
    if not state.is_on:
        return False
    state.is_on, state.message, state.switched_at = False, "", steady.now()
    state.save()
    return True


def _tidy(message: str) -> str:
    return names.tidy(message) and names.tidy_text(message, "message", MAX_MESSAGE_LENGTH)
