from functools import lru_cache

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from .pages import PRIVACY, first_draft, written


@require_safe
def show(request: HttpRequest, url: str) -> HttpResponse:
    """In place of Django's view, which would take the title and the content as HTML."""
    page = written().filter(url=url).first()
    if page is None:
        if url != PRIVACY:
            raise Http404
        page = first_draft(url)
    context = {"title": page.title, "html": _html_of(page.content)}
    return render(request, "flat_pages/page.html", context)


@lru_cache(16)
def _html_of(text: str) -> SafeString:
    """Lines stay as they were typed, as in a postal address. The CSP would block any picture."""
    markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable("image")
    return SafeString(markdown.render(text))
