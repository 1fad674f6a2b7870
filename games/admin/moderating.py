"""A moderator's actions: a button on a row's page, a page that asks first, and a log entry."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import MODERATE, User
from emperor_site.common.refusals import Refusal
from games.models import Game, Report
from games.models.report import MAX_REASON_LENGTH

from . import display, history

_ENTRIES_PER_PAGE = 100


@dataclass(frozen=True)
class ModeratorAction:
    slug: str
    label: StrOrPromise
    effect: StrOrPromise
    done: StrOrPromise
    perform: Callable[[Any], object]
    conflict: Callable[[Any, User], StrOrPromise]  # the moderator's conflict of interest, or ""
    why_not: Callable[[Any], StrOrPromise] = lambda row: ""  # why nobody can take it, or ""
    log_entries: Callable[[Any], Sequence[tuple[Model, str]]] | None = None  # in place of `done`
    needs_reason: bool = True
    secret_reason: bool = False  # log it only in the first entry, which `history` can hide
    back_to_list: bool = False
    superusers_only: bool = False

    def why_barred(self, row: Model, moderator: User) -> str:
        """The conflict, or "". Superusers are exempt, as a site may have one admin."""
        if self.superusers_only and not moderator.is_superuser:
            return str(_("Only a superuser can do that."))
        if moderator.is_superuser or not (conflict := self.conflict(row, moderator)):
            return ""
        return " ".join(map(str, [conflict, _("Leave it to another moderator.")]))


Button = tuple[ModeratorAction, Model, StrOrPromise]  # an action, the row that it is on, a label


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=MAX_REASON_LENGTH,
        help_text=_("For the admin's history. Players do not see it."),
        widget=forms.TextInput(attrs={"class": "vLargeTextField", "autofocus": True}),
    )


class ModeratingAdmin(admin.ModelAdmin[Any]):
    moderator_actions: Sequence[ModeratorAction] = ()
    object_history_template = "admin/games/history.html"

    def describe(self, row: Any) -> str:
        """The row, so that a moderator can tell that it is the one they mean."""
        return str(row)

    def buttons(self, row: Any) -> list[Button]:
        return [(action, row, action.label) for action in self.moderator_actions]

    def related_rows(self, row: Any) -> list[QuerySet[Any]]:
        """The rows whose history is shown with this one's."""
        return []

    def page_context(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        """What the row's page shows besides its fields."""
        return {}

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.confirm_view)
        prefix = f"{self.opts.app_label}_{self.opts.model_name}"
        ours = [
            path(f"<int:pk>/{action.slug}/", view, {"action": action}, f"{prefix}_{action.slug}")
            for action in self.moderator_actions
        ]
        return [*ours, *super().get_urls()]

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Adds to the page after Django's transaction, which on SQLite would block all moves."""
        response = super().changeform_view(request, *args, **kwargs)
        context = getattr(response, "context_data", None) or {}
        if row := context.get("original"):
            context |= {"subtitle": self.describe(row), **self.page_context(request, row)}
        if row and request.user.has_perm(MODERATE):
            context["buttons"] = [
                {
                    "label": label,
                    "url": display.url(on, action.slug)
                    + ("" if on is row else f"?report={row.pk}"),
                    "why_barred": action.why_barred(on, cast(User, request.user)),
                }
                for action, on, label in self.buttons(row)
                if not action.why_not(on)
            ]
        return response

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if row := self.get_object(request, unquote(object_id)):
            entries = history.entries(request, row, self.related_rows(row))
            page = Paginator(entries, _ENTRIES_PER_PAGE).get_page(request.GET.get("p"))
            texts = [(entry, history.text_of(request, entry)) for entry in page]
            extra_context = {"page": page, "entries": texts}
        return super().history_view(request, object_id, extra_context)

    def confirm_view(self, request: HttpRequest, pk: int, action: ModeratorAction) -> HttpResponse:
        if not (request.user.has_perm(MODERATE) and self.has_view_permission(request)):
            raise PermissionDenied
        if (row := self.get_object(request, str(pk))) is None:
            raise Http404
        report = _report_in_query(request, row)
        list_url = reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")
        back = list_url if action.back_to_list else display.url(report or row)
        if why_not := action.why_not(row) or action.why_barred(row, cast(User, request.user)):
            self.message_user(request, why_not, messages.ERROR)
            return redirect(back)

        form = ReasonForm(request.POST if request.method == "POST" else None)
        form.fields["reason"].required = action.needs_reason
        if form.is_valid():
            try:
                with transaction.atomic():
                    with translation.override(None):  # in English, and before the row changes
                        self._log(request, action, row, report, form.cleaned_data["reason"])
                    action.perform(row)
                self.message_user(request, action.done)
            except Refusal as refusal:
                self.message_user(request, refusal.message, messages.ERROR)
            return redirect(back)

        context = {
            **self.admin_site.each_context(request),
            "title": action.label,
            "subtitle": self.describe(row),
            "opts": self.opts,
            "action": action,
            "form": form,
            "back": back,
        }
        return TemplateResponse(request, "admin/games/confirm_action.html", context)

    def _log(
        self,
        request: HttpRequest,
        action: ModeratorAction,
        row: Model,
        report: Report | None,
        reason: str,
    ) -> None:
        entries = [*action.log_entries(row)] if action.log_entries else [(row, str(action.done))]
        if report and isinstance(row, User):  # a report's history shows its game's entries already
            entries.append((report, f"{display.account(row)}: {action.done}"))
        has_conflict = action.conflict(row, cast(User, request.user))
        for subject, text in entries:
            parts = text, reason, "(Taken with a stake in it.)" if has_conflict else ""
            self.log_change(request, subject, " ".join(filter(None, parts)))
            reason = "" if action.secret_reason else reason


def _report_in_query(request: HttpRequest, row: Model) -> Report | None:
    """The report from whose page an action is taken on its game or its player."""
    if lookup := {Game: "game", User: "game__seats__user"}.get(type(row)):
        with suppress(KeyError, ValueError):
            return Report.objects.filter(pk=request.GET["report"], **{lookup: row}).first()
    return None
