from typing import Any

from django import forms
from django.contrib.auth import forms as auth

from emperor_site.refusals import BadCredentials

from . import names


def _new_password(label: str, help_text: str = "") -> forms.CharField:
    widget = forms.PasswordInput(attrs={"autocomplete": "new-password"})
    return forms.CharField(label=label, help_text=help_text, strip=False, widget=widget)


class SignUpForm(forms.Form):
    username = auth.UsernameField(
        max_length=names.MAX_LENGTH,
        help_text="Letters, digits and . _ - + @",
        widget=forms.TextInput(attrs={"autofocus": True}),
    )
    password1 = _new_password("Password", "At least 8 characters.")
    password2 = _new_password("Password again")

    def clean_password2(self) -> Any:
        first, second = self.cleaned_data.get("password1"), self.cleaned_data["password2"]
        if first and first != second:
            raise forms.ValidationError("The two passwords differ.")
        return second


class SignInForm(auth.AuthenticationForm):
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": BadCredentials.message,
    }


class GuestForm(forms.Form):
    name = forms.CharField(
        label="Your name",
        max_length=names.MAX_LENGTH,
        widget=forms.TextInput(attrs={"autocomplete": "nickname"}),
    )
