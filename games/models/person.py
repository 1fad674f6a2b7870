from typing import Any

from django.db import models

from accounts import names
from accounts.models import User


class Person(models.Model):
    """Someone's part in a race. It keeps their key and name, and so outlives their account."""

    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="%(class)ss")
    player = models.CharField(max_length=3 * names.MAX_LENGTH)
    name = models.CharField(max_length=names.MAX_LENGTH)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @classmethod
    def fields_for(cls, user: User) -> dict[str, Any]:
        return {"user": user, "player": user.player, "name": user.name}
