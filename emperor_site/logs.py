"""The formatter and filters that settings.LOGGING names."""

import logging
import re
import time
from asyncio import CancelledError

# Where the cause is outside the program, and a traceback would only bury the message.
_NOT_OUR_FAULT = ("django.security.", "django.request", "channels_redis.")
# A guest's private link, a reset link or a join link, also if quoted within another address.
_PRIVATE_LINK = re.compile(
    r"(?i)((?:guest(?:/|%2F)+link|accounts(?:/|%2F)+join|reset)(?:/|%2F)+)[^\s'\"]+"
)


class WithoutSecrets(logging.Formatter):
    """Libraries log the paths of requests, and some paths let their reader in."""

    def format(self, record: logging.LogRecord) -> str:
        return _PRIVATE_LINK.sub(r"\1[hidden]", super().format(record))


class OneLine(logging.Filter):
    """Logs a client's bad request, or a failure to reach Redis, without a traceback."""

    def filter(self, record: logging.LogRecord) -> bool:
        is_our_crash = record.name == "django.request" and getattr(record, "status_code", 0) == 500
        if record.exc_info and record.name.startswith(_NOT_OUR_FAULT) and not is_our_crash:
            record.msg, record.args = "%s: %r", (record.getMessage(), record.exc_info[1])
            record.exc_info = None
        return True


class NotCancelled(logging.Filter):
    """When a client hangs up, asgiref can leave the cancelled call unread. That is no fault."""

    def filter(self, record: logging.LogRecord) -> bool:
        return not (record.exc_info and record.exc_info[0] is CancelledError)


class OnceAMinute(logging.Filter):
    """For a logger that reports each failed retry, or each refusal of a crowd."""

    def __init__(self) -> None:
        super().__init__()
        self._quiet_until: dict[str, float] = {}  # by logger

    def filter(self, record: logging.LogRecord) -> bool:
        if (now := time.monotonic()) < self._quiet_until.get(record.name, 0):
            return False
        self._quiet_until[record.name] = now + 60
        return True


class NotUnavailable(logging.Filter):
    """Django reports each answer of 503. Its cause is logged already."""

    def filter(self, record: logging.LogRecord) -> bool:
        return getattr(record, "status_code", 0) != 503
