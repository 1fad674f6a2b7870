from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from emperor_site.common import limits
from emperor_site.common.refusals import BadCredentials

from . import actions, names
from .models import User


def _new_password(label: StrOrPromise, help_text: StrOrPromise = "") -> forms.CharField:
    widget = forms.PasswordInput(attrs={"autocomplete": "new-password"})
    return forms.CharField(label=label, help_text=help_text, strip=False, widget=widget)


class EmailField(forms.EmailField):
    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("label", _("E-mail address"))
        super().__init__(
            max_length=254, widget=forms.EmailInput({"autocomplete": "email"}), **kwargs
        )

    def to_python(self, value: Any) -> str:
        return names.tidy_email(super().to_python(value) or "")


class NewUserForm(forms.Form):
    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(**kwargs)  # LoginView passes the request, which only signing in needs


class SignUpForm(NewUserForm):
    username = auth.UsernameField(
        label=_("Username"),
        max_length=names.MAX_LENGTH,
        help_text=_("Letters, digits and . _ - + @"),
        widget=forms.TextInput(attrs={"autofocus": True}),
    )
    password1 = _new_password(_("Password"), _("At least 8 characters."))
    password2 = _new_password(_("Password again"))
    email = EmailField(
        label=_("E-mail address (optional)"),
        required=False,
        help_text=_("Only for getting back in if you forget your password. No player sees it."),
    )

    # The action checks these two again. Checking them here shows all the errors at once.
    def clean_username(self) -> str:
        username = names.tidy_username(self.cleaned_data["username"])
        User.objects.require_free(username)
        return username

    def clean_password1(self) -> Any:
        validate_password(self.cleaned_data["password1"])
        return self.cleaned_data["password1"]

    def clean_password2(self) -> Any:
        first, second = self.data.get("password1"), self.cleaned_data["password2"]
        if first and first != second:
            raise forms.ValidationError(_("The two passwords differ."))
        return second


class SignInForm(auth.AuthenticationForm):
    username = auth.UsernameField(label=_("Username"), widget=forms.TextInput({"autofocus": True}))
    error_messages = auth.AuthenticationForm.error_messages | {"invalid_login": BadCredentials.text}


class GuestForm(NewUserForm):
    name = forms.CharField(
        label=_("Your name"),
        max_length=names.MAX_LENGTH,
        widget=forms.TextInput(attrs={"autocomplete": "nickname"}),
    )


class ConfirmationForm(forms.Form):
    """Asks a member for their password, in case someone else has found their browser signed in."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if user.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        with limits.CONFIRMATIONS.spent_unless_busy(self.user.pk):
            is_right = self.user.check_password(self.cleaned_data["password"])
        if not is_right:
            raise forms.ValidationError(_("That is not your password."))


class EmailForm(ConfirmationForm):
    field_order = ["email"]
    email = EmailField(required=False, help_text=_("Leave it empty to have none."))


class ResetRequestForm(forms.Form):
    email = EmailField()


class SavesNewPassword:
    """A mixin for Django's password forms, so that a new password also revokes the tokens."""

    def save(self, commit: bool = True) -> Any:
        user = super().save(commit=False)  # type: ignore[misc]
        actions.save_new_password(user)
        return user


class ResetForm(SavesNewPassword, auth.SetPasswordForm):  # type: ignore[type-arg]  # in its stubs
    pass


class ChangePasswordForm(SavesNewPassword, auth.PasswordChangeForm):
    pass
