"""Letting someone in, if the site is open to them. A guest keeps their games as a member."""

from django.conf import settings
from django.http import HttpRequest

from emperor_site import limits
from emperor_site.addresses import address_of
from emperor_site.refusals import NotAllowed
from games.actions import claim_races

from . import actions
from .models import User


def guest_of(request: HttpRequest) -> User | None:
    user = request.user
    return user if user.is_authenticated and user.is_guest else None


def sign_up(request: HttpRequest, username: str, password: str) -> User:
    if settings.SIGNUP != "open":
        raise NotAllowed("Sign-up is closed on this site. Ask its admin for an account.")
    limits.SIGN_UPS.spend(address_of(request))
    guest = guest_of(request)
    member = actions.sign_up(username, password, guest)
    if guest:
        claim_races(guest, member)
    return member


def admit_guest(request: HttpRequest, name: str) -> User:
    if settings.SIGNUP == "closed":
        raise NotAllowed("This site is for its members. Sign in to play.")
    limits.GUESTS.spend(address_of(request))
    return actions.admit_guest(name)
