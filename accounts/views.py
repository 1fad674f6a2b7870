"""The pages for signing up and in. They are sync views: hashing would stall the event loop."""

from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.generic import FormView

from emperor_site.common import limits
from emperor_site.common.addresses import address_of
from emperor_site.common.refusals import Busy, RateLimited, Refusal, show_refusal

from . import actions, forms, joining, resets
from .clients import browser_in
from .models import User


class BaseSignIn(auth.LoginView):
    """Signs in the user that the form stands for, and goes on to `next`."""

    form_class: Any

    def user_for(self, form: Any) -> User:
        raise NotImplementedError

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        """The three pages link to each other, and pass `next` on."""
        query = f"?next={quote(url)}" if (url := self.get_redirect_url()) else ""
        links = {f"{name}_url": reverse(name) + query for name in ("login", "signup", "guest")}
        return super().get_context_data(**links, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        guest, url = joining.guest_of(self.request), self.get_success_url()
        try:
            user = self.user_for(form)
        except Busy:
            raise  # the busy page sends the form again
        except Refusal as refusal:
            show_refusal(form, refusal)
            return self.form_invalid(form)
        login(self.request, user)
        return HttpResponseRedirect(joining.url_after_transfer(url, guest, user) if guest else url)


class SignIn(BaseSignIn):
    template_name = "accounts/login.html"
    form_class = forms.SignInForm

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """A lockout is shown on this page, because it has the link to reset a password."""
        try:
            return super().post(request, *args, **kwargs)
        except Busy:
            raise
        except RateLimited as refusal:
            messages.error(request, refusal.message)
            context = self.get_context_data(form=forms.SignInForm(request))
            return self.render_to_response(context, status=refusal.status, headers=refusal.headers)

    def user_for(self, form: forms.SignInForm) -> User:
        if guest := joining.guest_of(self.request):
            actions.transfer_games(guest, form.get_user())
        return form.get_user()


class SignUp(BaseSignIn):
    template_name = "accounts/signup.html"
    form_class = forms.SignUpForm

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        joining.require_open_to_members()
        return super().get(request, *args, **kwargs)

    def user_for(self, form: forms.SignUpForm) -> User:
        data = form.cleaned_data
        typed = data["username"], data["password1"], data["email"]
        return joining.sign_up(self.request, *typed, going_to=self.get_redirect_url())


class Guest(BaseSignIn):
    template_name = "accounts/guest.html"
    form_class = forms.GuestForm
    redirect_authenticated_user = True

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        joining.require_open_to_guests()
        return super().get(request, *args, **kwargs)

    def user_for(self, form: forms.GuestForm) -> User:
        return joining.admit_guest(self.request, form.cleaned_data["name"])


class ChangePassword(SuccessMessageMixin[Any], auth.PasswordChangeView):
    template_name = "accounts/password_change.html"
    form_class = forms.ChangePasswordForm
    success_url = reverse_lazy("home")
    success_message = _("Your password is changed, and your API tokens are revoked.")


class AskForReset(SuccessMessageMixin[Any], FormView[forms.ResetRequestForm]):
    form_class = forms.ResetRequestForm
    success_url = reverse_lazy("login")
    success_message = _("If an account has that address, a link is on its way to it.")

    def get_template_names(self) -> list[str]:
        return [f"accounts/reset_by_{'mail' if settings.SENDS_MAIL else 'admin'}.html"]

    def form_valid(self, form: forms.ResetRequestForm) -> HttpResponse:
        if not settings.SENDS_MAIL:
            return self.form_invalid(form)
        limits.RESETS.spend_for(browser_in(self.request.COOKIES), address_of(self.request))
        resets.mail_links(form.cleaned_data["email"])
        return super().form_valid(form)


class ResetPassword(SuccessMessageMixin[Any], auth.PasswordResetConfirmView):
    template_name = "accounts/reset.html"
    form_class = forms.ResetForm
    success_url = reverse_lazy("login")
    success_message = _("Your password is changed, and your API tokens are revoked. Sign in.")
