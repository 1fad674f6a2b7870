from typing import Any
from urllib.parse import urlsplit, urlunsplit

import segno
from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import DateTimeField, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.urls import URLPattern, is_valid_path, path, reverse
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from accounts import shown_once
from accounts.models import JoinLink, User
from emperor_site.common.addresses import is_local, site_of


class JoinLinkForm(forms.ModelForm[JoinLink]):
    def clean_leads_to(self) -> str:
        """Only the path and the query are kept, so the link cannot lead to another site."""
        if not (typed := self.cleaned_data["leads_to"]):
            return ""
        wrong = forms.ValidationError(_("That is not a page of this site. Paste its whole link."))
        try:
            url = urlsplit(typed)
        except ValueError:
            raise wrong from None
        page = url.path if is_valid_path(url.path) else f"{url.path}/"
        is_ours = is_valid_path(page) and url_has_allowed_host_and_scheme(page, None)
        if not is_ours or page.startswith("/accounts/join/"):
            raise wrong
        return urlunsplit(("", "", page, url.query, ""))


class JoinedBy(admin.SimpleListFilter):
    """For the list of users, as when a link has got into the wrong hands."""

    title = _("join link")
    parameter_name = "join_link"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(str(link.pk), link.name) for link in JoinLink.objects.order_by("-pk")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> QuerySet[User]:
        if (chosen := self.value()) is None:
            return queryset
        is_known = chosen in dict(self.lookup_choices)
        return queryset.filter(join_link=int(chosen)) if is_known else queryset.none()


@admin.register(JoinLink)
class JoinLinkAdmin(admin.ModelAdmin[JoinLink]):
    form = JoinLinkForm
    list_display = ["name", "state", "joined", "expires_at"]
    readonly_fields = ["state", "joined", "created_at"]
    search_fields = ["name"]
    ordering = ["-pk"]
    actions = ["revoke"]
    formfield_overrides = {
        DateTimeField: {
            "form_class": forms.DateTimeField,
            "widget": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        }
    }

    def get_fields(self, request: HttpRequest, obj: JoinLink | None = None) -> Any:
        chosen = ["name", "leads_to", "max_uses", "expires_at"]
        return [*chosen, "is_revoked", *self.readonly_fields] if obj else chosen

    @admin.display(description=_("State"))
    def state(self, link: JoinLink) -> str:
        return str(link.state.label)

    @admin.display(description=_("Joined"))
    def joined(self, link: JoinLink) -> str:
        users = f"{reverse('admin:accounts_user_changelist')}?join_link={link.pk}"
        text = _("%(uses)d of %(most)d") % {"uses": link.uses, "most": link.max_uses}
        return format_html('<a href="{}">{}</a>', users, text)

    def save_model(self, request: HttpRequest, obj: JoinLink, form: Any, change: bool) -> None:
        if change:
            obj.save(update_fields=form.changed_data)  # not `uses`, as people may be joining
            return
        key = obj.set_new_key()
        obj.save()
        address = site_of(request) + reverse("join_by_link", args=[key])
        shown_once.keep(request, address, self._page_of(obj))

    def response_add(
        self, request: HttpRequest, obj: JoinLink, post_url_continue: str | None = None
    ) -> HttpResponse:
        """Whichever button was pressed, as the link can be shown only now."""
        return HttpResponseRedirect(self._page_of(obj))

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context |= {"show_save_and_add_another": False, "show_save_and_continue": False}
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.show)
        return [path("<int:pk>/made/", view, name="accounts_joinlink_made"), *super().get_urls()]

    def show(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        link = get_object_or_404(JoinLink, pk=pk)
        context = self.admin_site.each_context(request) | {"title": link.name, "link": link}
        if address := shown_once.take(request):
            context |= {
                "address": address,
                "is_local": is_local(address),
                "qr_code": segno.make_qr(address).png_data_uri(scale=24),
            }
        return render(request, "admin/accounts/join_link.html", context)

    @admin.action(description=_("Revoke selected join links"), permissions=["change"])
    def revoke(self, request: HttpRequest, links: QuerySet[JoinLink]) -> None:
        working = links.filter(is_revoked=False)
        for link in working:
            self.log_change(request, link, "Revoked.")
        text = _("Links revoked: %(count)d. Those who have joined keep their accounts.")
        self.message_user(request, text % {"count": working.update(is_revoked=True)})

    @staticmethod
    def _page_of(link: JoinLink) -> str:
        return reverse("admin:accounts_joinlink_made", args=[link.pk])
