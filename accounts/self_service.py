"""The pages on which a player looks after their own account."""

from django.conf import settings
from django.contrib import messages
from django.contrib.admin.models import LogEntry
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django.utils.module_loading import import_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from emperor_site.common import limits
from emperor_site.common.refusals import NotAllowed

from . import actions, shown_once
from .forms import ConfirmationForm, EmailForm
from .joining import SignedInRequest

_TOKENS_A_PAGE = 10


@never_cache
@login_required
def account(request: SignedInRequest) -> HttpResponse:
    """A POST makes a token."""
    if request.method == "POST":
        limits.NEW_TOKENS.spend(request.user.pk)
        return shown_once.redirect_with(request, actions.issue_token(request.user))
    tokens = Paginator(request.user.tokens.order_by("-id"), _TOKENS_A_PAGE)
    context = {
        "tokens": tokens.get_page(request.GET.get("page")),
        "sends_mail": settings.SENDS_MAIL,
    }
    page = TemplateResponse(request, "accounts/account.html", context)
    return shown_once.show(request, page, "key")


@require_POST
@login_required(redirect_field_name=None)
def revoke(request: SignedInRequest, pk: int | None = None) -> HttpResponse:
    tokens = request.user.tokens
    count, _ = (tokens.all() if pk is None else tokens.filter(pk=pk)).delete()
    messages.success(request, f"Revoked {count} {'token' if count == 1 else 'tokens'}.")
    return redirect("account")


@login_required
def email(request: SignedInRequest) -> HttpResponse:
    user = request.user
    if user.is_guest:
        raise NotAllowed("A guest has no password to reset, and so no e-mail address.")
    form = EmailForm(user, request.POST if request.method == "POST" else None)
    form.initial["email"] = user.email
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form})
    actions.set_email(user, form.cleaned_data["email"])
    messages.success(request, f"Your e-mail address is {'saved' if user.email else 'removed'}.")
    return redirect("account")


@login_required
def delete(request: SignedInRequest) -> HttpResponse:
    user = request.user
    if user.is_staff or LogEntry.objects.filter(user=user).exists():
        # The admin's history of what they did would go with them.
        raise NotAllowed("An account that has had admin rights is deleted by an admin.")
    form = ConfirmationForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    import_string(settings.DELETE_ACCOUNT)(user)
    logout(request)
    messages.success(request, "Your account is deleted.")
    return redirect("home")
