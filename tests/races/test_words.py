"""Words are chosen for their reader, and never kept in another's language."""

import json
import re

import pytest
from django.template import Context, Template
from django.test import Client
from django.utils import translation

from emperor_site.common.refusals import Illegal
from games.engine import VARIANTS, Cause, IllegalMove
from games.engine_words import VARIANT_NAMES, explain_lazy
from games.models import Seat
from games.races.names import display_name, full_name
from tests import made_up_language
from tests.made_up_language import faults_in_page, made_up
from tests.people import ok
from tests.text import main_of


@pytest.fixture
def translated(settings):
    made_up_language.add_to(settings)
    return translation.override(made_up_language.CODE)


def test_a_refused_move_is_worded_when_it_is_read(translated):
    refusal = Illegal(explain_lazy(IllegalMove(Cause.ONE_AT_A_TIME, variant="emperor")))

    with translated:
        assert refusal.message == made_up("In %s, cards move one at a time.") % made_up("Emperor")
    assert refusal.message == "In Emperor, cards move one at a time."


def test_the_rulebook_is_in_each_readers_language(translated):
    def no_redeal():
        script = Template("{% load races %}{% rulebooks %}").render(Context())
        return json.loads(re.sub("<.*?>", "", script))["emperor"]["reasons"]["no_redeal"]

    assert no_redeal() == "The stock is empty, and there is no redeal."
    with translated:
        assert no_redeal() == made_up("The stock is empty, and there is no redeal.")


def test_every_variant_has_the_engines_name_in_english():
    assert {key: variant.name for key, variant in VARIANTS.items()} == VARIANT_NAMES


@pytest.mark.parametrize(
    ("player", "name", "shown"),
    [
        ("bot~sharp2", "Duke 2", made_up("Duke") + " 2"),
        ("ghost~1", "Duke", "Duke"),
        ("duke", "Duke", "Duke"),
        ("bot~easy1", "Easy bot", made_up("Easy bot")),
        ("bot~easy12", "Easy bot 12", made_up("Easy bot") + " 12"),
        ("ghost~1", "Fair bot", made_up("Fair bot")),
        ("ghost~2", "Ada 1815", "Ada 1815"),
        ("former~1", "Former player", made_up("Former player")),
        ("ada", "Easy bot", "Easy bot"),
    ],
)
def test_only_the_names_that_the_server_gave_are_translated(translated, player, name, shown):
    with translated:
        assert display_name(Seat(player=player, name=name)) == shown
        assert display_name({"player": player, "name": name}) == shown


@pytest.mark.parametrize(
    ("row", "shown"),
    [
        ({"player": "bot~sharp2", "name": "Duke 2"}, "Duke 2 (bot)"),
        ({"player": "bot~easy1", "name": "Easy bot", "level": "easy"}, "Easy bot"),
        ({"player": "ghost~1", "name": "Duke", "level": "sharp"}, "Duke (ghost of a bot)"),
        ({"player": "ghost~1", "name": "Duke", "level": None}, "Duke (ghost)"),
        ({"player": "duke", "name": "Duke", "mark": "#27"}, "Duke #27"),
    ],
)
def test_a_name_in_plain_text_says_once_that_it_is_a_bots(row, shown):
    assert full_name(row) == shown


def test_the_ways_to_a_race_are_worded_in_whole_messages(translated, ada, bob):
    finished = ada.start(bob)
    for player in (ada, bob):
        ok(player.do("resign", finished))
    lobby = ada.host(bob, listed=True)
    for level in ("easy", "fair"):
        ok(ada.do("bots", lobby, level=level))
    ada.start(bob, listed=True, target=20)
    browser = Client(headers={"Accept-Language": made_up_language.CODE})
    browser.force_login(ada.user)
    known = ["Ada", "bob", "Knight", "Emperor"]

    for path in ("/new/", "/solo/", "/rules/", "/unfinished/", f"/r/{finished}/ghosts/"):
        assert faults_in_page(main_of(browser.get(path)), known) == [], path
