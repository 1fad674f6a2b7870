"""The admin's page for maintenance: its button, and the races that are still running."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from emperor_site.common.http import posted
from emperor_site.common.refusals import Invalid, show_refusal
from games.admin.lists import ReadOnlyAdmin
from games.models import Maintenance
from games.models.maintenance import MAX_MESSAGE_LENGTH
from games.races import maintenance

from .actions import turn_off, turn_on
from .queries import races_under_way
from .words import describe


class MessageForm(forms.Form):
    message = forms.CharField(
        label=_("Message (optional)"),
        required=False,
        max_length=MAX_MESSAGE_LENGTH,
        help_text=_("Everyone sees it in the notice. Say when you expect to be back."),
        widget=forms.TextInput(attrs={"class": "vLargeTextField"}),
    )


@admin.register(Maintenance)
class MaintenanceAdmin(ReadOnlyAdmin):
    """Its one page takes the place of the list. Seeing it needs the permission to change it."""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        state = maintenance.current()
        form = MessageForm(posted(request), initial={"message": state.message})
        try:
            if "off" in request.POST or form.is_valid():
                self._switch(request, form)
                return redirect(request.path)
        except Invalid as refusal:
            show_refusal(form, refusal)
        races = races_under_way()
        context = {
            **self.admin_site.each_context(request),
            "title": _("Maintenance"),
            "opts": self.opts,
            "form": form,
            "state": state,
            "races": races,
            "lines": describe(races) if state.is_on or races.awaited else [],
        }
        return TemplateResponse(request, "admin/games/maintenance/switch.html", context)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """The history links here."""
        return redirect("admin:games_maintenance_changelist")

    @transaction.atomic
    def _switch(self, request: HttpRequest, form: MessageForm) -> None:
        has_changed = turn_off() if "off" in request.POST else turn_on(form.cleaned_data["message"])
        if has_changed:
            state = maintenance.current()
            entry = "Turned it on." if state.is_on else "Turned it off."
            if state.message:
                entry += f" The notice says: “{state.message}”"
            self.log_change(request, state, entry)
