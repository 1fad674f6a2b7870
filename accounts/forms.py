from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.contrib.auth.password_validation import validate_password

from emperor_site.common import limits
from emperor_site.common.refusals import BadCredentials

from . import actions, names
from .models import User


def _new_password(label: str, help_text: str = "") -> forms.CharField:
    widget = forms.PasswordInput(attrs={"autocomplete": "new-password"})
    return forms.CharField(label=label, help_text=help_text, strip=False, widget=widget)


class EmailField(forms.EmailField):
    def __init__(self, label: str = "E-mail address", **kwargs: Any) -> None:
        widget = forms.EmailInput(attrs={"autocomplete": "email"})
        super().__init__(label=label, max_length=254, widget=widget, **kwargs)

    def to_python(self, value: Any) -> str:
        return names.tidy_email(super().to_python(value) or "")


class SignUpForm(forms.Form):
    username = auth.UsernameField(
        max_length=names.MAX_LENGTH,
        help_text="Letters, digits and . _ - + @",
        widget=forms.TextInput(attrs={"autofocus": True}),
    )
    password1 = _new_password("Password", "At least 8 characters.")
    password2 = _new_password("Password again")
    email = EmailField(
        "E-mail address (optional)",
        required=False,
        help_text="Only for getting back in if you forget your password. No player sees it.",
    )

    # Signing up checks these two again. Here, their faults are told along with the others.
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
            raise forms.ValidationError("The two passwords differ.")
        return second


class SignInForm(auth.AuthenticationForm):
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": BadCredentials.text,
    }


class GuestForm(forms.Form):
    name = forms.CharField(
        label="Your name",
        max_length=names.MAX_LENGTH,
        widget=forms.TextInput(attrs={"autocomplete": "nickname"}),
    )


class ConfirmationForm(forms.Form):
    """For what someone who finds a browser signed in must not do. A guest has no password."""

    password = forms.CharField(
        label="Your password",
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
            raise forms.ValidationError("That is not your password.")


class EmailForm(ConfirmationForm):
    field_order = ["email"]
    email = EmailField(required=False, help_text="Leave it empty to have none.")


class ResetRequestForm(forms.Form):
    email = EmailField()


class SavesNewPassword:
    """For each of Django's forms that set a password."""

    def save(self, commit: bool = True) -> Any:
        user = super().save(commit=False)  # type: ignore[misc]
        actions.save_new_password(user)
        return user


class ResetForm(SavesNewPassword, auth.SetPasswordForm):  # type: ignore[type-arg]  # in its stubs
    pass


class ChangePasswordForm(SavesNewPassword, auth.PasswordChangeForm):
    pass
