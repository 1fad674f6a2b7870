import html
import re
import struct
from functools import partial
from pathlib import Path

import pytest
import resvg_py
from django.template.loader import render_to_string
from django.test import Client

import emperor_site
from games.features.moderation.actions import void_game
from games.features.sharing import views
from games.features.sharing.drawing import png_of
from games.models import Game
from tests import made_up_language
from tests.made_up_language import CODE, faults
from tests.people import Person
from tests.results import finish
from tests.vectors import moves_to

pytestmark = pytest.mark.usefixtures("known_deal")


def unfurled(client, code):
    tags = re.findall(r'property="og:(\w+)" content="([^"]*)"', client.get(f"/r/{code}/").text)
    return {name: html.unescape(content).strip() for name, content in tags}


def test_a_link_unfurls_with_the_result_once_there_is_one(client, ada, bob, clock):
    code = ada.start(bob, target=2)
    clock.advance(seconds=83.4)
    ada.play(code, moves_to(2))
    bob.play(code, moves_to(1))
    assert unfurled(client, code)["title"] == "A race of Emperor solitaire"
    assert client.get(f"/r/{code}/result.png").status_code == 404

    bob.do("resign", code)

    assert unfurled(client, code) == {
        "site_name": "Emperor",
        "title": "Ada won with 2 cards in 1:23.4",
        "description": "Emperor solitaire, first to 2 · "
        "1st Ada, 2 cards in 1:23.4 · 2nd bob, 1 card",
        "image": f"http://testserver/r/{code}/result.png",
    }


def test_the_headline_fits_the_kind_of_result(client, ada, bob):
    voided = finish((ada, 20))
    void_game(Game.objects.get())
    codes = [
        finish((ada, 20)),
        finish((ada, 0), (bob, 0)),
        finish((ada, 20), (bob, 0), together=True),
        voided,
    ]

    assert [unfurled(client, code)["title"] for code in codes] == [
        "Ada reached 1 card",
        "2 players share first place",
        "The team reached 1 card",
        "The race is over",
    ]


def test_the_picture_is_drawn_with_any_name_and_again_after_a_void(client, ada):
    name = '"><b>&amp; Зоя'
    code = finish((Person.guest(name), 20), (ada, 0))
    assert unfurled(client, code)["title"] == f"{name} won with 1 card"

    picture = client.get(f"/r/{code}/result.png")

    assert (picture["Content-Type"], picture.content[1:4]) == ("image/png", b"PNG")
    assert struct.unpack(">II", picture.content[16:24]) == (1200, 630)
    void_game(Game.objects.get(best=1))
    assert client.get(f"/r/{code}/result.png").content != picture.content


def test_the_link_and_the_picture_are_in_each_readers_language(client, ada, bob, settings):
    made_up_language.add_to(settings)
    other, code = Client(headers={"Accept-Language": CODE}), finish((ada, 20), (bob, 0))

    pictures = [one.get(f"/r/{code}/result.png").content for one in (client, other, client)]

    assert pictures[0] == pictures[2] != pictures[1]
    assert faults(unfurled(other, code).values(), known=["Ada", "bob"]) == []


@pytest.mark.parametrize("words", [("勝", "敗"), ("فاز", "غاز")], ids=["Japanese", "Arabic"])
def test_a_server_with_no_fonts_draws_the_sites_languages(monkeypatch, words):
    monkeypatch.setattr(
        resvg_py, "svg_to_bytes", partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    )
    svg = """<svg xmlns="http://www.w3.org/2000/svg" width="60" height="30">
        <text y="20" font-family="Source Sans Pro">{}</text></svg>"""

    one, other = (png_of(svg.format(word)) for word in words)

    assert one != other  # as two rows of empty boxes would be


def test_all_the_cards_home_earn_the_keepsake(client, ada, bob, monkeypatch):
    monkeypatch.setattr(views, "_drawn", str.encode)
    codes = [finish((ada, moves), (bob, 20)) for moves in (307, 60)]

    pictures = [client.get(f"/r/{code}/result.png").text for code in codes]

    assert ['id="medal"' in picture for picture in pictures] == [True, False]
    assert unfurled(client, codes[0])["title"].startswith("Ada brought all 104 cards home in")


def test_the_picture_has_every_colour_and_emblem_of_the_pages():
    styles = (Path(emperor_site.__file__).parent / "frontend/emblems.css").read_text()
    drawings = render_to_string("sharing/emblems.svg")

    colours = re.findall(r'\[data-colour="(\w+)"\] \{[^}]*--bright: (#\w+)', styles)
    assert re.findall(r"\.(\w+) \{ fill: (#\w+)", drawings) == colours
    assert re.findall(r'id="emblem-(\w+)"', drawings) == re.findall(r'data-emblem="(\w+)"', styles)
