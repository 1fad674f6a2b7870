"""What a moderator can do to an account: suspend it, lift that, and reset its name."""

from django.db.models import Model
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from games.admin import display
from games.admin.moderating import ModeratorAction
from games.features.moderation.actions import open_reports_of_name, reinstate, reset_name, suspend
from games.models import Race

from . import conflicts


def _why_not_set(user: User, *, active: bool) -> StrOrPromise:
    if user.is_staff or user.is_superuser:
        return _("Admins and moderators are not suspended. A superuser can change their account.")
    if user.is_active != active:
        return ""
    return _("That player is not suspended.") if active else _("That player is already suspended.")


def suspension_entries(user: User) -> list[tuple[Model, str]]:
    """Each race that they were in gets an entry too, to explain why they left it."""
    under_way = Race.objects.filter(seating__user=user, finished_at=None)
    in_races = [(race, f"{display.account(user)}: Suspended.") for race in under_way]
    return [(user, "Suspended."), *in_races]


SUSPEND = ModeratorAction(
    "suspend",
    _("Suspend"),
    effect=_(
        "They leave their lobbies, their games end, and they cannot sign in or use a token until "
        "the suspension is lifted. Their results stay."
    ),
    done=_("Suspended."),
    perform=suspend,
    conflict=conflicts.in_player,
    log_entries=suspension_entries,
    why_not=lambda user: _why_not_set(user, active=False),
)
REINSTATE = ModeratorAction(
    "reinstate",
    _("Lift the suspension"),
    effect=_("They can sign in and play again."),
    done=_("Lifted the suspension."),
    perform=reinstate,
    conflict=conflicts.in_player,
    why_not=lambda user: _why_not_set(user, active=True),
    needs_reason=False,
)


def why_not_reset(user: User) -> StrOrPromise:
    is_staff = user.is_staff or user.is_superuser
    return _("Only a superuser can rename an admin or a moderator.") if is_staff else ""


RESET_NAME = ModeratorAction(
    "reset-name",
    _("Reset the name"),
    effect=_(
        "A neutral name takes its place everywhere, in past results too, and its reports are "
        "closed. If they still have it, they are told, and can sign in as before."
    ),
    done=_("The name is reset."),
    perform=lambda user: reset_name(user, user.name),
    conflict=conflicts.in_player,
    why_not=why_not_reset,
    log_entries=lambda user: [
        (user, "Reset the name."),
        *((report, "Reset the name.") for report in open_reports_of_name(user, user.name)[:1]),
    ],
    needs_reason=False,
)
