"""Change notices to and from the other workers. Each hears only of the topics that it follows.

A topic, such as a race's moves, is a group of the channel layer. But a message for each of hundreds
of races would cost as much as their moves. So a worker that joins a group greets it, and its other
members answer. From then on they send each other one message for all the topics that they share,
and a worker that is alone in a race sends nothing.
"""

import asyncio
import json
import secrets
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence, Set
from typing import Any, NamedTuple, get_args

from channels.layers import InMemoryChannelLayer, get_channel_layer

from games.races.changes import Change, FeedChanged, MovesMade

SEND_EVERY = 0.1
ANSWERED_WITHIN = 0.25  # seconds after a greeting
MAX_WAITING = 20_000
RACE, MOVES = "race", "moves"  # two topics, since an event follows its round without the moves


class Greeting(NamedTuple):
    topic: str


class Answer(NamedTuple):
    topic: str


class Farewell(NamedTuple):
    topic: str


Notice = Change | Greeting | Answer | Farewell
_CLASSES = {cls.__name__: cls for cls in get_args(Notice)}


def topic_of(change: Change) -> str:
    if isinstance(change, FeedChanged):
        return f"{change.feed}.{change.key}"
    return f"{MOVES if isinstance(change, MovesMade) else RACE}.{change.code}"


class Relay:
    def __init__(self, deliver: Callable[[Sequence[Change]], None]) -> None:
        self._deliver = deliver
        self._layer: Any = get_channel_layer()
        self.is_needed = not isinstance(self._layer, InMemoryChannelLayer)
        self._name = f"worker.{secrets.token_hex(8)}"  # a group with only this worker in it
        self._channel, self._is_listening = "", asyncio.Event()
        self._others: dict[str, set[str]] = {}  # for each topic that we follow, who else does
        self._answered: set[str] = set()  # topics whose other followers have had time to say so
        self._waiting: deque[tuple[str, Notice]] = deque(maxlen=MAX_WAITING)  # each for a group
        self._wanted = asyncio.Event()

    def pass_on(self, changes: Sequence[Change]) -> None:
        for change in changes if self.is_needed else ():
            topic = topic_of(change)
            self._queue(change, self._others[topic] if topic in self._answered else [topic])

    async def follow(self, topics: Set[str], again: Set[str] = frozenset()) -> Set[str]:
        """These and no others. Returns those that were greeted, whose changes we may have missed.

        A greeting can be lost like any notice. For the topics in `again` it is repeated.
        """
        await self._is_listening.wait()
        self._answered &= topics
        for topic in self._others.keys() - topics:
            await self._leave(topic)
        greeted = (topics - self._answered) | again
        for topic in greeted:
            self._others.setdefault(topic, set())
            await self._layer.group_add(topic, self._channel)
            await self._send(topic, [Greeting(topic)])
        await asyncio.sleep(ANSWERED_WITHIN)
        self._answered |= greeted
        return greeted

    async def _leave(self, topic: str) -> None:
        # After a discard that Redis did not get, the layer would ignore a second one.
        await self._layer.group_add(topic, self._channel)
        await self._layer.group_discard(topic, self._channel)
        self._queue(Farewell(topic), self._others.pop(topic))

    def _queue(self, notice: Notice, groups: Iterable[str]) -> None:
        for group in groups:
            self._waiting.append((group, notice))
            self._wanted.set()

    async def send_a_batch(self) -> None:
        await self._wanted.wait()
        self._wanted.clear()
        batches = defaultdict(list)
        for group, notice in self._waiting:
            batches[group].append(notice)
        self._waiting.clear()
        for group, notices in batches.items():
            await self._send(group, notices)
        await asyncio.sleep(SEND_EVERY)

    async def _send(self, group: str, notices: Sequence[Notice]) -> None:
        text = json.dumps([(type(notice).__name__, notice) for notice in notices])
        await self._layer.group_send(group, {"type": "notices", "from": self._name, "text": text})

    async def listen(self) -> None:
        self._channel = self._channel or await self._layer.new_channel()
        await self._layer.group_add(self._name, self._channel)
        self._is_listening.set()
        while True:
            message = await self._layer.receive(self._channel)
            if message["from"] != self._name:
                self._receive(message["from"], json.loads(message["text"]))

    def _receive(self, sender: str, notices: list[tuple[str, list[Any]]]) -> None:
        changes = []
        for name, fields in notices:
            match notice := _CLASSES[name](*fields):
                case Greeting(topic) if topic in self._others:
                    self._others[topic].add(sender)
                    self._queue(Answer(topic), [sender])
                case Answer(topic) if topic in self._others:
                    self._others[topic].add(sender)
                case Farewell(topic) if topic in self._others:
                    self._others[topic].discard(sender)
                case _ if isinstance(notice, Change):
                    changes.append(notice)
        self._deliver(changes)
