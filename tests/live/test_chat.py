import json

import pytest

from tests.people import ok, refusal

pytestmark = pytest.mark.usefixtures("site")


def texts(view):
    return [line["text"] for line in view["chat"]]


def test_spectators_and_finished_players_are_not_heard_by_those_still_playing(site, ada, bob, cy):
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


def test_a_remark_is_tidied_and_otherwise_kept_as_it_was_typed(ada):
    said = ok(ada.do("chat", ada.host(), text=" <b>gg</b>\n\u202e 👩‍🚀 "))

    assert texts(said) == ["<b>gg</b> 👩‍🚀"]


@pytest.mark.parametrize("text", ["", " \n", "x" * 301, "a\0", "\x1b[2J", "\ud800", 7], ids=ascii)
def test_a_bad_remark_is_refused(ada, text):
    assert list(ada.do("chat", ada.host(), text=text).json()["fields"]) == ["text"]


def test_only_the_last_hundred_remarks_are_shown(site, ada):
    code = ada.host()
    socket = site.connect(ada, code)

    for number in range(103):
        ada.do("chat", code, text=str(number))

    shown = texts(socket.until(lambda view: "102" in texts(view)))
    assert shown == [str(number) for number in range(3, 103)]
