from django.db import models
from django.utils.translation import gettext_lazy as _

from .race import Race
from .seat import ListedPerson, Person

MAX_MESSAGE_LENGTH = 300


class Remark(Person):
    """A chat message: in a race, or else in an event between its rounds.

    With `aside`, it is held back from those who are still playing. That field and this model keep
    their names because the API, the admin's addresses and its permissions were released with them.
    """

    race = models.ForeignKey(Race, models.CASCADE, null=True, related_name="chat")
    event = models.ForeignKey("Event", models.CASCADE, null=True, related_name="chat")
    text = models.CharField(max_length=MAX_MESSAGE_LENGTH)
    aside = models.BooleanField(help_text="Said during the race by someone who was not playing.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = _("chat message")
        verbose_name_plural = _("chat messages")

    def __str__(self) -> str:
        return f"Message {self.pk}"


class Mute(ListedPerson):
    """Someone whom the host has silenced in a race."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="mutes", db_index=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["race", "user"], name="one_mute_a_person")]
