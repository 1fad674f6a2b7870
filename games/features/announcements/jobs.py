"""Every worker looks for news, if the operator has named a service."""

from functools import cache

from django.conf import settings
from django.utils import translation

from games.background.jobs import Job, hourly

from .news import claim_news, forget_old_announcements
from .services import configured_services

services = cache(configured_services)


def announce() -> bool:
    """One at a time, which is also as fast as a channel would take them."""
    with translation.override(settings.ANNOUNCE_LANGUAGE):
        text = claim_news()
    if text:
        for service in services():
            service.tell(text)
    return False


JOBS = [hourly(forget_old_announcements)]
if settings.ANNOUNCE_URLS:
    services()  # before any move can be kept waiting by the import
    JOBS.append(Job(announce, every=2, first_after=2))
