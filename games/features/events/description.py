"""The links in an event's description, which is plain text."""

import re
from html import unescape

from django.utils.html import urlize

from emperor_site.common.json_data import Json

_ANCHOR = re.compile(r'<a href="([^"]*)">([^<]*)</a>')


def parts_of(description: str) -> list[Json]:
    """All of its text, in pieces. Those that are web addresses have an `href`.

    Django finds them. Its HTML is not passed on, as that can lose the comma in "(example.org),".
    """
    parts: list[Json] = []
    rest = description
    for href, text in _ANCHOR.findall(urlize(description, autoescape=True)):
        before, link, after = rest.partition(unescape(text))
        if link and href.lower().startswith(("http://", "https://")):
            parts += [{"text": before, "href": None}, {"text": link, "href": unescape(href)}]
            rest = after
        elif link:  # an address for mail, whose domain is no link
            parts.append({"text": before + link, "href": None})
            rest = after
    return [part for part in (*parts, {"text": rest, "href": None}) if part["text"]]
