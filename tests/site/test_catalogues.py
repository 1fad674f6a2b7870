"""The translations as they are committed. `make check` sees that they list today's messages."""

import re
from collections import Counter
from itertools import product

import polib
import pytest
from django.conf import settings
from django.utils.translation import to_locale

PLACEHOLDER, MARKUP = re.compile(r"%\(\w+\)[\d.]*[sdf]|%[sd]|\{\w*\}"), re.compile("<[^>]*>")
CATALOGUES = {
    f"{code} {domain}": settings.LOCALE_PATHS[0] / to_locale(code) / f"LC_MESSAGES/{domain}.po"
    for (code, _name), domain in product(settings.LANGUAGES[1:], ("django", "djangojs"))
}


@pytest.fixture(scope="module", params=CATALOGUES.values(), ids=CATALOGUES)
def catalogue(request):
    return polib.pofile(request.param)


def forms_of(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def test_every_message_is_translated(catalogue):
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []


def test_the_compiled_file_says_the_same(catalogue):
    compiled = polib.mofile(str(catalogue.fpath).removesuffix("po") + "mo")

    written, read = (
        {(entry.msgctxt, entry.msgid): forms_of(entry) for entry in entries}
        for entries in (catalogue.translated_entries(), compiled)
    )

    assert read == written, "Run `make messages`."


def test_a_translation_keeps_its_placeholders_and_markup(catalogue):
    """The forms for none, one or two may spell out their number."""
    for entry in catalogue.translated_entries():
        english, forms = entry.msgid_plural or entry.msgid, forms_of(entry)
        wanted = set(PLACEHOLDER.findall(english))
        assert set(PLACEHOLDER.findall(forms[-1])) == wanted, english
        for form in forms:
            assert set(PLACEHOLDER.findall(form)) <= wanted, english
            assert Counter(MARKUP.findall(form)) == Counter(MARKUP.findall(english)), english
