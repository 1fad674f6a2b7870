"""A made-up language, in which text that cannot be translated stands out.

"Sign in as %(name)s." becomes "⟦Šíĝñ íñ áš %(name)s.⟧". So a plain letter on a page did not come
from a catalogue, and the brackets show where each message begins and ends.
"""

import re
import string
from html.parser import HTMLParser
from pathlib import Path

import django
import polib
import rest_framework

from tests.shared import made_once

CODE = "en-xa"  # the usual code of a pseudo-language, with English plurals and dates
_ACCENTED = "áƀçðéƒĝĥíĵķļɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĻṀÑÓÞǪŔŠŢÚṼŴẊÝŽ"
_ADD_ACCENTS = str.maketrans(string.ascii_letters, _ACCENTED)
_DROP_ACCENTS = str.maketrans(_ACCENTED, string.ascii_letters, "⟦⟧")
_PLACEHOLDER_OR_MARKUP = re.compile(r"(%(?:\(\w+\))?[\d.]*[sdrf%]|\{[^{}]*\}|<[^>]*>|&#?\w+;)")

_OUR_CATALOGUES = Path(__file__).parents[1] / "emperor_site" / "locale"
_DJANGO, _DRF = Path(django.__file__).parent, Path(rest_framework.__file__).parent
# Django's words for dates, amounts and lists are values within sentences, so they get no brackets.
_SOURCES_OF_VALUES = re.compile(
    r"utils/(dates|dateformat|timesince|text)|humanize|defaultfilters|ordinals|common/sentences"
)


def made_up(message):
    """A message as the made-up language has it."""
    return f"⟦{_accented(message)}⟧"


def english(text):
    return text.translate(_DROP_ACCENTS)


def add_to(settings):
    """For the test client, which then asks for it with `Accept-Language`."""
    settings.LANGUAGES = [*settings.LANGUAGES, (CODE, "Made up")]
    settings.LOCALE_PATHS = [*settings.LOCALE_PATHS, _locale_path()]


def server_environment():
    """For `Server(folder, **server_environment())`."""
    return {
        "DJANGO_SETTINGS_MODULE": "tests.made_up_settings",
        "MADE_UP_LANGUAGE": CODE,
        "MADE_UP_LOCALE_PATH": str(_locale_path()),
    }


def _locale_path():
    return made_once("made-up-language", _compile)


def _compile(locale_path):
    folder = locale_path / "en_XA" / "LC_MESSAGES"
    folder.mkdir(parents=True)
    for domain in ("django", "djangojs"):
        sources = [
            *map(polib.mofile, _DRF.glob(f"locale/*/LC_MESSAGES/{domain}.mo")),  # it ships no .po
            *map(polib.pofile, _DJANGO.glob(f"contrib/*/locale/en/LC_MESSAGES/{domain}.po")),
            *map(polib.pofile, _DJANGO.glob(f"conf/locale/en/LC_MESSAGES/{domain}.po")),
            *map(polib.pofile, _OUR_CATALOGUES.glob(f"{domain}.pot")),
        ]
        entries = {(each.msgctxt, each.msgid): each for source in sources for each in source}
        catalogue = polib.POFile()
        catalogue.metadata = {
            "Content-Type": "text/plain; charset=UTF-8",
            "Plural-Forms": "nplurals=2; plural=(n != 1);",
        }
        catalogue.extend(map(_translated, entries.values()))
        catalogue.save_as_mofile(folder / f"{domain}.mo")


def _translated(entry):
    if entry.msgctxt == "date format":
        translate = str
    elif any(_SOURCES_OF_VALUES.search(path) for path, _ in getattr(entry, "occurrences", [])):
        translate = _accented
    else:
        translate = made_up
    copy = polib.POEntry(msgctxt=entry.msgctxt, msgid=entry.msgid, msgid_plural=entry.msgid_plural)
    if entry.msgid_plural:
        copy.msgstr_plural = {0: translate(entry.msgid), 1: translate(entry.msgid_plural)}
    else:
        copy.msgstr = translate(entry.msgid)
    return copy


def _accented(message):
    parts = _PLACEHOLDER_OR_MARKUP.split(message)
    parts[::2] = [words.translate(_ADD_ACCENTS) for words in parts[::2]]
    return "".join(parts)


# Checking

_ALWAYS_KNOWN = ["Emperor", "UTC"]
_ADDRESS = re.compile(r"\b(?:https?|wss?)://[^\s⟦⟧]*[^\s⟦⟧.,]|[\w.+-]+@[\w.-]*\w")
_INNERMOST_MESSAGE = re.compile(r"⟦[^⟦⟧]*⟧")
_VALUE, _LABEL, _SENTENCE = "0", "\ue000", "\ue001"  # what the checker reduces a text to


def faults_in_page(html, known=()):
    """`faults` of a page's text, labels, titles, placeholders and alts, hidden ones too."""
    reader = _PageReader()
    reader.feed(html)
    reader.close()
    return faults(reader.texts, known)


def faults(texts, known=()):
    """What a translator could not translate in `texts`, as a sorted list of explanations.

    `known` has users' own text, codes and names. A name may be a message too, as a bot's is.
    """
    known = {*_ALWAYS_KNOWN, *filter(None, known)}
    texts = {" ".join(text.split()) for text in texts}
    return sorted(f"{fault}: {text}" for text in texts if (fault := _fault(text, known)))


def _fault(text, known):
    longest_first = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    text = _ADDRESS.sub(_VALUE, text)
    text = re.sub(rf"(?<![A-Za-z])(?:{longest_first})(?![A-Za-z])", _VALUE, text)
    if words := re.findall("[A-Za-z]+", text):
        return f"not from a catalogue ({' '.join(words)})"

    while found := _INNERMOST_MESSAGE.search(text):
        message = found[0]
        if _LABEL in message or _SENTENCE in message:
            return "one message inside another"
        if english(message) in known:
            reduced = _VALUE
        else:
            reduced = _SENTENCE if re.search(r"[.!?:…][”’\")]?\s*⟧", message) else _LABEL
        text = text[: found.start()] + reduced + text[found.end() :]

    # Between separators, a message must stand alone: with no other, no value and no full stop.
    for part in re.split(rf"(?<={_SENTENCE})|[·•|–—,;:()/]", text):
        pieces = re.findall(rf"[{_LABEL}{_SENTENCE}\w.!?]", part)
        if len(pieces) > 1 and {_LABEL, _SENTENCE} & set(pieces):
            return "joined from parts"
    return None


class _PageReader(HTMLParser):
    """Collects each run of text that reads as one, and the attributes that people read."""

    WITHIN_A_SENTENCE = {"a", "b", "code", "em", "i", "kbd", "strong", "time"}
    NOT_READ = {"script", "style"}
    ATTRIBUTES = {"alt", "aria-description", "aria-label", "aria-valuetext", "placeholder", "title"}
    DESCRIPTIONS = {"description", "og:title", "og:description", "og:image:alt"}

    def __init__(self):
        super().__init__()
        self.texts = [""]
        self.skipped_tag = None
        self.follows_an_element = False

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        names = set(self.ATTRIBUTES)
        if tag == "meta" and (attrs.get("name") or attrs.get("property")) in self.DESCRIPTIONS:
            names.add("content")
        if tag == "input" and attrs.get("type") in ("submit", "button"):
            names.add("value")
        if tag == "optgroup":
            names.add("label")
        self.texts[:0] = [attrs[name] for name in names if attrs.get(name)]
        # Elements side by side, such as a menu's links, are not one sentence.
        if tag not in self.WITHIN_A_SENTENCE or self.follows_an_element:
            self.end_run()
        self.follows_an_element = False
        stays_english = attrs.get("lang") == "en" and tag != "html"
        is_as_typed = attrs.get("translate") == "no" and tag != "input"
        if tag in self.NOT_READ or stays_english or is_as_typed:
            self.skipped_tag = self.skipped_tag or tag

    def handle_endtag(self, tag):
        if tag == self.skipped_tag:
            self.skipped_tag = None
            self.texts[-1] += "" if tag in self.NOT_READ else _VALUE
        if tag not in self.WITHIN_A_SENTENCE:
            self.end_run()
        self.follows_an_element = True

    def handle_data(self, data):
        if not self.skipped_tag:
            self.texts[-1] += data
        if data.strip():
            self.follows_an_element = False

    def end_run(self):
        """Unless a message is still open: it may hold any markup."""
        if self.texts[-1].count("⟦") <= self.texts[-1].count("⟧"):
            self.texts.append("")
