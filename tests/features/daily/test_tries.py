"""The daily deal, and its seal."""

from datetime import timedelta

import pytest

from emperor_site.common import steady
from games import worker
from games.background import deals as pool
from games.engine import BadRecord, Record, commitment
from games.models import Daily, Race
from tests.deals import offer_deal
from tests.people import ok, refusal
from tests.races.test_visibility import CARD, everything
from tests.vectors import vector

WON = vector("won")
pytestmark = pytest.mark.usefixtures("site")


@pytest.fixture(autouse=True)
def noon(clock, monkeypatch):
    clock.now = clock.now.replace(hour=12, minute=0, second=0)
    others = [job for job in worker.JOBS if job not in pool.JOBS]
    monkeypatch.setattr(worker, "JOBS", others)  # the tests are the solver, and the only dealer


def begin(person, clock):
    code = ok(person.post("daily/"))["code"]
    offer_deal()
    clock.advance(seconds=3)
    person.play(code, ["draw"])
    return code


def test_everyone_gets_one_try_at_the_same_deal(ada, bob, cy, clock):
    waiting = ok(cy.post("daily/"))["code"]
    codes = [begin(ada, clock), begin(bob, clock), waiting]
    ada.do("resign", codes[0])

    assert {ada.race(code)["commitment"] for code in codes} == {commitment(WON["seed"])}
    assert ok(ada.post("daily/", variant="emperor"))["code"] == codes[0]
    clock.advance(days=1)
    assert ok(ada.post("daily/"))["commitment"] is None


def test_a_try_is_sealed_to_all_who_have_not_finished_theirs(
    site, ada, bob, cy, visitor, clock, admin_client
):
    code, bobs = begin(ada, clock), begin(bob, clock)
    assert CARD.findall(everything(site, visitor, code)) == []
    ada.do("resign", code)
    ada.do("chat", code, text="The second card is 'AS'")

    for reader in (visitor, bob, cy):
        assert refusal(reader.get(f"races/{code}/record/")) == (403, "sealed")
        assert CARD.findall(everything(site, reader, code)) == []
    assert refusal(cy.post("races/", ghosts=code)) == (403, "sealed")
    bob.do("resign", bobs)
    for reader in (ada, bob):
        assert list(site.connect(reader, code).view["boards"]) == ["ada"]
        assert WON["seed"] not in everything(site, reader, code)
    assert WON["seed"] not in admin_client.get("/admin/games/race/").text
    assert code not in admin_client.get("/admin/games/race/", {"q": WON["seed"]}).text

    clock.advance(hours=12)
    assert ok(visitor.get(f"races/{code}/record/"))["seed"] == WON["seed"]


def test_a_spectators_frames_follow_the_seal_as_time_opens_it(site, ada, visitor, clock):
    code = begin(ada, clock)
    Race.objects.filter(code=code).update(watch="open")
    Daily.objects.update(sealed_until=steady.now() + timedelta(seconds=2))
    socket = site.connect(visitor, code)
    ada.play(code, ["draw"])
    assert socket.until_seq("ada", 2)["boards"] == {}

    clock.advance(seconds=3)
    ada.play(code, ["draw"])

    assert list(socket.until_seq("ada", 3)["boards"]) == ["ada"]


def test_neither_a_review_nor_a_record_solves_the_deal_during_its_day(ada, clock):
    code = begin(ada, clock)
    ada.do("resign", code)

    assert refusal(ada.do("review", code, player="ada")) == (403, "sealed")
    assert refusal(ada.get(f"races/{code}/review/?player=ada")) == (403, "sealed")
    with pytest.raises(BadRecord, match="after its day"):
        Record.parse(ada.get(f"races/{code}/record/").content)
    clock.advance(hours=12)
    assert ada.do("review", code, player="ada").status_code == 200


def test_a_race_against_a_daily_ghost_is_as_secret_as_the_deal(site, ada, cy, clock):
    code = begin(ada, clock)
    ada.do("resign", code)
    again = ada.host(ghosts=code, watch="open", countdown=0)

    assert refusal(cy.do("join", again)) == (403, "sealed")
    for action in ("start", "resign"):
        ada.do(action, again)
        fetched = everything(site, cy, again)
        assert (CARD.findall(fetched), WON["seed"] in fetched) == ([], False)


def test_the_seal_outlasts_the_day_while_a_try_can_still_be_running(ada, bob, clock):
    code = begin(ada, clock)
    ada.do("resign", code)
    clock.advance(hours=11, minutes=50)
    begin(bob, clock)

    clock.advance(minutes=29)
    assert ada.race(code)["seed"] is None
    clock.advance(minutes=1)
    assert ada.race(code)["seed"] == WON["seed"]
