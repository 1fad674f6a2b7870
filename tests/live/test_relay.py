"""What workers tell each other, and what they do not."""

import asyncio
import json
from types import SimpleNamespace

import pytest
from channels.layers import InMemoryChannelLayer
from django.dispatch import Signal

from games.live import hub, relay
from games.live.race_room import RaceRoom
from games.live.relay import Relay
from games.races import changes
from games.races.changes import FeedChanged, MovesMade, RaceChanged
from tests.features.events.club import Club
from tests.server import wait_until
from tests.sockets import running_site


class Layer:
    """A layer that workers share. It notes the group, and the notices' kinds, of each message."""

    def __init__(self):
        self._layer, self.sent = InMemoryChannelLayer(), []

    def __getattr__(self, name):
        return getattr(self._layer, name)

    async def group_send(self, group, message):
        self.sent.append((group, [kind for kind, _ in json.loads(message["text"])]))
        await self._layer.group_send(group, message)

    def topics(self):
        return {group for group in list(self._layer.groups) if not group.startswith("worker.")}


@pytest.fixture
def layer(transactional_db, monkeypatch):
    layer = Layer()
    monkeypatch.setattr(relay, "get_channel_layer", lambda: layer)
    monkeypatch.setattr(relay, "ANSWERED_WITHIN", 0.01)
    monkeypatch.setattr(relay, "SEND_EVERY", 0)
    return layer


async def worker(*topics):
    heard = asyncio.Queue()
    one = Relay(lambda changes: changes and heard.put_nowait(changes))
    listening = asyncio.create_task(one.listen())
    await one.follow(set(topics))

    async def tell(*changes):
        one.pass_on(changes)
        await one.send_a_batch()

    return SimpleNamespace(relay=one, tell=tell, hear=heard.get, listening=listening)


def run(test):
    asyncio.run(asyncio.wait_for(test(), 30))


def moves(code):
    return MovesMade(code, 1, 1, 0, [[5, "draw"]], "")


def test_a_worker_hears_only_of_its_own_topics(layer):
    async def test():
        listener, other = await worker("race.A", "inbox.7"), await worker()

        await other.tell(moves("A"), RaceChanged("B", 2), FeedChanged("inbox", "8"))
        await other.tell(RaceChanged("A", 2), FeedChanged("inbox", "7"))

        assert await listener.hear() == [RaceChanged("A", 2)]
        assert await listener.hear() == [FeedChanged("inbox", "7")]

    run(test)


def test_shared_races_take_one_message_and_races_that_nobody_shares_none(layer):
    async def test():
        first = await worker("moves.A", "moves.B", "moves.C")
        second = await worker("moves.A", "moves.B")
        await wait_for(lambda: len(first.relay._waiting) == 2)
        await first.relay.send_a_batch()  # its answers
        layer.sent.clear()

        await first.tell(moves("A"), moves("B"), moves("C"))
        assert await second.hear() == [moves("A"), moves("B")]
        await second.tell(moves("B"))
        assert await first.hear() == [moves("B")]
        assert [kinds for _, kinds in layer.sent] == [["MovesMade"] * 2, ["MovesMade"]]

        await second.relay.follow({"moves.B"})
        await second.tell(moves("B"))  # behind its farewell
        await first.hear()
        await first.tell(moves("A"), moves("B"))
        assert await second.hear() == [moves("B")]

    run(test)


async def wait_for(condition):
    await asyncio.to_thread(wait_until, condition)


def test_a_worker_follows_the_topics_of_its_rooms_while_they_are_open(layer, ada):
    code = ada.start()
    with running_site() as site:
        race, _inbox = site.connect(ada, code), site.follow(ada, "me/inbox/")
        inbox = f"inbox.{ada.user.pk}"
        wait_until(lambda: layer.topics() == {f"race.{code}", f"moves.{code}", inbox})

        race.close()

        wait_until(lambda: layer.topics() == {inbox})


@pytest.mark.usefixtures("known_deal")
def test_an_events_room_follows_its_round_without_the_moves(layer, ada, bob, visitor):
    club = Club(ada, bob)
    with running_site() as site:
        site.follow(visitor, f"events/{club.code}/")
        wait_until(lambda: layer.topics() == {f"event.{club.code}"})

        code = club.start()

        wait_until(lambda: layer.topics() == {f"event.{club.code}", f"race.{code}"})


def test_another_workers_move_reaches_a_socket_through_the_layer(layer, ada, visitor, monkeypatch):
    monkeypatch.setattr(RaceRoom, "compare", lambda *versions: None)  # so not through the database
    code, committed, elsewhere = ada.start(), [], Signal()
    elsewhere.connect(lambda changes, **kwargs: committed.extend(changes), weak=False)
    with running_site() as site:
        socket = site.connect(visitor, code)
        wait_until(lambda: f"moves.{code}" in layer.topics())
        monkeypatch.setattr(changes, "changes_committed", elsewhere)
        ada.play(code, ["draw"])

        other_worker = Relay(deliver=None)
        other_worker.pass_on(committed)
        site.portal.call(other_worker.send_a_batch)

        assert socket.until_seq("ada", 1)["boards"]["ada"]["stock"] == 63


def test_a_move_between_the_snapshot_and_joining_the_group_is_not_missed(layer, ada, monkeypatch):
    async def join_late(group, channel):
        if not group.startswith("worker."):
            await redis_answers.wait()
        await layer._layer.group_add(group, channel)

    redis_answers, layer.group_add = asyncio.Event(), join_late
    monkeypatch.setattr(hub, "CHECK_EVERY", 3600)
    code = ada.start()
    with running_site() as site:
        socket = site.connect(ada, code)
        monkeypatch.setattr(changes, "changes_committed", Signal())  # as on another worker
        ada.play(code, ["draw"])

        site.portal.call(redis_answers.set)

        assert socket.until_seq("ada", 1)["game"]["board"]["stock"] == 63


def test_a_room_that_misses_a_notice_greets_the_other_workers_again(layer, ada, monkeypatch):
    def greetings():
        return layer.sent.count((f"moves.{code}", ["Greeting"]))

    monkeypatch.setattr(hub, "CHECK_EVERY", 0.05)
    code = ada.start()
    with running_site() as site:
        socket = site.connect(ada, code)
        before = wait_until(greetings)
        monkeypatch.setattr(changes, "changes_committed", Signal())

        ada.play(code, ["draw"])

        assert socket.until_seq("ada", 1)
        wait_until(lambda: greetings() > before)
