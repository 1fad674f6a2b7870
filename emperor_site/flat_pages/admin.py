from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.contrib.flatpages.admin import FlatPageAdmin
from django.contrib.flatpages.models import FlatPage
from django.contrib.sites.models import Site
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from .pages import NAMES, PRIVACY, first_draft, written

admin.site.unregister([FlatPage, Site])


class PageForm(forms.ModelForm[FlatPage]):
    url = forms.ChoiceField(label=_("Page"), choices=list(NAMES.items()), widget=forms.HiddenInput)
    content = forms.CharField(
        label=_("Text"),
        max_length=20_000,
        widget=forms.Textarea({"class": "vLargeTextField", "rows": 24}),
        help_text=_(
            "Plain text or Markdown: ## Heading, **bold**, - a list, [a link](/rules/). "
            "Put an e-mail or web address in angle brackets to make it a link."
        ),
    )

    def clean(self) -> None:
        if written().filter(url=self.cleaned_data.get("url")).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(_("Someone has just written this page. Change theirs."))


@admin.register(FlatPage)
class PageAdmin(FlatPageAdmin):
    form = PageForm
    list_display = ("title", "url")
    list_filter = search_fields = ()

    def get_fieldsets(self, request: HttpRequest, obj: FlatPage | None = None) -> Any:
        if settings.PRIVATE and (obj.url if obj else request.GET.get("url")) != PRIVACY:
            readers = _("Only members can read this page.")
        else:
            readers = _("Anyone can read this page, also without an account.")
        return [(None, {"fields": ["url", "title", "content"], "description": readers})]

    def view_on_site(self, page: FlatPage) -> str:
        return str(page.url)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        done = set(written().values_list("url", flat=True))
        unwritten = {url: name for url, name in NAMES.items() if url not in done}
        return super().changelist_view(request, {"unwritten": unwritten})

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """The list has a button for each page that is still to be written."""
        if request.method == "GET" and request.GET.get("url") not in NAMES:
            return redirect("admin:flatpages_flatpage_changelist")
        return super().add_view(request, *args, **kwargs)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["show_save_and_add_another"] = False
        return super().render_change_form(request, context, *args, **kwargs)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        draft = first_draft(request.GET["url"])
        return {"url": draft.url, "title": draft.title, "content": draft.content}

    def save_related(self, request: HttpRequest, form: Any, *args: Any, **kwargs: Any) -> None:
        super().save_related(request, form, *args, **kwargs)
        form.instance.sites.add(settings.SITE_ID)
