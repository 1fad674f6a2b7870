"""Finding an event or a race by what somebody typed or pasted."""

import unicodedata

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.clients import browser_in
from emperor_site.common import limits, rates
from emperor_site.common.addresses import address_of
from emperor_site.common.refusals import Invalid, NotFound
from games.models import Event, Race
from games.models.event import OVER, SHORT_CODE_LENGTH

from .locking import NoSuchEvent

LONGEST_TYPED = 300


def destination_of(request: HttpRequest, typed: str) -> Event | Race:
    if not (code := _code_in(typed)):
        text = _("A code has %(length)d letters and digits. Check it, or paste the link.")
        raise Invalid(text, length=SHORT_CODE_LENGTH)
    if len(code) == SHORT_CODE_LENGTH:
        return _with_short_code(request, code)
    if found := Event.objects.filter(code=code).first() or Race.objects.filter(code=code).first():
        return found
    raise NotFound(_("There is no event or race with that code."))


def event_code_of(request: HttpRequest, typed: str) -> str:
    """The code in the event's link. That is not looked up if it is what was typed."""
    if not (code := _code_in(typed)):
        raise NoSuchEvent
    return _with_short_code(request, code).code if len(code) == SHORT_CODE_LENGTH else code


def _code_in(typed: str) -> str:
    """A long code or a short one, or "". Letter case, width, spaces and dashes do not matter."""
    text = unicodedata.normalize("NFKC", typed[:LONGEST_TYPED]).lower()
    bare = "".join(filter(str.isalnum, text))
    if len(bare) == SHORT_CODE_LENGTH:
        return bare
    links = (Race.code_in(word.partition("?")[0]) for word in text.split() if "/" in word)
    return Race.tidy_code(bare) or next(filter(None, links), "")


def _with_short_code(request: HttpRequest, code: str) -> Event:
    """Unlike a link it can be guessed, so wrong ones are counted, and it ends with its event."""
    guesses = rates.Guesses(limits.WRONG_CODES, limits.SHORT_CODES)
    client = browser_in(request.COOKIES), address_of(request)
    guesses.spend(*client)
    if event := Event.objects.filter(short_code=code).exclude(status__in=OVER).first():
        guesses.refund(*client)
        return event
    raise NoSuchEvent(_("No event has that code, or it is over. Check the code."))
