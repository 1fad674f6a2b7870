"""The Markdown files in `docs` that the site serves, with links that work as on GitHub."""

import re
from collections import Counter
from functools import cache
from itertools import cycle, pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView
from markdown_it import MarkdownIt
from markdown_it.token import Token

from .common.addresses import site_of

FOLDER = Path(__file__).parents[1] / "docs"
DOWNLOADS = ("example.py", "overlay.html")
PICTURES = ("pictures/phones.png", "pictures/hall.png")
EXAMPLE_SITE = "http://localhost:8000"
# Each file's name, and its page's title. A link to any other file is shown as plain words.
PAGES = {
    "api": _("API"),
    "rules": _("Rules"),
    "limits": _("Limits"),
    "events": _("Events"),
    "tournaments": _("Tournaments"),
    "playing": pgettext_lazy("a guide", "Playing"),
    "players": _("Players"),
    "solver": _("The solver"),
    "translating": _("Translating"),
}


class Section(NamedTuple):
    anchor: str
    title: str


class Document(NamedTuple):
    html: SafeString
    sections: list[Section]


def to_document(text: str) -> Document:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(text)
    sections = _anchor_headings(tokens)
    _label_cells(tokens)
    for token in tokens:
        _point_links_at_the_site(token.children or [])
        _point_pictures_at_the_site(token.children or [])
        if token.type == "fence":
            token.attrSet("tabindex", 0)  # it scrolls, so the keyboard must reach it
    return Document(mark_safe(markdown.renderer.render(tokens, markdown.options, {})), sections)


def _words(inline: Token) -> str:
    return "".join(child.content for child in inline.children or [])


def _anchor_headings(tokens: list[Token]) -> list[Section]:
    sections, seen = [], Counter[str]()
    for token, inline in pairwise(tokens):
        if token.type == "heading_open":
            slug = re.sub(r"[^\w -]", "", _words(inline).lower()).replace(" ", "-")
            anchor = f"{slug}-{seen[slug]}" if seen[slug] else slug
            seen[slug] += 1
            token.attrSet("id", anchor)
            if token.tag == "h2":
                sections.append(Section(anchor, _words(inline)))
    return sections


def _label_cells(tokens: list[Token]) -> None:
    """A phone shows a row's cells one under another, each with its column's heading."""
    headings: list[str] = []
    for token, inline in pairwise(tokens):
        if token.type == "table_open":
            headings = []
            labels = cycle(headings)
        elif token.type == "th_open":
            headings.append(_words(inline))
        elif token.type == "td_open":
            token.attrSet("data-label", next(labels))


def _point_links_at_the_site(tokens: list[Token]) -> None:
    is_served = True
    for token in tokens:
        if token.type == "link_open":
            address = _address_of(str(token.attrs["href"]))
            token.attrSet("href", address)
            is_served = bool(address)
        if token.tag == "a":
            token.hidden = not is_served


def _point_pictures_at_the_site(tokens: list[Token]) -> None:
    for token in tokens:
        if token.type == "image":
            token.attrSet("src", reverse("docs-picture", kwargs={"file": token.attrs["src"]}))


def _address_of(link: str) -> str:
    """Where a link in a file leads on the site, or "" if to a file that is not served."""
    file, mark, anchor = link.partition("#")
    if urlsplit(link).scheme or not file or file.startswith("/"):
        return link
    if file in DOWNLOADS:
        return reverse("docs-file", kwargs={"file": file})
    page = file.removesuffix(".md")
    return reverse("docs", args=[page]) + mark + anchor if page in PAGES else ""


@cache
def _document(page: str) -> Document:
    return to_document((FOLDER / f"{page}.md").read_text(encoding="utf-8"))


@require_safe
def show_page(request: HttpRequest, page: str) -> HttpResponse:
    if page not in PAGES:
        raise Http404
    html, sections = _document(page)
    # So that a command can be copied as it stands.
    html = mark_safe(html.replace(EXAMPLE_SITE, escape(site_of(request))))
    return render(request, "docs.html", {"title": PAGES[page], "html": html, "sections": sections})


@require_safe
def download(request: HttpRequest, file: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{file}"'}
    return HttpResponse((FOLDER / file).read_bytes(), "application/octet-stream", headers=headers)


@require_safe
def show_picture(request: HttpRequest, file: str) -> HttpResponse:
    return HttpResponse((FOLDER / file).read_bytes(), "image/png")


urlpatterns = [
    path("", RedirectView.as_view(pattern_name="docs"), {"page": "api"}),
    *(path(file, download, {"file": file}, name="docs-file") for file in DOWNLOADS),
    *(path(file, show_picture, {"file": file}, name="docs-picture") for file in PICTURES),
    path("<slug:page>/", show_page, name="docs"),
]
