"""What `emperor demo` stores: a week of races, played through the real actions on a fake clock."""

import secrets
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from random import Random
from typing import Any, NamedTuple
from unittest.mock import patch

from django.test import override_settings
from django.utils import timezone

from accounts import actions as accounts
from accounts.models import User
from emperor_site.common import steady
from games.background.bots import claim_bots, script_bots
from games.background.deals import deal_to_a_waiting_race, report_search, wanted_by_a_race
from games.engine.moves import FOUNDATION
from games.features.daily.actions import play_daily
from games.features.ladder.field import GENTLE_RACES
from games.features.moderation.actions import report_game
from games.features.quick.actions import join_quick_race
from games.models import GameStatus, Race
from games.models.rating import PROVISIONAL_RACES
from games.races import heartbeat
from games.races.chat import say
from games.races.lobby import add_bot, join_race, set_ready, start_race
from games.races.locking import catch_up
from games.races.moves import NumberedMove, SentMoves, play_moves, resign
from games.races.rematches import rematch
from games.races.settings import create_race
from games.solver import Level, bot_game, jobs

_CHAT = ("Same again?", "That waste was cruel.", "One more.", "Good game.", "Last one, then.")
# All moves of one step are stored in one transaction, which makes the demo much quicker.
_STEP_SECONDS = 1.6


class DemoMember(NamedTuple):
    user: User
    password: str
    level: Level
    moves_a_second: float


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

    def sign_up(self, name: str, level: Level, moves_a_second: float) -> DemoMember:
        password = secrets.token_urlsafe(12)
        user = accounts.sign_up(f"demo-{name.lower()}", password)
        accounts.rename(user, f"Demo {name}")
        User.objects.filter(pk=user.pk).update(date_joined=self.now)
        return DemoMember(user, password, level, moves_a_second)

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


def play_a_week() -> DemoMember:
    """Returns the member to sign in as, whose pages show the most."""
    site = Simulation()
    with site.fake_clock():
        site.go_to(6, 18)
        spades = site.sign_up("Spades", Level.STRONG, 0.6)
        hearts = site.sign_up("Hearts", Level.FAIR, 0.62)
        clubs = site.sign_up("Clubs", Level.FAIR, 0.52)
        diamonds = site.sign_up("Diamonds", Level.EASY, 0.55)
        joker = site.sign_up("Joker", Level.FAIR, 12)  # too fast to be a person
        three = (spades, hearts, clubs)
        first = site.race(site.lobby(*three, variant="rank-and-file", rated=True), *three)

        site.go_to(5, 12)
        race = site.lobby(hearts, spades, variant="forty-thieves")
        add_bot(race.code, hearts.user, Level.EASY)
        site.race(race, hearts, spades)

        site.go_to(4, 19)
        _rated_evening(site, *three)

        site.go_to(3, 8)
        site.race(site.lobby(diamonds, ghosts=first.code), diamonds)

        site.go_to(3, 20)
        race = site.lobby(clubs, joker, variant="rank-and-file", seed="demo")
        site.race(race, clubs, joker)
        game = race.games.get(seats__user=joker.user)
        report_game(game, clubs.user, "Finished before I had read my first column.")

        site.go_to(1, 9)
        _play_daily(site, "full", spades, hearts, diamonds)
        site.go_to(1, 20)
        _climb_the_ladder(site, spades)
        site.go_to(0, max(0, site.present.hour - 1))
        _play_daily(site, "sprint", hearts, clubs)  # Spades' try is left for whoever signs in

        site.now = site.present
        race = site.lobby(spades)
        add_bot(race.code, spades.user, Level.FAIR)
        say(race.code, spades.user, "Take a seat.")
    return spades


def _rated_evening(site: Simulation, host: DemoMember, *others: DemoMember) -> None:
    """Enough rematches that nobody's rating is provisional."""
    players = (host, *others)
    race = site.race(site.lobby(*players, rated=True, time_limit=300), *players)
    for number in range(PROVISIONAL_RACES - 1):
        site.say(race, players[number % len(players)], _CHAT[number % len(_CHAT)])
        for player in players:
            following = rematch(race.code, player.user)
        race = site.race(following, *players)
    site.say(race, host, "Thanks, all. Same time tomorrow?")


def _play_daily(site: Simulation, format_name: str, *players: DemoMember) -> None:
    site.play([(play_daily(one.user, "emperor", format_name).code, one) for one in players])


def _climb_the_ladder(site: Simulation, player: DemoMember) -> None:
    for _ in range(GENTLE_RACES):
        race = set_ready(join_quick_race(player.user).code, player.user, ready=True)
        site.play([(race.code, player)])


def _moves_of(player: DemoMember, race: Race) -> deque[NumberedMove]:
    line = bot_game(race.rules, race.dealt.cards, player.level, player.user.pk)
    return deque(NumberedMove(seq, move) for seq, move in enumerate(line, start=1))
