from datetime import UTC, datetime
from typing import Any

Json = dict[str, Any]


def moment(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
