"""Words are chosen for their reader, and never kept in another's language."""

import gettext
import json
import re

import pytest
from django.template import Context, Template
from django.utils import translation
from django.utils.translation import trans_real

from emperor_site.common.refusals import Illegal
from games.engine import VARIANTS, Cause, IllegalMove
from games.engine_words import VARIANT_NAMES, explain_lazy
from games.models import Seat
from games.races.names import display_name


class Bracketed(gettext.NullTranslations):
    def gettext(self, message):
        return f"[{message}]"

    def to_language(self):
        return "eo"


@pytest.fixture
def in_brackets(monkeypatch):
    monkeypatch.setitem(trans_real._translations, "eo", Bracketed())
    return translation.override("eo")


def test_a_refused_move_is_worded_when_it_is_read(in_brackets):
    refusal = Illegal(explain_lazy(IllegalMove(Cause.ONE_AT_A_TIME, variant="emperor")))

    with in_brackets:
        assert refusal.message == "[In [Emperor], cards move one at a time.]"
    assert refusal.message == "In Emperor, cards move one at a time."


def test_the_rulebook_is_in_each_readers_language(in_brackets):
    def no_redeal():
        script = Template("{% load races %}{% rulebooks %}").render(Context())
        return json.loads(re.sub("<.*?>", "", script))["emperor"]["reasons"]["no_redeal"]

    assert no_redeal() == "The stock is empty, and there is no redeal."
    with in_brackets:
        assert no_redeal() == "[The stock is empty, and there is no redeal.]"


def test_every_variant_has_the_engines_name_in_english():
    assert {key: variant.name for key, variant in VARIANTS.items()} == VARIANT_NAMES


@pytest.mark.parametrize(
    ("player", "name", "shown"),
    [
        ("bot~easy1", "Easy bot", "[Easy bot]"),
        ("bot~easy12", "Easy bot 12", "[Easy bot] 12"),
        ("ghost~1", "Fair bot", "[Fair bot]"),
        ("ghost~2", "Ada 1815", "Ada 1815"),
        ("former~1", "Former player", "[Former player]"),
        ("ada", "Easy bot", "Easy bot"),
    ],
)
def test_only_the_names_that_the_server_gave_are_translated(in_brackets, player, name, shown):
    with in_brackets:
        assert display_name(Seat(player=player, name=name)) == shown
        assert display_name({"player": player, "name": name}) == shown
