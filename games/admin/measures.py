"""What a moderator can do to a row: a page that asks first, an action, and a line of history."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from accounts.models import MODERATE
from emperor_site.refusals import Refusal
from games.models import Race, Report
from games.models.report import MAX_REASON_LENGTH

from . import display


@dataclass(frozen=True)
class Measure:
    slug: str
    label: str
    effect: str
    done: str
    take: Callable[[Any], object]
    objection: Callable[[Any], str] = lambda row: ""  # why it cannot be taken, if it cannot
    race: Callable[[Any], Race | None] = lambda row: None  # whose outcome it changes
    needs_reason: bool = True
    logged_on: Callable[[Any], Model] = lambda row: row
    back_to_list: bool = False

    def offer(self, row: Model) -> list[tuple[str, str]]:
        """Its button's label and address, unless it cannot be taken."""
        return [] if self.objection(row) else [(self.label, display.url(row, self.slug))]


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=MAX_REASON_LENGTH,
        help_text="For the admin's history. Players do not see it.",
        widget=forms.TextInput(attrs={"class": "vLargeTextField", "autofocus": True}),
    )


class ModeratingAdmin(admin.ModelAdmin[Any]):
    measures: Sequence[Measure] = ()
    change_form_template = "admin/games/moderated.html"

    def describe(self, row: Any) -> str:
        """The row, so that a moderator can tell that it is the one they mean."""
        return str(row)

    def offers(self, row: Any) -> list[tuple[str, str]]:
        return [offer for measure in self.measures for offer in measure.offer(row)]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.measure_view)
        prefix = f"{self.opts.app_label}_{self.opts.model_name}"
        ours = [
            path(f"<int:pk>/{m.slug}/", view, {"measure": m}, name=f"{prefix}_{m.slug}")
            for m in self.measures
        ]
        return [*ours, *super().get_urls()]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if context["original"] and request.user.has_perm(MODERATE):
            context["offers"] = self.offers(context["original"])
        return super().render_change_form(request, context, *args, **kwargs)

    def measure_view(self, request: HttpRequest, pk: int, measure: Measure) -> HttpResponse:
        if not (request.user.has_perm(MODERATE) and self.has_view_permission(request)):
            raise PermissionDenied
        if (row := self.get_object(request, str(pk))) is None:
            raise Http404
        back, description = _way_back(request, row, measure), self.describe(row)
        if objection := measure.objection(row) or _own_interest(request, measure.race(row)):
            self.message_user(request, objection, messages.ERROR)
            return redirect(back)

        form = ReasonForm(request.POST if request.method == "POST" else None)
        form.fields["reason"].required = measure.needs_reason
        if form.is_valid():
            try:
                with transaction.atomic():
                    measure.take(row)
                    entry = f"{measure.done} {form.cleaned_data['reason']}".strip()
                    self.log_change(request, measure.logged_on(row), entry)
            except Refusal as refusal:
                self.message_user(request, refusal.message, messages.ERROR)
            else:
                self.message_user(request, measure.done)
            return redirect(back)

        context = {
            **self.admin_site.each_context(request),
            "title": measure.label,
            "subtitle": description,
            "opts": self.opts,
            "measure": measure,
            "form": form,
            "back": back,
        }
        return TemplateResponse(request, "admin/games/measure.html", context)


def _own_interest(request: HttpRequest, race: Race | None) -> str:
    """A superuser is let through, as a small site may have nobody else to ask."""
    user = request.user
    if race and not user.is_superuser and race.seating.filter(user=user.pk).exists():
        return "You have a seat in that race. Leave it to another moderator."
    return ""


def _way_back(request: HttpRequest, row: Model, measure: Measure) -> str:
    report = request.GET.get("report", "")
    if report.isascii() and report.isdecimal() and len(report) < 19:
        return display.url(Report(pk=int(report)))
    return display.list_url(type(row)) if measure.back_to_list else display.url(row)
