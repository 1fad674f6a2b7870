"""Private links that take a guest to another browser. Nothing is stored: a link is signed."""

from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner
from django.urls import reverse

from .models import Kind, User

LIFETIME = timedelta(hours=1)


def path_for(guest: User) -> str:
    signed = _signer(guest).sign(str(guest.pk))
    return reverse("follow_guest_link", args=signed.split(":"))


def guest_with(pk: int, made: str, signature: str) -> User | None:
    """The guest whose link has these parts, while it works."""
    guest = User.objects.filter(pk=pk, kind=Kind.GUEST, is_active=True).first()
    try:
        if guest:
            _signer(guest).unsign(f"{pk}:{made}:{signature}", max_age=LIFETIME)
    except BadSignature:
        return None
    return guest


def _signer(guest: User) -> TimestampSigner:
    # Using a link changes `last_login`, which ends every link that was made before.
    return TimestampSigner(salt=f"guest link {guest.username} {guest.last_login}")
