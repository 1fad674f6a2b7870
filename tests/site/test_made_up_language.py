"""The checker that the tests of translation rely on."""

import pytest
from django.utils import dateformat, translation
from django.utils.translation import gettext, ngettext

from tests import made_up_language
from tests.made_up_language import faults_in_page, made_up
from tests.server import Server, http

ADA_WON = made_up("%s won.") % "Ada"


def test_a_message_keeps_its_placeholders_and_markup():
    message = '<a href="%(url)s">Ask</a> %(name)s &amp; {other}'
    assert made_up(message) == '⟦<a href="%(url)s">Ášķ</a> %(name)s &amp; {other}⟧'


def test_it_has_our_messages_and_those_of_the_libraries(settings, clock):
    made_up_language.add_to(settings)
    one = "Ensure this value has at most %(limit_value)d character (it has %(show_value)d)."
    with translation.override(made_up_language.CODE):
        assert gettext("Easy bot") == "⟦Éášý ƀóţ⟧"
        assert gettext("Not a valid string.") == "⟦Ñóţ á ṽáļíð šţŕíñĝ.⟧"
        assert "çĥáŕáçţéŕš" in ngettext(one, "", 2)
        assert dateformat.format(clock.now.replace(day=1, month=3), "j F") == "1 Ṁáŕçĥ"


def test_a_real_server_can_speak_it(tmp_path):
    with Server(tmp_path, **made_up_language.server_environment()) as server:
        answer = http.get(f"{server.url}/api/v1/nothing/", headers={"Accept-Language": "en-XA"})
    assert made_up("There is nothing at this address.") in str(answer.json())


@pytest.mark.parametrize(
    "html",
    [
        f"<p>{ADA_WON} {made_up('Well played.')} <a>{made_up('Rematch')}</a></p>",
        f"<nav><a>{made_up('Rules')}</a> <a>{made_up('Players')}</a></nav>",
        f"<title>{made_up('Rules')} · Emperor</title><script>let word</script>",
        f"<p>{made_up('%s won.') % made_up('Easy bot')}</p>",
        f"<p>{made_up('Ask <span>the host</span> first.')}</p>",
        f"<p>{made_up('Link:')} http://testserver/r/abc/</p>",
        '<pre translate="no">curl <b>it</b></pre>',
    ],
)
def test_whole_messages_and_known_names_pass(html):
    assert faults_in_page(html, known=["Ada", "Easy bot"]) == []


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ("<p>Ada won.</p>", "not from a catalogue (won)"),
        ("<p>Adam</p>", "not from a catalogue (Adam)"),
        ('<button aria-label="Close"></button>', "not from a catalogue (Close)"),
        ('<input placeholder="Name">', "not from a catalogue (Name)"),
        ('<meta property="og:title" content="Race">', "not from a catalogue (Race)"),
        (f"<p>{made_up('Ada %s.') % 'won'}</p>", "not from a catalogue (won)"),
        (f"<p>{made_up('Ada %s.') % made_up('won')}</p>", "one message inside another"),
        (f"<p>{made_up('Or')} <a>{made_up('sign in')}</a></p>", "joined from parts"),
        (f"<p><a>Ada</a> {made_up('won.')}</p>", "joined from parts"),
        (f"<p>3 {made_up('moves')}</p>", "joined from parts"),
        (f"<p>{made_up('You won')}.</p>", "joined from parts"),
    ],
)
def test_what_cannot_be_translated_is_found(html, fault):
    [found] = faults_in_page(html, known=["Ada"])
    assert found.startswith(f"{fault}: ")
