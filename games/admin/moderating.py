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
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import MODERATE, User
from emperor_site.common.http import posted
from emperor_site.common.refusals import Refusal
from games.models import Game, Remark, Report
from games.models.report import MAX_REASON_LENGTH

from . import display, history

_ENTRIES_PER_PAGE = 100
_WITH_A_STAKE = "(Taken with a stake in it.)"


class ActionForm(forms.Form):
    """What the page that asks first asks for. An action with choices has a subclass."""

    reason = forms.CharField(
        max_length=MAX_REASON_LENGTH,
        help_text=_("For the admin's history. Players do not see it."),
        widget=forms.TextInput(attrs={"class": "vLargeTextField", "autofocus": True}),
    )

    def __init__(self, data: QueryDict | None, row: Any, moderator: User) -> None:
        super().__init__(data, label_suffix="")
        self.row, self.moderator = row, moderator

    def summary(self) -> str:
        """What the action will touch, with the choices as they stand."""
        return ""

    def conflict(self) -> str:
        """A conflict of interest that depends on the choices."""
        return ""

    def choices(self, reason: str) -> dict[str, Any]:
        """The keyword arguments of the action's `perform` and `log_entries`."""
        return {}


@dataclass(frozen=True)
class ModeratorAction:
    slug: str
    label: StrOrPromise
    effect: StrOrPromise
    done: StrOrPromise
    perform: Callable[..., object]
    conflict: Callable[[Any, User], StrOrPromise]  # the moderator's conflict of interest, or ""
    why_not: Callable[[Any], StrOrPromise] = lambda row: ""  # why nobody can take it, or ""
    log_entries: Callable[..., Sequence[tuple[Model, str]]] | None = None  # in place of `done`
    form: type[ActionForm] = ActionForm
    needs_reason: bool = True
    secret_reason: bool = False  # log it only in the first entry, which `history` can hide
    back_to_list: bool = False
    superusers_only: bool = False

    def why_barred(self, conflict: StrOrPromise, moderator: User) -> str:
        """The conflict, or "". Superusers are exempt, as a site may have one admin."""
        if self.superusers_only and not moderator.is_superuser:
            return str(_("Only a superuser can do that."))
        if moderator.is_superuser or not conflict:
            return ""
        return " ".join(map(str, [conflict, _("Leave it to another moderator.")]))


Button = tuple[ModeratorAction, Model, StrOrPromise]  # an action, the row that it is on, a label


class ModeratingAdmin(admin.ModelAdmin[Any]):
    moderator_actions: Sequence[ModeratorAction] = ()
    object_history_template = "admin/games/history.html"

    def describe(self, row: Any) -> str:
        """The row, so that a moderator can tell that it is the one they mean."""
        return str(row)

    def buttons(self, row: Any) -> list[Button]:
        return [(action, row, action.label) for action in self.moderator_actions]

    def note(self, row: Any) -> str:
        """A sentence for the top of the row's page."""
        return ""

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
            context |= {"subtitle": self.describe(row), "note": self.note(row)}
            context |= self.page_context(request, row)
        if row and request.user.has_perm(MODERATE):
            moderator = cast(User, request.user)
            context["buttons"] = [
                {
                    "label": label,
                    "url": display.url(on, action.slug)
                    + (f"?report={row.pk}" if on is not row and isinstance(row, Report) else ""),
                    "why_barred": action.why_barred(action.conflict(on, moderator), moderator),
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
        back = list_url if action.back_to_list and not report else display.url(report or row)
        moderator = cast(User, request.user)
        conflict = action.conflict(row, moderator)
        if why_not := action.why_not(row) or action.why_barred(conflict, moderator):
            self.message_user(request, why_not, messages.ERROR)
            return redirect(back)

        form = action.form(posted(request), row, moderator)
        form.fields["reason"].required = action.needs_reason
        is_valid, conflict = form.is_valid(), conflict or form.conflict()
        if is_valid and not action.why_barred(conflict, moderator):
            reason, stake = form.cleaned_data["reason"], _WITH_A_STAKE if conflict else ""
            choices = form.choices(f"{reason} {stake}".strip())
            try:
                with transaction.atomic():
                    with translation.override(None):  # in English, and before the row changes
                        for subject, text in _entries(action, row, report, choices):
                            line = " ".join(filter(None, [text, reason, stake]))
                            self.log_change(request, subject, line)
                            reason = "" if action.secret_reason else reason
                    action.perform(row, **choices)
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
            "why_barred": action.why_barred(conflict, moderator),
            "back": back,
        }
        return TemplateResponse(request, "admin/games/confirm_action.html", context)


def _entries(
    action: ModeratorAction, row: Model, report: Report | None, choices: dict[str, Any]
) -> list[tuple[Model, str]]:
    entries = [*action.log_entries(row, **choices)] if action.log_entries else []
    entries = entries or [(row, str(action.done))]
    if report and isinstance(row, User):  # a report's history shows its game's entries already
        entries.append((report, f"{display.account(row)}: {entries[0][1]}"))
    return entries


def _report_in_query(request: HttpRequest, row: Model) -> Report | None:
    """The report from whose page an action is taken on its game, its message or its player."""
    lookups = {Game: ["game"], Remark: ["message"], User: ["game__seats__user", "author"]}
    if about := [(lookup, row) for lookup in lookups.get(type(row), [])]:
        with suppress(KeyError, ValueError):
            return Report.objects.filter(
                Q(*about, _connector=Q.OR), pk=request.GET["report"]
            ).first()
    return None
