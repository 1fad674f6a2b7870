"""Whoever is at the browser, who becomes a guest when they first need to be someone."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest

from . import actions, joining, names
from .models import User


def signed_in(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated else None


def is_nameless(request: HttpRequest) -> bool:
    user = signed_in(request)
    return user is None or (user.is_guest and names.is_stand_in(user.name))


def is_member(request: HttpRequest) -> bool:
    user = signed_in(request)
    return user is not None and not user.is_guest


def may_play(request: HttpRequest) -> bool:
    """Whether the visitor is someone already, or can become a guest."""
    return request.user.is_authenticated or joining.takes_guests()


def welcome_for(request: HttpRequest) -> dict[str, bool]:
    """What a page must know in order to offer nothing that would be refused."""
    return {"nameless": is_nameless(request), "may_play": may_play(request)}


@contextmanager
def acting_as(request: HttpRequest, name: str = "") -> Iterator[User]:
    """The visitor, under `name` if they had none. A refusal leaves no guest and no new name."""
    with transaction.atomic():
        user = signed_in(request)
        if user is None:
            user = joining.admit_guest(request, name or names.stand_in())
        elif name and is_nameless(request):
            actions.rename(user, name)
        yield user
    if not request.user.is_authenticated:
        login(request, user)


class SignedInRequest(HttpRequest):
    user: User
