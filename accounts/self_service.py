"""The pages on which a player manages their own account."""

from django.conf import settings
from django.contrib import messages
from django.contrib.admin.models import LogEntry
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from emperor_site.common import limits
from emperor_site.common.http import posted
from emperor_site.common.refusals import NotAllowed

from . import actions, shown_once
from .forms import ConfirmationForm, EmailForm
from .joining import SignedInRequest

_TOKENS_PER_PAGE = 10


@never_cache
@login_required
def account(request: SignedInRequest) -> HttpResponse:
    """A POST makes a token."""
    if request.method == "POST":
        limits.NEW_TOKENS.spend(request.user.pk)
        return shown_once.redirect_with(request, actions.issue_token(request.user))
    tokens = Paginator(request.user.tokens.order_by("-id"), _TOKENS_PER_PAGE)
    context = {
        "tokens": tokens.get_page(request.GET.get("page")),
        "sends_mail": settings.SENDS_MAIL,
        "key": shown_once.take(request),
    }
    return render(request, "accounts/account.html", context)


@require_POST
@login_required(redirect_field_name=None)
def revoke(request: SignedInRequest, pk: int | None = None) -> HttpResponse:
    tokens = request.user.tokens
    count = (tokens.all() if pk is None else tokens.filter(pk=pk)).delete()[0]
    text = ngettext("Revoked %(count)d token.", "Revoked %(count)d tokens.", count)
    messages.success(request, text % {"count": count})
    return redirect("account")


@login_required
def email(request: SignedInRequest) -> HttpResponse:
    user = request.user
    if user.is_guest:
        raise NotAllowed(_("A guest has no password to reset, and so no e-mail address."))
    form = EmailForm(user, posted(request))
    form.initial["email"] = user.email
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form})
    user.email = form.cleaned_data["email"]
    user.save(update_fields=["email"])
    saved, removed = _("Your e-mail address is saved."), _("Your e-mail address is removed.")
    messages.success(request, saved if user.email else removed)
    return redirect("account")


@login_required
def delete(request: SignedInRequest) -> HttpResponse:
    user = request.user
    if user.is_staff or LogEntry.objects.filter(user=user).exists():
        # Deleting them would delete their entries in the admin's history.
        raise NotAllowed(_("An account that has had admin rights is deleted by an admin."))
    form = ConfirmationForm(user, posted(request))
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    import_string(settings.DELETE_ACCOUNT)(user)
    logout(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")
