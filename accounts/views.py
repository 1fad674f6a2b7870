"""The pages for signing up and in. They are sync views: hashing would stall the event loop."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse_lazy
from django.views.generic import FormView

from emperor_site.common import limits
from emperor_site.common.addresses import address_of
from emperor_site.common.refusals import Busy, RateLimited, Refusal, show_refusal

from . import joining, resets
from .forms import (
    ChangePasswordForm,
    GuestForm,
    ResetForm,
    ResetRequestForm,
    SignInForm,
    SignUpForm,
)
from .models import User


class Entrance(auth.LoginView):
    """Leads on to a safe `next`, or, if that was a guest's own page, to the member's."""

    guest_key = ""

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if guest := joining.guest_of(request):
            self.guest_key = guest.player
        return super().post(request, *args, **kwargs)

    def get_success_url(self) -> str:
        url, user = super().get_success_url(), self.request.user
        if self.guest_key and user.is_authenticated:
            return joining.page_after(url, self.guest_key, user)
        return url


class SignIn(Entrance):
    template_name = "accounts/login.html"
    form_class = SignInForm

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """A pause is told on this page, which has the way to a new password."""
        try:
            return super().post(request, *args, **kwargs)
        except Busy:
            raise  # its page sends the form again
        except RateLimited as refusal:
            messages.error(request, refusal.message)
            context = self.get_context_data(form=SignInForm(request))
            return self.render_to_response(context, status=refusal.status, headers=refusal.headers)

    def form_valid(self, form: Any) -> HttpResponse:
        if guest := joining.guest_of(self.request):
            joining.transfer_games(guest, form.get_user())
        return super().form_valid(form)


class Welcome(Entrance):
    """Makes a user, and signs them in."""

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
        except Busy:
            raise  # its page sends the form again
        except Refusal as refusal:
            show_refusal(form, refusal, renamed={"password": "password1"})
            return self.form_invalid(form)
        login(self.request, user)
        return redirect(self.get_success_url())


class SignUp(Welcome):
    template_name = "accounts/signup.html"
    form_class = SignUpForm

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        joining.require_open_to_members()
        return super().get(request, *args, **kwargs)

    def create_user(self, data: dict[str, Any]) -> User:
        return joining.sign_up(self.request, data["username"], data["password1"], data["email"])


class Guest(Welcome):
    template_name = "accounts/guest.html"
    form_class = GuestForm
    redirect_authenticated_user = True

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        joining.require_open_to_guests()
        return super().get(request, *args, **kwargs)

    def create_user(self, data: dict[str, Any]) -> User:
        return joining.admit_guest(self.request, data["name"])


class ChangePassword(SuccessMessageMixin[Any], auth.PasswordChangeView):
    template_name = "accounts/password_change.html"
    form_class = ChangePasswordForm
    success_url = reverse_lazy("home")
    success_message = "Your password is changed, and your API tokens are revoked."


class AskForReset(SuccessMessageMixin[ResetRequestForm], FormView[ResetRequestForm]):
    form_class = ResetRequestForm
    success_url = reverse_lazy("login")
    success_message = "If an account has that address, a link is on its way to it."

    def get_template_names(self) -> list[str]:
        return [f"accounts/reset_by_{'mail' if settings.SENDS_MAIL else 'admin'}.html"]

    def form_valid(self, form: ResetRequestForm) -> HttpResponse:
        if not settings.SENDS_MAIL:
            return self.form_invalid(form)
        limits.RESETS.spend(address_of(self.request))
        resets.mail_links(form.cleaned_data["email"])
        return super().form_valid(form)


class ResetPassword(SuccessMessageMixin[Any], auth.PasswordResetConfirmView):
    template_name = "accounts/reset.html"
    form_class = ResetForm
    success_url = reverse_lazy("login")
    success_message = "Your password is changed, and your API tokens are revoked. Sign in."
