"""Which language a reader gets."""

import gzip
import re

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import translation

from accounts import names
from emperor_site.common.ordinals import nth
from games.models import Race
from games.races.times import race_time
from tests.features.events.club import Club, later

pytestmark = pytest.mark.django_db


def browser(languages):
    return Client(enforce_csrf_checks=True, headers={"Accept-Language": languages})


def language_of(page):
    return re.search(r'<html lang="(\w+)" dir="(\w+)"', page.text).groups()


@pytest.mark.parametrize(
    ("languages", "expected"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", ("de", "ltr")),
        ("pt-BR,es-419;q=0.9", ("es", "ltr")),
        ("ar-EG", ("ar", "rtl")),
        ("fi", ("en", "ltr")),
        ("", ("en", "ltr")),
    ],
)
def test_a_page_follows_the_browser(languages, expected):
    assert language_of(browser(languages).get("/rules/")) == expected


@pytest.mark.parametrize("is_private", [False, True])
def test_the_switch_leads_back_and_is_remembered_for_a_year(settings, is_private):
    settings.PRIVATE = is_private
    german, here = browser("de"), "http://testserver/accounts/login/?next=/daily/"

    switched = german.post("/language/", {"language": "ja"}, headers={"Referer": here})

    assert switched.url == here
    assert switched.cookies["django_language"]["max-age"] == 365 * 24 * 3600
    assert language_of(german.get(here)) == ("ja", "ltr")


def test_the_switch_leads_to_no_other_site():
    form = {"language": "fr", "next": "https://example.org/"}
    assert browser("en").post("/language/", form).url == "/"


@pytest.mark.parametrize("path", ["/", "/learn/", "/accounts/login/", "/docs/api/", "/nowhere/"])
def test_a_page_has_the_switch_and_says_who_translated_it(path):
    page = browser("en").get(path, follow=True).text
    assert re.findall('name="language" value="(..)"', page) == ["en", "de", "es", "fr", "ja", "ar"]
    assert "The translations were made by an AI model." in page


def test_the_switch_names_each_language_in_that_language():
    names = re.findall('<bdi lang=".." translate="no">(.*?)<', browser("ja").get("/").text)
    assert names[:5] == ["English", "Deutsch", "Español", "Français", "日本語"]


@pytest.mark.parametrize(
    ("typed", "expected"), [("fr", "fr"), ("FR", "fr"), ("es_MX ", "es"), ("xx", "de"), ("", "de")]
)
def test_a_big_screen_takes_its_language_from_its_address(ada, typed, expected):
    code, event, german = ada.host(), Club(ada).code, browser("de")

    for path in (f"/r/{code}/tv/", f"/r/{code}/overlay/", f"/e/{event}/tv/"):
        assert language_of(german.get(path, {"lang": typed}))[0] == expected

    assert language_of(german.get("/"))[0] == "de"


def test_a_calendar_file_takes_its_language_from_its_link(ada):
    path = f"/api/v1/events/{Club(ada, starts_at=later(days=2)).code}/calendar.ics"
    assert browser("de").get(path, {"lang": "es"}).text == browser("es").get(path).text
    assert browser("de").get(path).text != browser("es").get(path).text


def test_the_api_is_english_unless_its_header_asks_and_keeps_its_codes():
    program = Client()
    program.cookies["django_language"] = "fr"

    plain = program.get("/api/v1/races/nothing").json()
    asked = program.get("/api/v1/races/nothing", headers={"Accept-Language": "de"}).json()

    assert plain["message"] == "There is no such route. Routes end in a slash."
    assert (asked["code"], "Schrägstrich" in asked["message"]) == (plain["code"], True)


@pytest.mark.parametrize(("language", "most"), [("en", "86,400"), ("de", "86.400")])
def test_a_settings_range_is_in_the_languages_own_figures(language, most):
    with pytest.raises(ValidationError) as refused:
        Race._meta.get_field("time_limit").run_validators(100_000)
    with translation.override(language):
        assert most in refused.value.messages[0]


def test_a_page_fetches_only_its_own_language_and_only_once():
    def scripts_of(language):
        return re.findall(r'src="(/messages/[^"]+)"', browser(language).get("/").text)

    [address] = scripts_of("fr")
    script = browser("de").get(address)

    assert scripts_of("en") == []
    assert '"Undo": "Annuler"' in script.text
    assert script["Cache-Control"] == "max-age=31536000"
    assert browser("de").get("/messages/xx.js").status_code == 404


def test_the_messages_are_compressed_for_a_browser_that_takes_it(client):
    plain = client.get("/messages/fr.js")
    packed = client.get("/messages/fr.js", headers={"Accept-Encoding": "gzip, br"})

    assert (plain.get("Content-Encoding"), packed["Content-Encoding"]) == (None, "gzip")
    assert gzip.decompress(packed.content) == plain.content
    assert "Accept-Encoding" in plain["Vary"]


@pytest.mark.parametrize("path", ["/privacy/", "/accounts/guest/"])
def test_japanese_has_no_space_between_sentences(path):
    page = browser("ja").get(path).text

    assert "。" in page
    assert re.findall(r".{9}。\s+\w", page) == []


@pytest.mark.parametrize(("language", "comma"), [("de", ", "), ("ar", "، "), ("ja", "、")])
def test_names_are_listed_with_the_languages_own_comma(ada, bob, language, comma):
    ada.host(bob, listed=True)

    assert f'</span>{comma}<span class="named">' in browser(language).get("/").text


@pytest.mark.parametrize(
    ("language", "places"),
    [
        ("en", "1st 2nd 3rd 4th 11th 12th 21st 113th"),
        ("de", "1. 2. 3. 4. 11. 12. 21. 113."),
        ("fr", "1er 2e 3e 4e 11e 12e 21e 113e"),
        ("ja", "1位 2位 3位 4位 11位 12位 21位 113位"),
    ],
)
def test_places_are_the_languages_own(language, places):
    with translation.override(language):
        assert " ".join(map(nth, (1, 2, 3, 4, 11, 12, 21, 113))) == places


def test_a_guest_who_gave_no_name_is_called_so_in_their_language():
    with translation.override("es"):
        name = names.placeholder_name()

    assert re.fullmatch(r"Invitado \d{3}", name)
    others = ("Guest 123", "Sam 123", "Guest 1234", "Guest %(number)s")
    assert list(filter(names.is_placeholder_name, (name, *others))) == [name, "Guest 123"]


@pytest.mark.parametrize(
    ("language", "time"), [("en", "4:05.3"), ("de", "4:05,3"), ("ar", "4:05.3")]
)
def test_a_time_has_the_languages_own_decimal_sign(language, time):
    with translation.override(language):
        assert race_time(245_399) == time
