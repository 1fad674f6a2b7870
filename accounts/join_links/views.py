from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache

from accounts import actions, forms, joining
from accounts.models import JoinLink, User
from accounts.views import BaseSignIn


@method_decorator(never_cache, name="dispatch")
class Join(BaseSignIn):
    """Only a POST uses the link. Accounts count against its places, and not against an address."""

    template_name = "accounts/join.html"
    form_class = forms.SignUpForm
    link: JoinLink | None

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        self.link = JoinLink.with_key(kwargs["key"])
        if joining.is_member(request):  # who may have kept the link as their way to the site
            return redirect(self.get_success_url())
        # Before the form is read, as that tells which usernames are taken.
        if self.link is None or self.link.state != JoinLink.State.OPEN:
            context = {"link": self.link, "login_url": self.sign_in_url()}
            status = 410 if self.link else 404
            return render(request, "accounts/join_ended.html", context, status=status)
        return super().dispatch(request, *args, **kwargs)  # type: ignore[return-value]

    def get_default_redirect_url(self) -> str:
        return (self.link and self.link.leads_to) or super().get_default_redirect_url()

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"login_url": self.sign_in_url()}

    def sign_in_url(self) -> str:
        """It comes back here, which sends a member on."""
        return f"{reverse('login')}?{urlencode({'next': self.request.get_full_path()})}"

    def user_for(self, form: forms.SignUpForm) -> User:
        data, guest = form.cleaned_data, joining.guest_of(self.request)
        return actions.sign_up(
            data["username"], data["password1"], guest, data["email"], link=self.link
        )
