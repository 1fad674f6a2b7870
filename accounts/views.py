"""The pages for signing up and in. They are sync views: hashing would stall the event loop."""

from typing import Any

from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse_lazy

from emperor_site.forms import show_refusal
from emperor_site.refusals import Refusal
from games.actions import claim_races

from . import joining
from .forms import GuestForm, SignInForm, SignUpForm
from .models import User


class SignIn(auth.LoginView):
    template_name = "accounts/login.html"
    form_class = SignInForm

    def form_valid(self, form: Any) -> HttpResponse:
        if guest := joining.guest_of(self.request):
            claim_races(guest, form.get_user())
        return super().form_valid(form)


class Welcome(auth.LoginView):
    """Makes a user, signs them in and, like any LoginView, leads on to a safe `next`."""

    form_class: Any

    def create_user(self, data: dict[str, Any]) -> User:
        raise NotImplementedError

    def get_form_kwargs(self) -> dict[str, Any]:
        kwargs = super().get_form_kwargs()
        del kwargs["request"]
        return kwargs

    def form_valid(self, form: Any) -> HttpResponse:
        try:
            user = self.create_user(form.cleaned_data)
        except Refusal as refusal:
            show_refusal(form, refusal, renamed={"password": "password1"})
            return self.form_invalid(form)
        login(self.request, user)
        return redirect(self.get_success_url())


class SignUp(Welcome):
    template_name = "accounts/signup.html"
    form_class = SignUpForm

    def create_user(self, data: dict[str, Any]) -> User:
        return joining.sign_up(self.request, data["username"], data["password1"])


class Guest(Welcome):
    template_name = "accounts/guest.html"
    form_class = GuestForm
    redirect_authenticated_user = True

    def create_user(self, data: dict[str, Any]) -> User:
        return joining.admit_guest(self.request, data["name"])


class ChangePassword(SuccessMessageMixin[Any], auth.PasswordChangeView):
    template_name = "accounts/password_change.html"
    success_url = reverse_lazy("home")
    success_message = "Your password is changed."
