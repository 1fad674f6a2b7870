"""Who the visitor is, and making them a guest or a member if the site allows it.

A visitor becomes a guest when they first play, and keeps their games when they sign up.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest
from django.urls import ResolverMatch, is_valid_path, reverse
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _

from emperor_site.common import limits
from emperor_site.common.addresses import address_of
from emperor_site.common.refusals import NotAllowed

from . import actions, names
from .models import User


class SignedInRequest(HttpRequest):
    user: User


def signup_options(request: HttpRequest | None = None) -> dict[str, bool]:
    """Also a context processor, so that no page offers what would be refused."""
    signup = "closed" if settings.PRIVATE else settings.SIGNUP
    return {"may_sign_up": signup == "open", "may_be_guest": signup != "closed"}


def require_open_to_members() -> None:
    if not signup_options()["may_sign_up"]:
        raise NotAllowed(_("Sign-up is closed on this site. Ask its admin for an account."))


def require_open_to_guests() -> None:
    if not signup_options()["may_be_guest"]:
        raise NotAllowed(_("This site is for its members. Sign in to play."))


def sign_up(
    request: HttpRequest,
    username: str,
    password: str,
    email: str = "",
    program: bool = False,
    going_to: str = "",
) -> User:
    """Someone who is in an event, or is `going_to` its page, counts against that event's share."""
    require_open_to_members()
    guest = guest_of(request)
    event = import_string(settings.EVENT_OF_NEWCOMER)(guest, going_to)
    with limits.SIGN_UPS.spent_for(event, address_of(request)):
        return actions.sign_up(username, password, guest, email, program)


def admit_guest(request: HttpRequest, name: str) -> User:
    require_open_to_guests()
    limits.GUESTS.spend(address_of(request))
    return actions.admit_guest(name)


@contextmanager
def guest_for_event(request: HttpRequest, name: str, event: str) -> Iterator[User]:
    """A new guest, who counts against the event's share. The block must enter them, or refuse."""
    require_open_to_guests()
    with limits.GUESTS.spent_for(event, address_of(request)), transaction.atomic():
        yield actions.admit_guest(name)


def url_after_transfer(url: str, guest: User, recipient: User) -> str:
    """`url`, unless it is one of the guest's own pages: then the recipient's."""
    match is_valid_path(unquote(urlsplit(url).path)):
        case ResolverMatch(view_name="player", kwargs={"player": player}):
            if names.username_key(player) == guest.player:
                return reverse("player", args=[recipient.player])
        case ResolverMatch(view_name="account_delete"):  # they meant to delete the guest
            return reverse("account")
    return url


def signed_in(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated else None


def guest_of(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated and request.user.is_guest else None


def is_nameless(request: HttpRequest) -> bool:
    user = signed_in(request)
    return user is None or (user.is_guest and names.is_placeholder_name(user.name))


def is_member(request: HttpRequest) -> bool:
    return request.user.is_authenticated and not request.user.is_guest


def is_program(request: HttpRequest) -> bool:
    return request.user.is_authenticated and request.user.program


def may_play(request: HttpRequest) -> bool:
    """Whether the visitor is signed in, or can become a guest."""
    return request.user.is_authenticated or signup_options()["may_be_guest"]


def visitor_context(request: HttpRequest) -> dict[str, bool]:
    """What a page must know in order to offer nothing that would be refused."""
    return {"nameless": is_nameless(request), "may_play": may_play(request)}


@contextmanager
def acting_as(request: HttpRequest, name: str = "") -> Iterator[User]:
    """The signed-in user, or a new guest. `name` is for one who has none. A refusal undoes both."""
    with transaction.atomic():
        user = signed_in(request)
        if user is None:
            user = admit_guest(request, name or names.placeholder_name())
        elif name and is_nameless(request):
            actions.rename(user, name)
        yield user
    if not request.user.is_authenticated:
        login(request, user)
