from typing import Any

from django import template

from emperor_site.flat_pages.pages import NAMES, PRIVACY, written

register = template.Library()


@register.inclusion_tag("flat_pages/footer.html", takes_context=True)
def footer(context: template.Context) -> dict[str, Any]:
    """Links to the pages that there are, of those that the reader may open."""
    urls = {PRIVACY}
    if not context.get("is_stranger"):
        urls.update(written().values_list("url", flat=True))
    return {"links": [(url, name) for url, name in NAMES.items() if url in urls]}
