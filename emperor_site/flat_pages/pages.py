"""Which pages there can be, and what the privacy page says until an admin writes their own."""

from django.conf import settings
from django.contrib.flatpages.models import FlatPage
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from accounts.clients import KEPT_FOR
from emperor_site.common.sentences import close_up
from games.features.invitations.jobs import KEPT_FOR as INBOX_KEPT_FOR
from games.features.user_data.jobs import IDLE_GUEST

PRIVACY = "/privacy/"
# By address, in the footer's order.
NAMES = {"/house-rules/": _("House rules"), "/contact/": _("Contact"), PRIVACY: _("Privacy")}


def written() -> QuerySet[FlatPage]:
    return FlatPage.objects.filter(url__in=NAMES, sites=settings.SITE_ID)


def first_draft(url: str) -> FlatPage:
    """It is not saved."""
    if url != PRIVACY:
        return FlatPage(url=url, title=str(NAMES[url]))
    facts = {
        "days": KEPT_FOR.days,
        "inbox_days": INBOX_KEPT_FOR.days,
        "guest_days": IDLE_GUEST.days,
        "is_private": settings.PRIVATE,
    }
    text = close_up(render_to_string("flat_pages/privacy.txt", facts).strip())
    return FlatPage(url=url, title=str(_("What this site keeps")), content=text)
