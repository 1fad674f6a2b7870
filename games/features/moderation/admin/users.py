from typing import Any

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.admin import AccountAdmin, AccountForm
from accounts.models import User
from games.admin import display, search
from games.admin.lists import ListAdmin
from games.admin.moderating import ModeratorAction
from games.features.moderation.actions import suspend
from games.features.user_data.actions import delete_account, reinstate
from games.models import Game, Race, RaceStatus

from . import stakes

_RACES_SHOWN = 10


def _cannot_make(user: User, *, active: bool) -> str:
    if user.is_staff or user.is_superuser:
        return "Admins and moderators are not suspended. A superuser can change their account."
    if user.is_active == active:
        return f"That player is {'not' if active else 'already'} suspended."
    return ""


def _lines_for_suspension(user: User) -> list[tuple[Model, str]]:
    """Each race that they were in gets a line too, to explain why they left it."""
    under_way = Race.objects.filter(seating__user=user, finished_at=None)
    in_races = [(race, f"{display.account(user)}: Suspended.") for race in under_way]
    return [(user, "Suspended."), *in_races]


SUSPEND = ModeratorAction(
    "suspend",
    "Suspend",
    effect=(
        "They leave their lobbies, their games end, and they cannot sign in or use a token until "
        "the suspension is lifted. Their results stay."
    ),
    done="Suspended.",
    perform=suspend,
    stake=stakes.in_player,
    lines=_lines_for_suspension,
    objection=lambda user: _cannot_make(user, active=False),
)
REINSTATE = ModeratorAction(
    "reinstate",
    "Lift the suspension",
    effect="They can sign in and play again.",
    done="Lifted the suspension.",
    perform=reinstate,
    stake=stakes.in_player,
    objection=lambda user: _cannot_make(user, active=True),
    needs_reason=False,
)


class UserForm(AccountForm):
    def clean_username(self) -> str:
        # A seat keeps the old key, so the next holder of that username could not join the race.
        username: str = self.cleaned_data["username"]
        renamed = User(username=username).player != self.instance.player
        if renamed and self.instance.seats.filter(race__status=RaceStatus.LOBBY).exists():
            raise ValidationError("This user is waiting in a lobby. Rename them once it starts.")
        return username


@admin.register(User)
class UserAdmin(ListAdmin, AccountAdmin):
    moderator_actions = [SUSPEND, REINSTATE]
    form = UserForm
    change_form_template = "admin/games/user_change_form.html"
    search_help_text = "A username or a name. Or an e-mail address, if you may change users."

    def matching(self, term: str, request: HttpRequest) -> Q:
        if self.has_change_permission(request):
            return search.account(term) | search.containing(term, "email")
        return search.account(term)

    def describe(self, row: User) -> str:
        return display.account(row)

    def relatives(self, row: User) -> list[QuerySet[Any]]:
        return [Game.objects.filter(seats__user=row)]

    def add_to_page(self, context: dict[str, Any], row: User, request: HttpRequest) -> None:
        if self.admin_site.get_model_admin(Race).has_view_permission(request):
            seats = row.seats.select_related("race", "game").order_by("-id")
            context["seats"] = seats[:_RACES_SHOWN]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if change and "is_active" in form.changed_data and not obj.is_active:
            for row, line in _lines_for_suspension(User.objects.get(pk=obj.pk)):
                self.log_change(request, row, line)
            suspend(obj)
        super().save_model(request, obj, form, change)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """We delete after Django's transaction, which on SQLite keeps all moves out."""
        response = super().delete_view(request, *args, **kwargs)
        if user := vars(request).get("user_to_delete"):
            delete_account(user)
        return response

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        vars(request)["user_to_delete"] = obj

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            delete_account(user)
