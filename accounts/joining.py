"""Letting someone in, if the site is open to them.

A visitor becomes a guest when they first need to be someone, and keeps their games as a member.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest
from django.urls import Resolver404, resolve, reverse
from django.utils.module_loading import import_string

from emperor_site.common import limits
from emperor_site.common.addresses import address_of
from emperor_site.common.refusals import NotAllowed

from . import actions, names
from .models import User


def ways_in(request: HttpRequest | None = None) -> dict[str, bool]:
    """Also for every template, so that no page offers what would be refused."""
    return {"may_sign_up": settings.SIGNUP == "open", "may_be_guest": settings.SIGNUP != "closed"}


def require_open_to_members() -> None:
    if not ways_in()["may_sign_up"]:
        raise NotAllowed("Sign-up is closed on this site. Ask its admin for an account.")


def require_open_to_guests() -> None:
    if not ways_in()["may_be_guest"]:
        raise NotAllowed("This site is for its members. Sign in to play.")


def guest_of(request: HttpRequest) -> User | None:
    user = request.user
    return user if user.is_authenticated and user.is_guest else None


def sign_up(request: HttpRequest, username: str, password: str, email: str = "") -> User:
    require_open_to_members()
    guest = guest_of(request)
    with limits.SIGN_UPS.spent_unless_busy(address_of(request)):
        member = actions.sign_up(username, password, guest, email)
    if guest:
        import_string(settings.CLAIM_GUESTS_GAMES)(guest, member)
    return member


@transaction.atomic
def transfer_games(guest: User, heir: User) -> bool:
    """Give a guest's games to whoever they turn out to be. Returns whether all of them could go."""
    if heir.is_guest and names.is_placeholder_name(heir.name):
        actions.rename(heir, guest.name)
    all_went: bool = import_string(settings.CLAIM_GUESTS_GAMES)(guest, heir)
    actions.end_guest_links(guest)
    if all_went:
        actions.sign_out_everywhere(guest)
    return all_went


def page_after(url: str, guest_key: str, heir: User) -> str:
    """Where to go in place of `url`, if that was a page of the guest who has become `heir`."""
    try:
        page = resolve(unquote(urlsplit(url).path))
    except Resolver404:
        return url
    if page.view_name == "player" and names.username_key(page.kwargs["player"]) == guest_key:
        return reverse("player", args=[heir.player])
    if page.view_name == "account_delete":  # it was the guest that they thought of deleting
        return reverse("account")
    return url


def admit_guest(request: HttpRequest, name: str) -> User:
    require_open_to_guests()
    limits.GUESTS.spend(address_of(request))
    return actions.admit_guest(name)


def signed_in(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated else None


def is_nameless(request: HttpRequest) -> bool:
    user = signed_in(request)
    return user is None or (user.is_guest and names.is_placeholder_name(user.name))


def is_member(request: HttpRequest) -> bool:
    user = signed_in(request)
    return user is not None and not user.is_guest


def may_play(request: HttpRequest) -> bool:
    """Whether the visitor is someone already, or can become a guest."""
    return request.user.is_authenticated or ways_in()["may_be_guest"]


def visitor_context(request: HttpRequest) -> dict[str, bool]:
    """What a page must know in order to offer nothing that would be refused."""
    return {"nameless": is_nameless(request), "may_play": may_play(request)}


@contextmanager
def acting_as(request: HttpRequest, name: str = "") -> Iterator[User]:
    """The visitor, under `name` if they had none. A refusal leaves no guest and no new name."""
    with transaction.atomic():
        user = signed_in(request)
        if user is None:
            user = admit_guest(request, name or names.placeholder_name())
        elif name and is_nameless(request):
            actions.rename(user, name)
        yield user
    if not request.user.is_authenticated:
        login(request, user)


class SignedInRequest(HttpRequest):
    user: User
