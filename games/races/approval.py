"""Once the host has kept someone out, newcomers need the host's approval.

Without that, whoever is kept out could come back as a new guest.
"""

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from emperor_site.common.refusals import RaceFull
from games.models import Applicant, Race

from .changes import save_and_announce
from .participants import known_to_host

MOST_APPLICANTS = 64


def must_ask(race: Race, user: User) -> bool:
    """Whether `user` needs approval. Someone who is kept out is refused instead."""
    is_new = race.approval and user.pk not in known_to_host(race)
    return is_new and not race.kept_out.filter(user=user).exists()


def ask_to_join(race: Race, user: User) -> Race:
    """Adds `user` to a locked race's applicants. Asking again changes nothing."""
    if race.applicants.filter(user=user).exists():
        return race
    if waiting(race).count() >= MOST_APPLICANTS:
        raise RaceFull(_("Too many are waiting for the host to let them in."))
    race.applicants.create(**Applicant.fields_for(user))
    return save_and_announce(race)


def approve(race: Race, user: User) -> None:
    race.applicants.update_or_create(
        user=user, defaults={**Applicant.fields_for(user), "is_let_in": True}
    )


def waiting(race: Race) -> QuerySet[Applicant]:
    return race.applicants.filter(is_let_in=False)
