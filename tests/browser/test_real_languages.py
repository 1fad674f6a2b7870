"""The pages in the languages that the site has."""

import re
from functools import cache

import polib
import pytest
from django.conf import settings
from playwright.sync_api import expect

from games.features.learning.script import LESSONS
from tests.browser.audit import audit
from tests.browser.visitor import PHONE, UPRIGHT
from tests.deals import FOR_A_GENTLE_RACE
from tests.vectors import moves_to, vector

WON = vector("won")
# Keeps each text that the tab has had, on any of its pages, for however short a time.
NOTE_ALL_TEXTS = """
new MutationObserver(() => {
  const texts = new Set(JSON.parse(sessionStorage.texts ?? "[]"));
  texts.add(document.title);
  for (const element of document.body?.querySelectorAll("*") ?? []) {
    if (element.closest("script, style, noscript, [translate=no]")) continue;
    if (location.pathname === "/" && element.matches("bdi")) continue; // other people's names
    for (const name of ["aria-label", "title", "alt", "placeholder"]) {
      texts.add(element.getAttribute(name) ?? "");
    }
    for (const node of element.childNodes) if (node instanceof Text) texts.add(node.data);
  }
  sessionStorage.texts = JSON.stringify([...texts]);
}).observe(document, { subtree: true, childList: true, characterData: true });
"""


@cache
def messages_in(language):
    path = settings.LOCALE_PATHS[0] / language / "LC_MESSAGES"
    entries = (entry for file in path.glob("*.mo") for entry in polib.mofile(str(file)))
    return {entry.msgid: entry.msgstr for entry in entries if not entry.msgctxt}


def latin_words_met_by(visitor):
    """A letter alone is a card's or a key's."""
    texts = " ".join(visitor.page.evaluate("JSON.parse(sessionStorage.texts)"))
    return set(re.findall("[A-Za-z]{2,}", re.sub(r"http://\S+", "", texts)))


@pytest.mark.parametrize(("language", "name"), [("ja", "さくら"), ("ar", "نور")])
def test_a_newcomer_goes_through_the_lesson_to_a_result_and_meets_no_english(
    visit, backstage, language, name
):
    words = messages_in(language)
    backstage.stock_pool(WON, **FOR_A_GENTLE_RACE)
    visitor = visit(locale=language, tips=True, **PHONE)
    visitor.page.add_init_script(NOTE_ALL_TEXTS)
    visitor.go("/")

    visitor.page.locator('main a[href^="/learn/"]').first.click()
    for done, step in enumerate(LESSONS["emperor"].steps):
        expect(visitor.page.locator("progress")).to_have_js_property("value", done)
        visitor.table.tap(step.move)
    visitor.sees(words["You are ready"])
    backstage.open_quick_lobby()
    visitor.press(words["Race now"])
    visitor.fill(words["Name"], name)
    visitor.press(words["Change"])
    expect(visitor.seat(name)).to_be_visible()
    visitor.press(words["Start now"])
    visitor.table.wait_for(seq=0)
    visitor.table.drag("t1-t3")
    expect(visitor.page.locator("#notice")).not_to_be_empty()
    visitor.table.skip(moves_to(20)[:-1])
    visitor.table.tap(moves_to(20)[-1])
    visitor.sees(words["You win!"])
    audit(visitor, f"a result in {language}")
    backstage.empty_pool()

    assert latin_words_met_by(visitor) == {"Emperor", "ABC"}  # which shows what a code looks like


def test_each_in_a_race_reads_their_own_language_and_the_switch_keeps_the_seat(visit):
    german, french = messages_in("de"), messages_in("fr")
    ada = visit(locale="en-GB").be_guest("Ada")
    link = ada.create_race(seed=WON["seed"], countdown=0)
    bob = visit(locale="en-GB").join_as_guest(link, "Bob")
    screen = visit(f"{link}tv/?lang=ar", locale="en-GB")

    for player, language in (ada, "Deutsch"), (bob, "Français"):
        player.page.locator(".languages summary").click()
        player.press(language)
    ada.press(german["Start"])

    expect(ada.page.locator("#undo")).to_contain_text(german["Undo"])
    expect(bob.page.locator("#undo")).to_contain_text(french["Undo"])
    expect(screen.page.locator("html")).to_have_attribute("dir", "rtl")
    assert ada.page.url == bob.page.url == link


def test_a_phone_switches_language_during_a_race_and_keeps_its_game(visit):
    ada = visit(locale="en-GB", **PHONE).be_guest("Ada")
    link = ada.create_race(seed=WON["seed"], countdown=0, watch="open")
    visit().join_as_guest(link, "Bob")
    ada.press("Start")
    ada.table.wait_for(seq=0)
    ada.table.tap("draw")
    watcher = visit(link, locale="en-GB", viewport=UPRIGHT)

    ada.page.locator("#help").click()
    audit(ada, "the options")
    ada.press("Deutsch")
    watcher.press("Sound and screens")
    watcher.press("Français")

    expect(ada.page.locator("#undo")).to_contain_text(messages_in("de")["Undo"])
    ada.table.wait_for(seq=1)
    watcher.sees(messages_in("fr")["You are watching"])
