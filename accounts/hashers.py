"""Passwords are hashed in a side process, one at a time, so a crowd takes no more memory."""

from functools import partial
from typing import Any

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.utils.translation import gettext_lazy as _

from emperor_site.common import limits
from emperor_site.common.queues import WorkQueue

HASHING = WorkQueue(
    limits.PASSWORDS_UNDER_WAY, _("Many people are signing in just now."), longest_pause=6
)


class Hasher(Argon2PasswordHasher):
    # OWASP's minimum for Argon2id. Django's own take 100 MB each.
    memory_cost, time_cost, parallelism = 19 * 1024, 2, 1

    def encode(self, password: str, salt: str) -> str:
        hasher = PasswordHasher(self.time_cost, self.memory_cost, self.parallelism)
        hashed = HASHING.run(partial(hasher.hash, salt=salt.encode()), password)
        return f"{self.algorithm}{hashed}"

    def verify(self, password: str, encoded: str) -> bool:
        try:
            stored = encoded[encoded.index("$") :]  # it names its own parameters
            return HASHING.run(PasswordHasher().verify, stored, password)
        except VerificationError:
            return False

    def must_update(self, encoded: str) -> bool:
        """A stronger hash stays, because a new one would sign its user out everywhere else."""
        used: dict[str, Any] = self.decode(encoded)
        return bool(used["memory_cost"] < self.memory_cost or used["time_cost"] < self.time_cost)
