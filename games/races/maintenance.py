"""What the core asks about maintenance. `features/maintenance` turns it on and off."""

from datetime import datetime

from django.db import connection

from emperor_site.common.database import Lock, fetch
from emperor_site.common.json_data import Json
from emperor_site.common.refusals import UnderMaintenance
from games.models import Maintenance


def current() -> Maintenance:
    return Maintenance.objects.first() or Maintenance(pk=1)


def lock(*, to_switch: bool = False) -> Maintenance:
    """Until the transaction ends, nobody else turns it on or off. Starts share this lock.

    So once it is on, every race that got past it has been committed, and can be waited for.
    """
    if connection.vendor == "postgresql":  # on SQLite, a transaction has the only lock
        function = "pg_advisory_xact_lock" if to_switch else "pg_advisory_xact_lock_shared"
        fetch(f"SELECT {function}(%s, 0)", [Lock.MAINTENANCE])
    return current()


def require_off() -> None:
    if lock().is_on:
        raise UnderMaintenance


def holds_rounds() -> bool:
    """Also for a moment after its end, until the rounds that have waited have their new times."""
    return lock().is_holding


def not_before_its_end(time: datetime, now: datetime) -> datetime:
    """For counting how long a lobby has been idle, which does not begin during maintenance."""
    state = current()
    return now if state.is_on else max(time, state.switched_at or time)


def notice() -> Json | None:
    """What pages, sockets and the API show while it is on."""
    state = current()
    return {"message": state.message} if state.is_on else None
