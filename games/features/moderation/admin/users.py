from typing import Any

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.admin import AccountAdmin, AccountForm
from accounts.models import User
from games.admin import display, history, search
from games.admin.lists import ListAdmin
from games.admin.moderating import ModeratorAction
from games.features.moderation.actions import reinstate, suspend
from games.features.user_data.actions import delete_account
from games.models import Game, Race, RaceStatus

from . import conflicts
from .programs import SWITCH_BACK

_RACES_SHOWN = 10


def _why_not_set(user: User, *, active: bool) -> StrOrPromise:
    if user.is_staff or user.is_superuser:
        return _("Admins and moderators are not suspended. A superuser can change their account.")
    if user.is_active != active:
        return ""
    return _("That player is not suspended.") if active else _("That player is already suspended.")


def _log_entries(user: User) -> list[tuple[Model, str]]:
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
    log_entries=_log_entries,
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


class UserForm(AccountForm):
    def clean_username(self) -> str:
        # A seat keeps the old key, so the next holder of that username could not join the race.
        username: str = self.cleaned_data["username"]
        renamed = User(username=username).player != self.instance.player
        if renamed and self.instance.seats.filter(race__status=RaceStatus.LOBBY).exists():
            raise ValidationError(_("This user is waiting in a lobby. Rename them once it starts."))
        return username


@admin.register(User)
class UserAdmin(ListAdmin, AccountAdmin):
    moderator_actions = [SUSPEND, REINSTATE, SWITCH_BACK]
    form = UserForm
    search_help_text = _("A username or a name. Or an e-mail address, if you may change users.")

    def matching(self, term: str, request: HttpRequest) -> Q:
        if self.has_change_permission(request):
            return search.account(term) | search.containing(term, "email")
        return search.account(term)

    def describe(self, row: User) -> str:
        return display.account(row)

    def related_rows(self, row: User) -> list[QuerySet[Any]]:
        return [Game.objects.filter(seats__user=row)]

    def page_context(self, request: HttpRequest, row: User) -> dict[str, Any]:
        seats = row.seats.select_related("race", "game", "ladder_change").order_by("-id")
        return {"seats": seats[:_RACES_SHOWN]} if history.may_view(request, Race) else {}

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if change and "is_active" in form.changed_data and not obj.is_active:
            for row, text in _log_entries(User.objects.get(pk=obj.pk)):
                self.log_change(request, row, text)
            suspend(obj)
        super().save_model(request, obj, form, change)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Deletes after Django's transaction, which on SQLite would block all moves."""
        response = super().delete_view(request, *args, **kwargs)
        if user := vars(request).get("user_to_delete"):
            delete_account(user)
        return response

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        vars(request)["user_to_delete"] = obj

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            delete_account(user)
