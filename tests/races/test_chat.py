import json

import pytest

from games.races.chat import say
from tests.people import ok, refusal

pytestmark = pytest.mark.usefixtures("site")


def texts(view):
    return [line["text"] for line in view["chat"]]


def test_spectators_and_finished_players_are_held_back_from_those_still_playing(site, ada, bob, cy):
    code = ada.start(bob)
    playing, watching = site.connect(ada, code), site.connect(cy, code)
    bob.do("resign", code)

    for person, text in [(cy, "Draw twice"), (bob, "Column 3"), (ada, "Quiet!")]:
        ok(person.do("chat", code, text=text))

    assert texts(playing.until(texts)) == texts(ok(ada.get(f"races/{code}/chat/"))) == ["Quiet!"]
    assert "Draw twice" not in json.dumps(playing.frames)
    everything = ["Draw twice", "Column 3", "Quiet!"]
    assert texts(watching.until(lambda view: len(view["chat"]) == 3)) == everything
    ada.do("resign", code)
    assert texts(playing.until_status("finished")) == everything


def test_the_host_mutes_someone_for_this_race_and_its_rematch(site, ada, bob, cy):
    code = ada.host(bob, countdown=0)
    cy.do("chat", code, text="Spam")
    socket = site.connect(bob, code)
    assert refusal(bob.do("mute", code, player="cy", muted=True)) == (403, "not_host")

    ok(ada.do("mute", code, player="cy", muted=True))

    assert texts(socket.until(lambda view: view["race"]["muted"])) == []
    assert refusal(cy.do("chat", code, text="More")) == (403, "not_allowed")
    for person, action in [(ada, "start"), (ada, "resign"), (bob, "resign")]:
        person.do(action, code)
    again = ok(ada.do("rematch", code))["code"]
    assert refusal(cy.do("chat", again, text="More")) == (403, "not_allowed")
    ok(ada.do("mute", again, player="cy", muted=False))
    assert texts(ok(cy.do("chat", again, text="Sorry"))) == ["Sorry"]


def test_a_message_is_tidied_and_otherwise_kept_as_it_was_typed(ada):
    said = ok(ada.do("chat", ada.host(), text=" <b>gg</b>\n\u202e 👩‍🚀 "))

    assert texts(said) == ["<b>gg</b> 👩‍🚀"]


@pytest.mark.parametrize("text", ["", " \n", "x" * 301, "a\0", "\x1b[2J", "\ud800", 7], ids=ascii)
def test_a_bad_message_is_refused(ada, text):
    assert list(ada.do("chat", ada.host(), text=text).json()["fields"]) == ["text"]


def test_only_the_last_hundred_messages_are_shown(site, ada):
    code = ada.host()
    user = ada.user
    for number in range(98):
        say(code, user, str(number))
    socket = site.connect(ada, code)

    for number in range(98, 103):
        ada.do("chat", code, text=str(number))

    shown = texts(socket.until(lambda view: "102" in texts(view)))
    assert shown == [str(number) for number in range(3, 103)]


def earlier(view):
    return [line["text"] for line in view["earlier_chat"]]


def test_the_chat_follows_to_the_rematch_until_its_cards_are_dealt(site, ada, bob, cy):
    first = ada.start(bob)
    ok(cy.do("chat", first, text="An ace is next"))
    for person in (ada, bob):
        ok(person.do("resign", first))
    second = ok(ada.do("rematch", first))["code"]
    socket = site.connect(ada, second)

    ok(bob.do("chat", first, text="Coming"))
    assert earlier(socket.until(lambda view: len(earlier(view)) == 2))[1] == "Coming"
    ok(ada.do("start", second))
    ok(cy.do("chat", first, text="Draw twice"))
    ok(ada.do("mute", second, player="bob", muted=True))

    assert earlier(socket.until(lambda view: view["race"]["muted"])) == ["An ace is next"]


def test_a_listed_rematch_does_not_show_the_chat_of_a_private_race(ada, visitor):
    first = ada.start()
    ok(ada.do("chat", first, text="Between us"))
    ok(ada.do("resign", first))
    second = ok(ada.do("rematch", first))["code"]
    assert earlier(ok(visitor.get(f"races/{second}/chat/"))) == ["Between us"]

    ok(ada.change(second, listed=True))

    assert earlier(ok(visitor.get(f"races/{second}/chat/"))) == []
