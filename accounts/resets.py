"""One-time links for setting a forgotten password."""

import logging
import unicodedata
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from emperor_site.common import limits
from emperor_site.common.bidi import fill

from .models import User

logger = logging.getLogger(__name__)

# If the page waited for the mail server, its speed would tell who has an account.
_outbox = ThreadPoolExecutor(1, "mail")


def link_for(user: User, site_url: str) -> str:
    uid = urlsafe_base64_encode(str(user.pk).encode())
    token = default_token_generator.make_token(user)
    return site_url + reverse("password_reset_confirm", args=[uid, token])


def mail_links(typed: str) -> None:
    """One mail to each stored address that matches, with a link for each account that has it.

    Never to the typed one: the database may match it with another mailbox's address.
    """
    limits.RESET_MAILS.spend(unicodedata.normalize("NFKC", typed).casefold())
    links: dict[str, dict[str, str]] = defaultdict(dict)
    for user in PasswordResetForm().get_users(typed):
        assert isinstance(user, User)
        links[user.email][user.username] = link_for(user, settings.PUBLIC_URL)
    for address, by_username in links.items():
        context = {"links": sorted(by_username.items()), "site": settings.PUBLIC_URL}
        body = render_to_string("accounts/reset_mail.txt", context)
        subject = fill(_("Your %(site)s password"), site=settings.SITE_NAME)
        _outbox.submit(_send, address, subject, body)


def _send(address: str, subject: str, body: str) -> None:
    try:
        send_mail(subject, body, None, [address])
    except Exception as error:  # nobody waits on this thread to see it
        logger.warning("A password reset could not be mailed: %s", error)
