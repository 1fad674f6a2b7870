"""What a moderator can do to a row: a page that asks first, an action, and a line of history."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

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
from django.urls import URLPattern, path

from accounts.models import MODERATE, User
from emperor_site.common.refusals import Refusal
from games.models import Game, Report
from games.models.report import MAX_REASON_LENGTH

from . import display, history

_LINES_A_PAGE = 100
SEATED = "You have a seat in that race."


class Button(NamedTuple):
    """An action's button, and why it is not for this moderator, if it is not."""

    label: str
    url: str
    stake: str


@dataclass(frozen=True)
class ModeratorAction:
    slug: str
    label: str
    effect: str
    done: str
    perform: Callable[[Any], object]
    stake: Callable[[Any, User], str]  # what the moderator has to gain from it: see `stakes`
    objection: Callable[[Any], str] = lambda row: ""  # why it cannot be taken, if it cannot
    needs_reason: bool = True
    # Its lines of history, each with its row, where one saying `done` is not the whole story.
    lines: Callable[[Any], Sequence[tuple[Model, str]]] | None = None
    secret_reason: bool = False  # it goes only on the first line, which `history` can hide
    back_to_list: bool = False

    def button(self, row: Model, moderator: User) -> list[Button]:
        if self.objection(row):
            return []
        stake = _why_barred(self.stake(row, moderator), moderator)
        return [Button(self.label, display.url(row, self.slug), stake)]


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=MAX_REASON_LENGTH,
        help_text="For the admin's history. Players do not see it.",
        widget=forms.TextInput(attrs={"class": "vLargeTextField", "autofocus": True}),
    )


class ModeratingAdmin(admin.ModelAdmin[Any]):
    moderator_actions: Sequence[ModeratorAction] = ()
    change_form_template = "admin/games/moderated.html"
    object_history_template = "admin/games/history.html"

    def describe(self, row: Any) -> str:
        """The row, so that a moderator can tell that it is the one they mean."""
        return str(row)

    def buttons(self, row: Any, moderator: User) -> list[Button]:
        return [
            button for action in self.moderator_actions for button in action.button(row, moderator)
        ]

    def relatives(self, row: Any) -> list[QuerySet[Any]]:
        """The rows whose history is part of this one's."""
        return []

    def add_to_page(self, context: dict[str, Any], row: Any, request: HttpRequest) -> None:
        """Put in `context` what the row's page shows besides its fields."""

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.confirm_view)
        prefix = f"{self.opts.app_label}_{self.opts.model_name}"
        ours = [
            path(f"<int:pk>/{m.slug}/", view, {"action": m}, name=f"{prefix}_{m.slug}")
            for m in self.moderator_actions
        ]
        return [*ours, *super().get_urls()]

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """We add to the page after Django's transaction, which on SQLite keeps all moves out."""
        response = super().changeform_view(request, *args, **kwargs)
        context = getattr(response, "context_data", None) or {}
        if row := context.get("original"):
            self.add_to_page(context, row, request)
        if row and request.user.has_perm(MODERATE):
            buttons = self.buttons(row, admin_of(request))
            context["buttons"] = [button for button in buttons if not button.stake]
            context["withheld"] = [button for button in buttons if button.stake]
        return response

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if row := self.get_object(request, unquote(object_id)):
            reader = admin_of(request)
            entries = history.entries(row, self.relatives(row), reader)
            page = Paginator(entries, _LINES_A_PAGE).get_page(request.GET.get("p"))
            extra_context = {"page": page, "lines": history.lines(list(page), reader)}
        return super().history_view(request, object_id, extra_context)

    def confirm_view(self, request: HttpRequest, pk: int, action: ModeratorAction) -> HttpResponse:
        if not (request.user.has_perm(MODERATE) and self.has_view_permission(request)):
            raise PermissionDenied
        if (row := self.get_object(request, str(pk))) is None:
            raise Http404
        moderator, report = admin_of(request), _report_behind(request, row)
        back = display.list_url(type(row)) if action.back_to_list else display.url(report or row)
        stake = action.stake(row, moderator)
        if objection := action.objection(row) or _why_barred(stake, moderator):
            self.message_user(request, objection, messages.ERROR)
            return redirect(back)

        form = ReasonForm(request.POST if request.method == "POST" else None)
        form.fields["reason"].required = action.needs_reason
        if form.is_valid():
            try:
                with transaction.atomic():
                    lines = _lines_of(action, row, report)
                    action.perform(row)
                    reason = form.cleaned_data["reason"]
                    own_case = "(Taken with a stake in it.)" if stake else ""
                    for subject, line in lines:
                        entry = " ".join(filter(None, [line, reason, own_case]))
                        self.log_change(request, subject, entry)
                        reason = "" if action.secret_reason else reason
            except Refusal as refusal:
                self.message_user(request, refusal.message, messages.ERROR)
            else:
                self.message_user(request, action.done)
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


def admin_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def _why_barred(stake: str, moderator: User) -> str:
    """A superuser is let through, as a small site may have nobody else to ask."""
    return f"{stake} Leave it to another moderator." if stake and not moderator.is_superuser else ""


def _report_behind(request: HttpRequest, row: Model) -> Report | None:
    """The report from whose page an action is taken on its game or its player."""
    number = request.GET.get("report", "")
    about = {Game: "game", User: "game__seats__user"}.get(type(row))
    if about and number.isascii() and number.isdecimal() and len(number) < 19:
        return Report.objects.filter(pk=number, **{about: row}).first()
    return None


def _lines_of(
    action: ModeratorAction, row: Model, report: Report | None
) -> list[tuple[Model, str]]:
    lines = list(action.lines(row)) if action.lines else [(row, action.done)]
    if report and isinstance(row, User):  # what is done to its game is in its history already
        lines.append((report, f"{display.account(row)}: {action.done}"))
    return lines
