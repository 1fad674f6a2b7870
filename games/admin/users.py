from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from accounts import names
from accounts.admin import AccountAdmin, AccountForm
from accounts.models import User
from games import actions
from games.models import Race, RaceStatus

from . import search
from .base import ListAdmin

_RACES_SHOWN = 10


class UserForm(AccountForm):
    def clean_username(self) -> str:
        # A seat keeps the old key, so the next holder of that username could not join the race.
        username: str = self.cleaned_data["username"]
        renamed = User(username=username).player != self.instance.player
        if renamed and self.instance.seats.filter(race__status=RaceStatus.LOBBY).exists():
            raise ValidationError("This user is waiting in a lobby. Rename them once it starts.")
        return username


class UserAdmin(ListAdmin, AccountAdmin):
    form = UserForm
    change_form_template = "admin/games/user_change_form.html"
    search_help_text = "A username, a name or an e-mail address."

    def matching(self, term: str) -> Q:
        by_key = search.containing(names.username_key(term), "username_key")
        return by_key | search.containing(term, "name", "email")

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        user = context["original"]
        if user and self.admin_site.get_model_admin(Race).has_view_permission(request):
            seats = user.seats.select_related("race", "game").order_by("-id")
            context["seats"] = seats[:_RACES_SHOWN]
        return super().render_change_form(request, context, *args, **kwargs)

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        actions.withdraw(obj)
        super().delete_model(request, obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)
