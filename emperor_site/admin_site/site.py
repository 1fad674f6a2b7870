from typing import Any

from django.conf import settings
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from accounts import actions, joining
from accounts.models import User
from emperor_site.common.bidi import fill
from games.admin.history import may_view
from games.models import Race, Report

from . import activity, server


class AdminSignInForm(AdminAuthenticationForm):
    def clean(self) -> dict[str, Any]:
        """A guest who signs in here keeps their games, as on the site's own sign-in page."""
        cleaned = super().clean()
        if self.user_cache and self.request and (guest := joining.guest_of(self.request)):
            actions.transfer_games(guest, self.get_user())
        return cleaned


class AdminSite(admin.AdminSite):
    index_title = _("Races and players")
    login_form = AdminSignInForm
    index_template = "admin/home.html"

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        name = fill(_("%(site)s admin"), site=settings.SITE_NAME)
        return super().each_context(request) | {"site_header": name, "site_title": name}

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        parts: dict[str, Any] = {"may_view_users": may_view(request, User)}
        if may_view(request, Report):
            parts["reports"] = activity.open_reports(request)
        if may_view(request, Race):
            parts |= {"playing": activity.playing_now(), "days": activity.recent_days()}
        if request.user.has_perm("games.change_maintenance"):
            parts["server"] = server.facts()
        return super().index(request, parts | (extra_context or {}))
