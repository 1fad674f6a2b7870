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


class Offer(NamedTuple):
    """A measure's button, and why it is not for this moderator, if it is not."""

    label: str
    url: str
    stake: str


@dataclass(frozen=True)
class Measure:
    slug: str
    label: str
    effect: str
    done: str
    take: Callable[[Any], object]
    stake: Callable[[Any, User], str]  # what the moderator has to gain from it: see `stakes`
    objection: Callable[[Any], str] = lambda row: ""  # why it cannot be taken, if it cannot
    needs_reason: bool = True
    # Its lines of history, each with its row, where one saying `done` is not the whole story.
    story: Callable[[Any], Sequence[tuple[Model, str]]] | None = None
    secret_reason: bool = False  # it goes only on the first line, which `history` can hide
    back_to_list: bool = False

    def offer(self, row: Model, moderator: User) -> list[Offer]:
        if self.objection(row):
            return []
        stake = _barring(self.stake(row, moderator), moderator)
        return [Offer(self.label, display.url(row, self.slug), stake)]


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=MAX_REASON_LENGTH,
        help_text="For the admin's history. Players do not see it.",
        widget=forms.TextInput(attrs={"class": "vLargeTextField", "autofocus": True}),
    )


class ModeratingAdmin(admin.ModelAdmin[Any]):
    measures: Sequence[Measure] = ()
    change_form_template = "admin/games/moderated.html"
    object_history_template = "admin/games/history.html"

    def describe(self, row: Any) -> str:
        """The row, so that a moderator can tell that it is the one they mean."""
        return str(row)

    def offers(self, row: Any, moderator: User) -> list[Offer]:
        return [offer for measure in self.measures for offer in measure.offer(row, moderator)]

    def relatives(self, row: Any) -> list[QuerySet[Any]]:
        """The rows whose history is part of this one's."""
        return []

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
            offers = self.offers(context["original"], admin_of(request))
            context["offers"] = [offer for offer in offers if not offer.stake]
            context["withheld"] = [offer for offer in offers if offer.stake]
        return super().render_change_form(request, context, *args, **kwargs)

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if row := self.get_object(request, unquote(object_id)):
            reader = admin_of(request)
            entries = history.entries(row, self.relatives(row), reader)
            page = Paginator(entries, _LINES_A_PAGE).get_page(request.GET.get("p"))
            extra_context = {"page": page, "lines": history.lines(list(page), reader)}
        return super().history_view(request, object_id, extra_context)

    def measure_view(self, request: HttpRequest, pk: int, measure: Measure) -> HttpResponse:
        if not (request.user.has_perm(MODERATE) and self.has_view_permission(request)):
            raise PermissionDenied
        if (row := self.get_object(request, str(pk))) is None:
            raise Http404
        moderator, report = admin_of(request), _report_behind(request, row)
        back, description = _way_back(report or row, measure), self.describe(row)
        stake = measure.stake(row, moderator)
        if objection := measure.objection(row) or _barring(stake, moderator):
            self.message_user(request, objection, messages.ERROR)
            return redirect(back)

        form = ReasonForm(request.POST if request.method == "POST" else None)
        form.fields["reason"].required = measure.needs_reason
        if form.is_valid():
            try:
                with transaction.atomic():
                    story = _story(measure, row, report)
                    measure.take(row)
                    reason = form.cleaned_data["reason"]
                    own_case = "(Taken with a stake in it.)" if stake else ""
                    for subject, line in story:
                        entry = " ".join(filter(None, [line, reason, own_case]))
                        self.log_change(request, subject, entry)
                        reason = "" if measure.secret_reason else reason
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


def admin_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def _barring(stake: str, moderator: User) -> str:
    """A superuser is let through, as a small site may have nobody else to ask."""
    return f"{stake} Leave it to another moderator." if stake and not moderator.is_superuser else ""


def _report_behind(request: HttpRequest, row: Model) -> Report | None:
    """The report from whose page a measure is taken on its game or its player."""
    number = request.GET.get("report", "")
    about = {Game: "game", User: "game__seats__user"}.get(type(row))
    if about and number.isascii() and number.isdecimal() and len(number) < 19:
        return Report.objects.filter(pk=number, **{about: row}).first()
    return None


def _story(measure: Measure, row: Model, report: Report | None) -> list[tuple[Model, str]]:
    story = list(measure.story(row)) if measure.story else [(row, measure.done)]
    if report and isinstance(row, User):  # what is done to its game is in its history already
        story.append((report, f"{display.account(row)}: {measure.done}"))
    return story


def _way_back(row: Model, measure: Measure) -> str:
    return display.list_url(type(row)) if measure.back_to_list else display.url(row)
