import pytest

from games.models import Race
from tests.features.events.club import Club


@pytest.mark.parametrize("end", [".", "/)", "/,", "./", "/).", "/%22", "%E3%80%82", "/_", "/%20"])
def test_a_link_with_the_punctuation_of_its_sentence_leads_there(ada, client, end):
    race, event = ada.host(), Club(ada).code

    for page in (f"/r/{race}", f"/r/{race}/tv", f"/e/{event}", "/learn"):
        assert client.get(page + end, follow=True).redirect_chain[-1][0] == f"{page}/"


@pytest.mark.parametrize("path", ["/r/2222222222/.", "/nothing/)", "//example.org/)", "/r/.)"])
def test_a_link_to_nothing_is_still_not_found(db, client, path):
    assert client.get(f"http://testserver{path}", follow=True).status_code == 404


@pytest.mark.parametrize(
    ("pasted", "code"),
    [
        (" K7M2Q9XW4T ", "k7m2q9xw4t"),
        ("(k7m2q9xw4t).", "k7m2q9xw4t"),
        ("https://cards.example.org/r/k7m2q9xw4t/?results", "k7m2q9xw4t"),
        ("cards.example.org/e/k7m2q9xw4t/tv/,", "k7m2q9xw4t"),
        ("https://cards.example.org/players/k7m2q9xw4t/", ""),
        ("k7m2q9xw4tt", ""),
    ],
)
def test_the_code_is_found_in_what_was_pasted(pasted, code):
    assert Race.code_in(pasted) == code
