"""Accounts in Django admin. The moderation feature adds their races, and registers it."""

from typing import Any, cast

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm, AdminUserCreationForm, UserChangeForm
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from emperor_site.common.addresses import site_of
from emperor_site.common.bidi import fill

from . import names, resets, shown_once
from .forms import SavesNewPassword
from .join_links.admin import JoinedBy
from .models import Kind, Token, User


class TokensField(forms.ModelMultipleChoiceField[Token]):
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, obj: Token) -> str:
        time = f"{obj.created_at:%Y-%m-%d %H:%M %Z}"
        return _("Token %(number)d, issued %(time)s") % {"number": obj.pk, "time": time}


class NewAccountForm(AdminUserCreationForm):
    def clean_username(self) -> str:
        # `User.clean` finds a duplicate in any alphabet. Django's own check would pass it None.
        return str(self.cleaned_data["username"])


class NewPasswordForm(SavesNewPassword, AdminPasswordChangeForm):  # type: ignore[type-arg]
    pass


class AccountForm(UserChangeForm[User]):
    # Not an inline, which posts every row: enough tokens would make the form too large to save.
    revoke = TokensField(
        Token.objects.none(),
        required=False,
        label=_("Revoke"),
        help_text=_("A ticked token stops working when you save. Nobody can read a token."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        cast(TokensField, self.fields["revoke"]).queryset = self.instance.tokens.order_by("-id")

    def clean_name(self) -> str:
        return names.tidy(self.cleaned_data["name"])


class AccountAdmin(UserAdmin[User]):
    form = AccountForm
    add_form = NewAccountForm
    change_password_form = NewPasswordForm
    list_display = ["username", "name", "kind", "program", "is_active", "is_staff", "date_joined"]
    list_filter = ["kind", "program", "is_active", "is_staff", "is_superuser", JoinedBy]
    actions = ["revoke_tokens"]

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if obj is None:
            return self.add_fieldsets
        # A guest has no password, so has nothing to sign in to the admin with.
        can_edit_login = self.has_change_permission(request, obj) and not obj.is_guest
        own = ["email", "password"] if can_edit_login else []
        fieldsets: list[Any] = [
            (None, {"fields": ["username", "name", "colour", "emblem", *own, "is_active"]}),
            (_("Account"), {"fields": ["kind", "program", "date_joined", "last_login"]}),
        ]
        if self.has_change_permission(request, obj) and obj.tokens.exists():
            fieldsets.append((_("API tokens"), {"fields": ["revoke"]}))
        if can_edit_login:
            rights = ["is_staff", "is_superuser", "groups", "user_permissions"]
            fieldsets.append((_("Permissions"), {"fields": rights, "classes": ["collapse"]}))
        return fieldsets

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        generated = ["username"] if obj and obj.is_guest else []
        fixed = ["colour", "emblem", "kind", "program", "date_joined", "last_login"]
        return [*self.readonly_fields, *generated, *fixed]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change:
            form.cleaned_data["revoke"].delete()

    def user_change_password(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().user_change_password(request, *args, **kwargs)
        # A form that changes nothing redirects to itself.
        if isinstance(response, HttpResponseRedirect) and response.url != request.get_full_path():
            self.message_user(request, _("Their API tokens are revoked."))
        return response

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.reset_link)
        ours = path("<int:pk>/reset-link/", view, name="accounts_user_reset_link")
        return [ours, *super().get_urls()]

    def reset_link(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not request.user.is_superuser:
            raise PermissionDenied
        user = get_object_or_404(User, pk=pk, kind=Kind.MEMBER)
        if request.method == "POST":
            self.log_change(request, user, "Made a password reset link.")
            return shown_once.redirect_with(request, resets.link_for(user, site_of(request)))
        context = self.admin_site.each_context(request) | {
            "title": fill(_("Password reset link for %(username)s"), username=str(user)),
            "original": user,
            "link": shown_once.take(request),
        }
        return render(request, "admin/accounts/reset_link.html", context)

    @admin.action(description=_("Revoke all API tokens of selected users"), permissions=["change"])
    def revoke_tokens(self, request: HttpRequest, users: QuerySet[User]) -> None:
        tokens = Token.objects.filter(user__in=users)
        for user in User.objects.filter(pk__in=tokens.values("user")):
            self.log_change(request, user, "Revoked all API tokens.")
        count = tokens.delete()[0]
        self.message_user(request, _("API tokens revoked: %(count)d.") % {"count": count})
