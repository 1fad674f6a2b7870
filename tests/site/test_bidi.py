"""Names in plain text. In what is expected, > and < are direction marks, and [ ] an isolate."""

import pytest
from django.utils import translation

from emperor_site.common.bidi import fill, link_in_text
from emperor_site.common.refusals import NotAllowed
from games.features.announcements import words
from games.races.names import full_name

LAYLA = "ليلى"


def shown(text):
    return text.translate(str.maketrans("\u200e\u200f\u2068\u2069", "><[]"))


@pytest.mark.parametrize(
    ("language", "name", "expected"),
    [
        ("en", "Ada!", "Ada!"),
        ("en", "さくら", "さくら"),
        ("en", LAYLA, f">[{LAYLA}]"),
        ("en", "Ada שרה", ">[Ada שרה]"),
        ("ar", f"{LAYLA} 7", f"{LAYLA} 7"),
        ("ar", "Ada!", "<[Ada!]"),
        ("ar", f"Ada {LAYLA}", f"<[Ada {LAYLA}]"),
        ("ar", "+5", "<[+5]"),
    ],
)
def test_a_value_is_isolated_unless_it_runs_the_readers_way(language, name, expected):
    with translation.override(language):
        assert shown(fill("%(name)s %(cards)d", name=name, cards=5)) == f"{expected} 5"


def test_a_refusal_isolates_a_name_for_whoever_reads_it():
    refusal = NotAllowed(translation.gettext_lazy("%(name)s?"), name="Ada!")

    assert refusal.message == "Ada!?"
    with translation.override("ar"):
        assert shown(refusal.message) == "<[Ada!]?"


def test_a_name_is_isolated_once_and_apart_from_its_number():
    name = full_name({"player": "guest~1", "name": LAYLA, "mark": "#27"})

    assert shown(fill("%(name)s won", name=name)) == f">[{LAYLA}] #27 won"


def test_an_announcement_drops_a_names_own_marks_and_isolates_it():
    assert shown(words.plain(f"\u2069{LAYLA}!")) == f">[{LAYLA}!]"


def test_a_link_is_followed_by_a_mark_only_in_right_to_left_text():
    assert link_in_text("https://example.org/") == "https://example.org/"
    with translation.override("ar"):
        assert shown(link_in_text("https://example.org/")) == "https://example.org/ >"


def test_a_pages_title_isolates_a_name(client, django_user_model):
    django_user_model.objects.create_user(LAYLA)

    assert f"<title>>[{LAYLA}] · Emperor" in shown(client.get(f"/players/{LAYLA}/").text)
