"""What a row of the standings tells, and that two people of one name can be told apart."""

import re

import pytest

from games.engine import Record
from tests.people import Person, ok, rows
from tests.results import WON, finish


def shown(people):
    return [f"{person['name']} {person.get('mark', '')}".strip() for person in people]


@pytest.mark.parametrize(("variant", "hidden"), [("emperor", 30), ("forty-thieves", 0)])
def test_a_row_counts_the_cards_as_dealt_until_the_first_move(ada, variant, hidden):
    waiting, running = (how(variant=variant, listed=True) for how in (ada.host, ada.start))

    for race in (ada.race(waiting), ada.race(running), *ok(ada.get("races/"))["results"]):
        assert rows(race, "stock", "hidden", "restarts") == [("ada", 64, hidden, 0)]


def test_a_row_counts_the_cards_that_its_board_shows_face_down(ada):
    code = ada.start(seed=WON["seed"], listed=True)

    board = ada.play(code, WON["moves"][:60])["board"]

    counts = ("ada", board["stock"], sum(column["hidden"] for column in board["columns"]))
    assert counts < ("ada", 64)
    for race in (ada.race(code), *ok(ada.get("races/"))["results"]):
        assert rows(race, "stock", "hidden") == [counts]


def test_a_record_names_its_players(db):
    guest = Person.guest("Zoë B")

    record = guest.get(f"races/{finish((guest, 0))}/record/")

    assert ok(record)["games"][0]["name"] == Record.parse(record.content).games[0].name == "Zoë B"


@pytest.mark.parametrize("other", ["Sam", " sam", "Sаm", "Sam #27"])
def test_namesakes_keep_their_numbers_from_race_to_race(ada, other):
    sam, namesake = Person.guest("Sam"), Person.guest(other)
    code = finish((ada, 0), (sam, 0), (namesake, 0))
    for person in (sam, namesake):
        ok(person.do("chat", code, text="gg"))

    names = shown(ada.race(code)["standings"])

    assert re.fullmatch(rf"Ada,Sam (#\d+),{other.strip()} (?!\1$)#\d+", ",".join(names))
    assert shown(ok(ada.get(f"races/{code}/chat/"))["chat"]) == names[1:]
    again = ok(ada.do("rematch", code))
    assert shown(again["awaited"]) == names[1:]
    assert shown(ok(ada.get(f"races/{again['code']}/series/"))["standings"]) == names


def test_a_member_and_a_bot_keep_the_names_that_guests_take(ada):
    code = ada.host(Person.guest("Ada"), Person.guest("Knight"))

    names = shown(ok(ada.do("bots", code, level="easy"))["standings"])

    assert re.fullmatch(r"Ada,Ada #\d+,Knight #\d+,Knight", ",".join(names))


def test_a_bot_keeps_its_name_from_a_member_and_from_a_guest_who_types_its_tag(db):
    duke = Person.member("Duke")
    code = duke.host(Person.guest("Duke (Bot)"))

    names = shown(ok(duke.do("bots", code, level="sharp"))["standings"])

    assert re.fullmatch(r"Duke #\d+,Duke \(Bot\) #\d+,Duke", ",".join(names))


@pytest.mark.parametrize(
    "name", ["Herzog", "duque", "Duc (BOT)", "公爵（ボット）", "Duke (روبوت)", "Herzog (Bot) #27"]
)
def test_a_bot_keeps_its_name_in_every_language(ada, name):
    code = ada.host(Person.guest(name))

    rows = ok(ada.do("bots", code, level="sharp"))["standings"]

    assert ["mark" in row for row in rows] == [False, True, False]


def test_the_second_bot_of_a_level_keeps_its_name_in_every_language(ada):
    code = ada.host(Person.guest("Herzog 2"), Person.guest("Herzogin"))
    ok(ada.do("bots", code, level="sharp"))

    names = shown(ok(ada.do("bots", code, level="sharp"))["standings"])

    assert re.fullmatch(r"Ada,Herzog 2 #\d+,Herzogin,Duke,Duke 2", ",".join(names))


def test_people_whose_names_are_one_bots_in_two_languages_are_no_namesakes(ada):
    code = ada.host(Person.guest("Herzog"))

    rows = ok(Person.guest("Duke").do("join", code))["standings"]

    assert shown(rows) == ["Ada", "Herzog", "Duke"]


def test_a_spectator_cannot_speak_under_a_players_name(ada):
    code = ada.host()
    ok(ada.do("chat", code, text="Hello"))

    chat = ok(Person.guest("Ada").do("chat", code, text="I give up"))["chat"]

    assert re.fullmatch(r"Ada,Ada #\d+", ",".join(shown(chat)))
