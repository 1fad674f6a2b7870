"""The way back for an account that was made a program's by mistake."""

from django.utils.translation import gettext_lazy as _

from games.admin.moderating import ModeratorAction
from games.features.user_data.actions import switch_back

from . import conflicts

SWITCH_BACK = ModeratorAction(
    "switch_back",
    _("Make it a person's again"),
    effect=_(
        "It loses its tag, and the ratings that it had before return to the people's leaderboard. "
        "The games that it played as a program stay tagged."
    ),
    done=_("Made it a person's again."),
    perform=switch_back,
    conflict=conflicts.in_player,
    why_not=lambda user: "" if user.program else _("That account is a person's."),
    superusers_only=True,
)
