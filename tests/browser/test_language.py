"""In a made-up language, any text of a live page that is not a whole message stands out."""

import re
from pathlib import Path

import polib
import pytest
from playwright.sync_api import expect

from games.races.names import STORED_BOT_NAMES
from tests import made_up_language
from tests.browser import timers
from tests.browser.backstage import Backstage
from tests.browser.scripts import Script, code_of, resign
from tests.browser.waiting import appears
from tests.deals import FOR_A_GENTLE_RACE
from tests.made_up_language import english, faults_in_page, made_up
from tests.server import Server
from tests.vectors import moves_to, vector

pytestmark = pytest.mark.slow

WON = vector("won")
CATALOGUE = Path(__file__).parents[2] / "emperor_site/locale/djangojs.pot"

# Messages that are values within sentences: "3 cards", "ace of spades", "2nd", "with one try".
VALUE_CONTEXTS = ("amount", "a card", "a pile", "name", "ordinal", "setting")
NAMES = [
    *("ace", "jack", "queen", "king", "clubs", "diamonds", "hearts", "spades"),
    *("Rank and File", "Forty Thieves", "bot", "You"),
    *STORED_BOT_NAMES.values(),
]
USERS_TEXT = ["Ada", "Bob", "Cy", "Olga", "Club night", "Good luck", WON["seed"]]
# Text that `Intl` writes for the page's language, which in the made-up one is English.
FROM_INTL = re.compile(
    r"\b(and|or|[AP]M|(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|"
    r"(Jan|Febr)uary|March|April|May|June|July|August|(Septem|Octo|Novem|Decem)ber)\b"
)
# The styles show these attributes.
CAPTIONS = re.compile(r"data-(placeholder|waste-caption)=")


def is_a_value(entry):
    """So is the caption of a move, which follows a name or a number and a colon."""
    is_caption = any(path.endswith("/captions.ts") for path, _ in entry.occurrences)
    return is_caption or (entry.msgctxt or "").startswith(VALUE_CONTEXTS)


def value_pattern():
    entries = filter(is_a_value, polib.pofile(CATALOGUE))
    texts = {text for entry in entries for text in (entry.msgid, entry.msgid_plural) if text}
    literals = (map(re.escape, re.split(r"%\(\w+\)s", text)) for text in [*texts, *NAMES])
    return "|".join("[^a-z]+".join(parts) for parts in literals)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made-up")
    with Server(folder, **made_up_language.server_environment()) as server:
        yield server


@pytest.fixture(scope="module")
def backstage(server):
    with Backstage(server) as backstage:
        yield backstage


@pytest.fixture
def visit(visit):
    return lambda *path, **options: visit(*path, locale="en-XA", **options)


@pytest.fixture(scope="module")
def check():
    """Waits for `selector`, and then reads the whole page."""
    is_value = re.compile(value_pattern()).fullmatch

    def reduce_value(message):
        return "0" if is_value(english(message[0]).replace("&nbsp;", "\xa0")) else message[0]

    def check(visitor, selector):
        appears(visitor.page.locator(selector).first)
        html = re.sub("<noscript>.*?</noscript>", "", visitor.page.content())
        html = html.replace("⟦,⟧", ",")  # between the items of a list
        html = re.sub("[AJQK](?=[♣♦♥♠])", "0", CAPTIONS.sub("alt=", html))  # as on the cards
        while html != (reduced := re.sub("⟦[^⟦⟧]*⟧", reduce_value, html)):
            html = reduced
        html = re.sub("⟦[^⟧]*⟧", lambda message: FROM_INTL.sub("0", message[0]), html)
        html = re.sub(r"(?<=>)[A-Z][a-z]+day,? [\w ]+(?=<)", "0", html)  # a date on its own
        assert faults_in_page(html, known=USERS_TEXT) == [], selector

    return check


def press(visitor, label):
    visitor.press(made_up(label))


def test_the_check_finds_english_and_sentences_that_are_joined(visit, scripts, check):
    visitor = visit(scripts("Ada")[0].host())
    expect(visitor.page.locator("html")).to_have_attribute("lang", "en-xa")
    check(visitor, "#seats")
    for text, fault in ("Ready", "not from a catalogue"), (f"Ada {made_up('wins')}", "joined"):
        visitor.page.locator(".format").evaluate("(p, text) => p.textContent = text", text)
        with pytest.raises(AssertionError, match=fault):
            check(visitor, "#seats")


def test_a_race_from_its_lobby_to_its_results(visit, scripts, backstage, check):
    bob, cy = scripts("Bob", "Cy")
    ada = visit().be_member("Ada")
    timers.hold(ada.page, *timers.BANNERS)
    link = ada.create_race(seed=WON["seed"], target=5, restarts=True, countdown=60, watch="open")
    watcher, screen, overlay = visit(link), visit(f"{link}tv/"), visit(f"{link}overlay/")
    for rival in bob, cy:
        rival.do("join", link)
    bob.do("chat", link, text="Good luck")
    press(ada, "Players")
    press(ada, "Add bot")
    check(ada, '#seats [data-player^="bot~"]')
    check(watcher, "#chat-messages li")
    check(screen, '#names [data-player^="bot~"]')
    ada.page.locator('#players [data-player^="bot~"] .remove').click()
    ada.close_sheet()
    ada.open_rules()
    check(ada, "#rules")
    ada.close_sheet()
    press(ada, "Settings")
    check(ada, "#settings")
    press(ada, "Cancel")

    press(ada, "Start")
    check(ada, "#countdown")
    backstage.end_countdown(link)
    ada.table.wait_for(seq=0)
    ada.table.drag("t1-t3")
    check(ada, "#notice:not(:empty)")
    ada.table.play(["t4-t2", "draw"])
    for button, dialog in ("#help", "#help-sheet"), ("#done", "dialog"), ("#restart", "dialog"):
        ada.page.mouse.move(0, 0)
        ada.page.locator(button).click()
        check(ada, dialog)
        ada.page.keyboard.press("Escape")
    bob.play(link, moves_to(5))
    check(ada, "#highlight")
    check(watcher, ".ticker li")
    check(screen, ".leaders [data-card]")
    check(overlay, "#clock")
    ada.resign()
    check(ada, "#gallery [data-card]")

    resign(link, cy)
    ada.page.locator("#open-replay").click()
    check(ada, "#replay [data-card]")
    check(screen, "#series tbody tr")
    ada.page.locator("#rival").select_option(label="Bob")
    check(ada, ".comparing")
    for button in "#open-share", "#open-ghosts", "#open-verify", ".last-links .report":
        ada.page.locator(button).click()
        check(ada, "dialog")
        ada.page.keyboard.press("Escape")
    bob.do("rematch", link)
    check(ada, "#series")


def test_a_game_alone_with_a_tip_a_hint_a_review_and_practice(visit, check):
    player = visit(tips=True).be_guest("Ada").play_solo(seed=WON["seed"], target=20)
    check(player, "#tip")
    press(player, "Hint")
    check(player, "dialog")
    press(player, "Show the hint")
    check(player, "#hint")
    player.table.skip([*WON["moves"][:12], *["draw"] * 58])
    player.resign()
    press(player, "Review")
    expect(player.page.locator("#review li").first).to_be_visible(timeout=120_000)
    press(player, "Play the better line")
    check(player, ".line-move")
    player.page.locator("#review summary").first.click()
    check(player, "#review table")
    player.page.locator("#review .practise button").first.click()
    check(player, "#tip")


def test_an_event_and_its_big_screen(visit, server, check):
    olga = visit().be_member("Olga")
    settings = {"name": "Club night", "rounds": 2, "race_settings": {"countdown": 0}}
    link = olga.ask("events/", settings)["url"]
    route = f"events/{code_of(link)}"
    bob, screen = Script(server, "Bob"), visit(f"{link}tv/")
    bob.post(f"{route}/join/")
    bob.post(f"{route}/chat/", text="Good luck")
    olga.go(link)
    check(olga, "#chat-messages li")
    check(screen, "#names li")
    press(olga, "Play too")
    press(olga, "Start now")
    check(olga, "dialog")
    press(olga, "Start")
    olga.table.wait_for(seq=0)
    resign(olga.page.url, bob)
    olga.resign()
    check(olga, ".round-next")
    olga.go(link)
    check(olga, "#time-left")
    olga.ask(f"{route}/cancel/", {})
    check(olga, "#champion")
    check(screen, "#points")


def test_the_lesson_and_a_quick_race(visit, backstage, check):
    visitor = visit("/learn/rank-and-file/")
    check(visitor, "#table [data-card]")
    visitor.table.drag("t7-t2x2")
    check(visitor, ".onward")
    backstage.stock_pool(WON, **FOR_A_GENTLE_RACE)
    backstage.open_quick_lobby()
    press(visitor, "Race now")
    visitor.fill(made_up("Name"), "Cy")
    press(visitor, "Change")
    check(visitor, "#seats :text('Cy')")
