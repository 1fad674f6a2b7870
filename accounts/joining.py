"""Letting someone in, if the site is open to them. A guest keeps their games as a member."""

from django.conf import settings
from django.http import HttpRequest

from emperor_site import limits
from emperor_site.addresses import address_of
from emperor_site.refusals import NotAllowed
from games.actions import claim_races

from . import actions
from .models import User


def ways_in(request: HttpRequest) -> dict[str, bool]:
    """For every template, so that no page offers what would be refused."""
    return {"may_sign_up": _takes_members(), "may_be_guest": _takes_guests()}


def require_open_to_members() -> None:
    if not _takes_members():
        raise NotAllowed("Sign-up is closed on this site. Ask its admin for an account.")


def require_open_to_guests() -> None:
    if not _takes_guests():
        raise NotAllowed("This site is for its members. Sign in to play.")


def guest_of(request: HttpRequest) -> User | None:
    user = request.user
    return user if user.is_authenticated and user.is_guest else None


def sign_up(request: HttpRequest, username: str, password: str) -> User:
    require_open_to_members()
    limits.SIGN_UPS.spend(address_of(request))
    guest = guest_of(request)
    member = actions.sign_up(username, password, guest)
    if guest:
        claim_races(guest, member)
    return member


def admit_guest(request: HttpRequest, name: str) -> User:
    require_open_to_guests()
    limits.GUESTS.spend(address_of(request))
    return actions.admit_guest(name)


def _takes_members() -> bool:
    return settings.SIGNUP == "open"


def _takes_guests() -> bool:
    return settings.SIGNUP != "closed"
