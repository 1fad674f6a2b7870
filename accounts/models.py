"""Users, their API tokens, and the links by which they join."""

import hashlib
from datetime import datetime, timedelta
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from emperor_site.common.bidi import isolate

from . import names, session_rows
from .emblems import Colour, Emblem, any_colour, any_emblem

USERNAME_TAKEN = _("That username is taken.")
_LOOKS_TAKEN = _("That username looks too much like “%(other)s”, which is taken. Choose another.")
MODERATE = "accounts.moderate"
VISIT_PRECISION = timedelta(days=1)  # of `last_visit`, which is written no more often


class Kind(models.TextChoices):
    MEMBER = "member", _("Member")
    GUEST = "guest", _("Guest")


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        key = names.username_key(username or "")
        if not key.isprintable():  # no database should be asked for a NUL or a lone surrogate
            raise User.DoesNotExist
        return self.get(username_key=key)

    def create_superuser(self, username: str, *args: Any, **fields: Any) -> "User":
        self.require_free(names.tidy_username(username))
        return super().create_superuser(username, *args, **fields)

    def require_free(self, username: str, user: "User | None" = None) -> None:
        """Raises ValidationError unless a member may take this username."""
        names.validate_username(username)
        others = self.exclude(pk=user.pk) if user else self.all()
        key = names.username_key(username)
        if others.filter(models.Q(username_key=key) | models.Q(former_key=key)).exists():
            raise ValidationError(USERNAME_TAKEN)
        similar = others.filter(username_look__in=names.looks_to_avoid(username))
        for taken in similar.values_list("username", flat=True):
            if names.looks_like(username, taken):
                raise ValidationError(_LOOKS_TAKEN, params={"other": isolate(taken)})


class User(auth.AbstractUser):
    """A member, who signs in with a password, or a guest, who has only a name."""

    username = models.CharField(
        max_length=names.MAX_LENGTH,
        unique=True,
        help_text=_("Letters, digits and . _ - + @. Letter case does not matter for signing in."),
        error_messages={"unique": USERNAME_TAKEN},
    )
    # SQLite folds the case of ASCII only, so the folded form is a column, not an index expression.
    username_key = models.CharField(max_length=3 * names.MAX_LENGTH, unique=True, editable=False)
    # See `names.look_of`. Not unique: such names may still be told apart, or predate the check.
    username_look = models.TextField(db_default="", db_index=True, editable=False)
    # The key of a username that a moderator took away. It still signs in, and stays taken.
    former_key = models.TextField(db_default="", db_index=True, editable=False)
    name = models.CharField(
        max_length=names.MAX_LENGTH,
        blank=True,
        validators=[names.validate_name],
        help_text=_("What other players see. By default, the username."),
    )
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.MEMBER, editable=False)
    program = models.BooleanField(
        default=False,
        db_default=False,
        editable=False,
        help_text=_("Whether a program plays this account."),
    )
    colour = models.CharField(
        _("colour"),
        max_length=12,
        choices=Colour,
        default=any_colour,
        db_default=Colour.BLUE,
        editable=False,
    )
    emblem = models.CharField(
        _("emblem"),
        max_length=12,
        choices=Emblem,
        default=any_emblem,
        db_default=Emblem.HORSE,
        editable=False,
    )
    # Whether both are chosen, or were given at a first seat. Then only their owner changes them.
    emblem_is_settled = models.BooleanField(default=False, db_default=False, editable=False)
    last_visit = models.DateTimeField(
        default=timezone.now, db_default=Now(), editable=False, help_text=_("To within a day.")
    )
    join_link = models.ForeignKey(
        "JoinLink",
        models.SET_NULL,
        null=True,
        editable=False,
        related_name="members",
        verbose_name=_("join link"),
    )
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        permissions = [
            ("moderate", "Can void results, cancel races, remove remarks and suspend players")
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username_key = names.username_key(self.username)
        self.username_look = "" if self.is_guest else names.look_of(self.username)
        self.name = self.name or self.username
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        if self.is_guest:
            return
        try:
            names.validate_username(self.username)
            if names.username_key(self.username) != self.username_key:
                User.objects.require_free(self.username, user=self)
        except ValidationError as error:
            raise ValidationError({"username": error}) from None

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return names.tidy_username(username) if isinstance(username, str) else username

    @property
    def player(self) -> str:
        """The key that identifies this user in races."""
        return self.username.lower()

    @property
    def is_guest(self) -> bool:
        return self.kind == Kind.GUEST

    def get_session_auth_hash(self) -> str:
        return session_rows.auth_hash(self.password)

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name


class Token(models.Model):
    """An API token. Only its digest is kept, so a copy of the database opens no account."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return _("Token %(number)s") % {"number": self.pk}

    @staticmethod
    def digest_of(key: str) -> str:
        return hashlib.sha256(key.encode()).hexdigest()


def in_two_weeks() -> datetime:
    return (timezone.now() + timedelta(weeks=2)).replace(second=0, microsecond=0)


class JoinLink(models.Model):
    """Lets people sign up, whatever the site's settings. As of a token, only a digest is kept."""

    class State(models.TextChoices):
        OPEN = "open", _("Works")
        USED_UP = "used_up", _("Used up")
        EXPIRED = "expired", _("Expired")
        REVOKED = "revoked", _("Revoked")

    name = models.CharField(_("name"), max_length=80, help_text=_("Whom it is for, as “Year 9”."))
    digest = models.CharField(max_length=64, unique=True, editable=False)
    leads_to = models.CharField(
        _("leads to"),
        max_length=200,
        blank=True,
        help_text=_("Paste the link of an event to take people there. Empty is the front page."),
    )
    max_uses = models.PositiveIntegerField(
        _("places"),
        default=1000,
        validators=[MinValueValidator(1), MaxValueValidator(100_000)],
        help_text=_("How many people can join by it."),
    )
    uses = models.PositiveIntegerField(default=0, editable=False)
    expires_at = models.DateTimeField(
        _("expires"),
        null=True,
        blank=True,
        default=in_two_weeks,
        help_text=_("In UTC. Empty is never."),
    )
    is_revoked = models.BooleanField(
        _("revoked"),
        default=False,
        help_text=_("Nobody else can join by it. Those who have joined keep their accounts."),
    )
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        verbose_name = _("join link")
        verbose_name_plural = _("join links")

    def __str__(self) -> str:
        return self.name

    @classmethod
    def with_key(cls, key: str) -> "JoinLink | None":
        return cls.objects.filter(digest=Token.digest_of(key.lower())).first()

    def set_new_key(self) -> str:
        """79 bits, in letters that are not mistaken for each other when typed from a screen."""
        key = get_random_string(16, "abcdefghjkmnpqrstuvwxyz23456789")
        self.digest = Token.digest_of(key)
        return key

    @property
    def state(self) -> State:
        if self.is_revoked:
            return self.State.REVOKED
        if self.expires_at and self.expires_at <= timezone.now():
            return self.State.EXPIRED
        return self.State.USED_UP if self.uses >= self.max_uses else self.State.OPEN
