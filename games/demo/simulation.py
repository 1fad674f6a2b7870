"""Playing races through the real actions, on a fake clock."""

import secrets
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import ip_network
from random import Random
from typing import Any, NamedTuple
from unittest.mock import patch

from django.test import override_settings
from django.utils import timezone
from django.utils.text import slugify

from accounts import actions as accounts
from accounts.clients import Client
from accounts.models import User
from emperor_site.common import steady
from games.background.bots import claim_bots, script_bots
from games.background.deals import deal_to_a_waiting_race, report_search, wanted_by_a_race
from games.engine.moves import FOUNDATION, Move
from games.features.fair_play.accesses import note_accesses, store_accesses
from games.models import GameStatus, Race
from games.races import heartbeat
from games.races.chat import say
from games.races.lobby import join_race, start_race
from games.races.locking import catch_up
from games.races.moves import NumberedMove, SentMoves, play_moves, resign
from games.races.settings import create_race
from games.solver import Level, bot_game, jobs

# All moves of one step are stored in one transaction, which makes the demo much quicker.
_STEP_SECONDS = 1.6

Style = Callable[[Race, User], Sequence[Move]]  # the moves that someone makes in a race


class DemoMember(NamedTuple):
    user: User
    password: str
    style: Style
    moves_a_second: float
    client: Client


def like_a_bot(level: Level) -> Style:
    return lambda race, user: bot_game(race.rules, race.dealt.cards, level, user.pk)


@dataclass
class _Racer:
    player: DemoMember
    code: str
    moves: deque[NumberedMove]

    def take(self, count: int) -> list[NumberedMove]:
        """The next moves. Foundation moves in a row come together, as they do with autoplay."""
        taken = [self.moves.popleft() for _ in range(min(count, len(self.moves)))]
        while (
            taken
            and self.moves
            and taken[-1].move.target == self.moves[0].move.target == FOUNDATION
        ):
            taken.append(self.moves.popleft())
        return taken


class Simulation:
    def __init__(self) -> None:
        self.present = self.now = timezone.now()
        self._random = Random()
        self._addresses = ip_network("192.0.2.0/24").hosts()  # reserved for examples

    @contextmanager
    def fake_clock(self) -> Iterator[None]:
        """Actions read the time themselves. Rate limits are off, as the week passes in seconds."""
        heartbeat.give_back_lost_time()  # or an earlier outage would move the open races
        with (
            patch.object(timezone, "now", lambda: self.now),
            patch.object(steady, "now", lambda: self.now),
            patch.object(heartbeat, "is_current", lambda now: True),  # no outage is in the week
            override_settings(THROTTLE=False),
        ):
            yield

    def go_to(self, days_ago: int, hour: int) -> None:
        self.now = self.present.replace(hour=0, minute=0, second=0, microsecond=0)
        self.now += timedelta(days=-days_ago, hours=hour)
        self.wait(self._random.uniform(0, 600))

    def wait(self, seconds: float) -> None:
        self.now = min(self.now + timedelta(seconds=seconds), self.present)

    def sign_up(
        self, name: str, style: Style, moves_a_second: float, *, program: bool = False
    ) -> DemoMember:
        """Each has an address and a browser of their own."""
        password = secrets.token_urlsafe(12)
        user = accounts.sign_up(f"demo-{slugify(name)}", password, program=program)
        accounts.rename(user, f"Demo {name}")
        User.objects.filter(pk=user.pk).update(date_joined=self.now)
        client = Client(user.pk, str(next(self._addresses)), browser=secrets.token_hex())
        return DemoMember(user, password, style, moves_a_second, client)

    def lobby(self, host: DemoMember, *others: DemoMember, **chosen: Any) -> Race:
        race = create_race(host.user, listed=True, **chosen)
        for other in others:
            join_race(race.code, other.user)
        return race

    def say(self, race: Race, player: DemoMember, text: str) -> None:
        self.wait(self._random.uniform(3, 12))
        say(race.code, player.user, text)

    def race(self, race: Race, *players: DemoMember) -> Race:
        """From the lobby to the finish. The first player is the host."""
        start_race(race.code, players[0].user)
        self.play([(race.code, player) for player in players])
        return race

    def play(self, seats: list[tuple[str, DemoMember]]) -> None:
        while wanted := wanted_by_a_race():
            if not deal_to_a_waiting_race():
                report_search(wanted, jobs.find_deal(wanted.variant, wanted.target, wanted.grades))
        while claimed := claim_bots():
            script_bots(*claimed, jobs.moves_of_bots(claimed[1]))
        races = {code: Race.objects.get(code=code) for code, _ in seats}
        racers = [_Racer(player, code, _moves_of(player, races[code])) for code, player in seats]
        self.now = max(race.time_at(0) for race in races.values())
        for code, player in seats:
            note_accesses(code, [player.client])
        store_accesses()
        while racers:
            self.wait(_STEP_SECONDS * self._random.uniform(0.6, 1.4))
            self._step(racers)
            for racer in [racer for racer in racers if not racer.moves or self.now >= self.present]:
                racers.remove(racer)
                seat = racer.player.user.seats.filter(race__code=racer.code)
                if seat.filter(game__status=GameStatus.PLAYING).exists():
                    resign(racer.code, racer.player.user)

    def _step(self, racers: list[_Racer]) -> None:
        moving: list[tuple[_Racer, SentMoves]] = []
        for racer in racers:
            due = int(racer.player.moves_a_second * _STEP_SECONDS + self._random.random())
            if moves := racer.take(due):
                sent = SentMoves(racer.code, racer.player.user.pk, moves, [self.now] * len(moves))
                moving.append((racer, sent))
        verdicts = play_moves([sent for _, sent in moving]) if moving else []
        for (racer, _), verdict in zip(moving, verdicts, strict=True):
            if verdict.refusal:  # time is up
                racer.moves.clear()
            if not racer.moves:
                catch_up(racer.code)


def _moves_of(player: DemoMember, race: Race) -> deque[NumberedMove]:
    line = player.style(race, player.user)
    return deque(NumberedMove(seq, move) for seq, move in enumerate(line, start=1))
