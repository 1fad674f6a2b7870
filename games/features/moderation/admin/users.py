from typing import Any

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.admin import AccountAdmin, AccountForm
from accounts.models import User
from games.admin import display, history, search
from games.admin.lists import ListAdmin
from games.features.moderation.actions import suspend
from games.features.user_data.actions import delete_account
from games.models import Game, Race, RaceStatus

from .accounts import REINSTATE, RESET_NAME, SUSPEND, suspension_entries
from .evidence import player_evidence
from .programs import SWITCH_BACK
from .rivals import results_of, usual_rivals
from .voiding import VOID_ALL, progress_of_voids

_RACES_SHOWN = 10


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
    moderator_actions = [SUSPEND, REINSTATE, VOID_ALL, RESET_NAME, SWITCH_BACK]
    form = UserForm
    search_help_text = _("A username or a name. Or an e-mail address, if you may change users.")

    def matching(self, term: str, request: HttpRequest) -> Q:
        if self.has_change_permission(request):
            return search.account(term) | search.containing(term, "email")
        return search.account(term)

    def describe(self, row: User) -> str:
        return display.account(row)

    def related_rows(self, row: User) -> list[QuerySet[Any]]:
        return [Game.objects.filter(seats__user=row, voiding=None)]  # a voiding has one line here

    def note(self, row: User) -> str:
        return progress_of_voids(row)

    def page_context(self, request: HttpRequest, row: User) -> dict[str, Any]:
        seats = row.seats.select_related("race", "game", "ladder_change").order_by("-id")
        context: dict[str, Any] = {}
        if history.may_view(request, Race):
            context["seats"] = seats[:_RACES_SHOWN]
            context |= {"results": results_of(row), "rivals": usual_rivals(row)}
        if history.may_view(request, Game):
            context["evidence"] = player_evidence(row)
        return context

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if change and "is_active" in form.changed_data and not obj.is_active:
            for row, text in suspension_entries(User.objects.get(pk=obj.pk)):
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
