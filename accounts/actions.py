"""Every change to an account, one function for each."""

import secrets
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _

from emperor_site.common.refusals import DATABASE_FAULTS, Invalid, NotAllowed

from . import lockout, names
from .emblems import Colour, Emblem, least_used
from .models import USERNAME_TAKEN, JoinLink, Kind, Token, User

_USERS_EMBLEM = ("user", "user__colour", "user__emblem")


def sign_up(
    username: str,
    password: str,
    guest: User | None = None,
    email: str = "",
    program: bool = False,
    link: JoinLink | None = None,
) -> User:
    """A new member. A guest becomes that member, so their tokens and sockets stay theirs."""
    user = User.objects.get(pk=guest.pk) if guest else User()
    user.username, user.name, user.kind = username, "", Kind.MEMBER
    user.email, user.program = names.tidy_email(email), program
    errors: dict[str, list[str]] = {}
    try:
        user.full_clean(exclude=["username", "password"], validate_unique=False)
    except ValidationError as error:
        errors |= error.message_dict
    try:
        validate_password(password, user)
    except ValidationError as error:
        errors["password"] = error.messages
    if errors:
        raise Invalid.of_fields(errors)

    user.set_password(password)
    try:
        with transaction.atomic():
            user.join_link = link and _take_place(link)
            user.clean()  # again, as others may have signed up while the password was hashed
            user.save()
    except ValidationError as error:
        raise Invalid.of(error) from None
    except IntegrityError:
        raise Invalid.of_field("username", USERNAME_TAKEN) from None
    if guest:
        import_string(settings.CLAIM_GUESTS_GAMES)(guest, user)
    return user


def _take_place(link: JoinLink) -> JoinLink:
    """In the transaction that makes the account, so that each place is one account."""
    locked = JoinLink.objects.select_for_update().filter(pk=link.pk).first()
    if locked is None or locked.state != JoinLink.State.OPEN:
        raise NotAllowed(_("This link has just stopped working. Ask for a new one."))
    locked.uses += 1
    locked.save(update_fields=["uses"])
    return locked


def admit_guest(name: str) -> User:
    return User.objects.create_user(names.guest_username(), name=_valid_name(name), kind=Kind.GUEST)


def rename(user: User, name: str) -> None:
    """Seats that `user` already holds keep the old name."""
    user.name = _valid_name(name)
    user.save(update_fields=["name"])


def set_emblem(user: User, colour: str, emblem: str) -> None:
    user.colour, user.emblem, user.emblem_is_settled = colour, emblem, True
    user.save(update_fields=["colour", "emblem", "emblem_is_settled"])


def settle_emblem(user: User, *company: QuerySet[Any]) -> None:
    """At a first seat, give the colour and the emblem that are rarest among these rows' users."""
    if user.emblem_is_settled:
        return
    rows = (row for rows in company for row in rows.values_list(*_USERS_EMBLEM))
    others = {pk: pair for pk, *pair in rows if pk != user.pk}.values()
    _settle(
        user,
        least_used(Colour.values, (colour for colour, _emblem in others), user.colour),
        least_used(Emblem.values, (emblem for _colour, emblem in others), user.emblem),
    )


def _settle(user: User, colour: str, emblem: str) -> None:
    """Unless another request has done so since `user` was read."""
    unsettled = User.objects.filter(pk=user.pk, emblem_is_settled=False)
    if unsettled.update(colour=colour, emblem=emblem, emblem_is_settled=True):
        user.colour, user.emblem, user.emblem_is_settled = colour, emblem, True


def give_neutral_name(user: User) -> None:
    """In place of an offensive one. If that is their username, it goes too, but still signs in."""
    if user.is_guest:
        user.name = names.placeholder_name()
    elif names.username_key(user.name) == user.username_key:
        user.former_key = user.former_key or user.username_key
        user.username = user.name = _free_username()
    else:
        user.name = user.username
    user.save(update_fields=["name", "username", "username_key", "username_look", "former_key"])


def _free_username() -> str:
    while True:
        with suppress(ValidationError):
            User.objects.require_free(username := names.placeholder_username())
            return username


def issue_token(user: User) -> str:
    """A new API token. Only its digest is stored, so it cannot be read again."""
    key = secrets.token_hex(20)
    Token.objects.create(user=user, digest=Token.digest_of(key))
    return key


@transaction.atomic
def save_new_password(user: User) -> None:
    """Locks out anyone else who had the account: its sessions end, and its tokens are revoked."""
    user.save(update_fields=["password"])
    user.tokens.all().delete()
    lockout.lift(user)


def record_visit(user_id: int) -> None:
    with suppress(*DATABASE_FAULTS):  # the visit itself must not fail for this
        User.objects.filter(pk=user_id).update(last_visit=timezone.now())


def transfer_games(guest: User, recipient: User) -> bool:
    """Give a guest's games to another user who is the same person. Returns whether all moved.

    It takes several transactions. The guest's sessions and links end last, so it can be repeated.
    """
    if recipient.is_guest and names.is_placeholder_name(recipient.name):
        rename(recipient, guest.name)
    if guest.emblem_is_settled:
        _settle(recipient, guest.colour, guest.emblem)
    all_moved: bool = import_string(settings.CLAIM_GUESTS_GAMES)(guest, recipient)
    guest.last_login = timezone.now()  # which ends the guest's private links
    if all_moved:
        guest.set_unusable_password()  # a new random one, which ends the guest's sessions
    guest.save(update_fields=["last_login", "password"])
    return all_moved


def _valid_name(name: str) -> str:
    name = names.tidy(name)
    try:
        names.validate_name(name)
    except ValidationError as error:
        raise Invalid.of_fields({"name": error.messages}) from None
    return name
