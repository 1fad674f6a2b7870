"""A finished race as a file, and the check that it replays to what it claims."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from .cards import CARDS, Card
from .deal import cards_of, commitment_of, stored_seed
from .errors import BadRecord, CodedError, InvalidSeed
from .moves import Move
from .playthrough import Outcome, Playthrough
from .rules import VARIANTS, Rules, Undo

FORMAT = "emperor-record/1"
# Only with a lower target or starting over, so that other records open in every release.
FORMAT_2 = "emperor-record/2"
# A game that stopped like this could have gone on. A voided one may have ended in any way.
_STOPPED = ("resigned", "timed_out")
_VOIDED = "voided"
_TYPE_NAMES = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}

T = TypeVar("T")


@dataclass(frozen=True)
class RecordedGame:
    player: str
    status: str
    best: int
    moves: Sequence[tuple[int, str]]
    movers: Sequence[str] = ()  # on a shared board, who made each move
    name: str = ""

    def as_json(self) -> dict[str, Any]:
        return {
            "player": self.player,
            "name": self.name or self.player,
            "status": self.status,
            "best": self.best,
            "moves": [[*move, *self.movers[n : n + 1]] for n, move in enumerate(self.moves)],
        }

    def verify(self, rules: Rules, cards: Sequence[Card]) -> Playthrough:
        """Replay the moves, and return where they lead. Raises BadRecord if the claim fails."""
        who = _quote(self.player)
        play = Playthrough.deal(rules, cards)
        for seq, (ms, text) in enumerate(self.moves, start=1):
            where = f"{who}, move {seq} ({_quote(text)})"
            if ms < play.ms:
                raise BadRecord(f"{where}: The clock runs backwards, from {play.ms} ms to {ms} ms.")
            try:
                play = play.play(Move.parse(text), ms)
            except CodedError as error:
                raise BadRecord(where, error) from error

        end = f"{who}, after move {play.seq}"
        if play.best != self.best:
            raise BadRecord(f"{end}: The best is {play.best}, but the record says {self.best}.")
        claimed = Outcome.PLAYING if self.status in _STOPPED else self.status
        if self.status != _VOIDED and claimed != play.outcome:
            found = "not over" if play.outcome is Outcome.PLAYING else play.outcome
            raise BadRecord(f"{end}: The game is {found}, but the record says {self.status}.")
        return play


@dataclass(frozen=True)
class Record:
    rules: Rules
    seed: str
    commitment: str
    games: Sequence[RecordedGame]

    def verify(self) -> list[Playthrough]:
        """Where each game's moves lead. Raises BadRecord at the first claim that fails."""
        seed = stored_seed(self.seed)
        if commitment_of(seed) != self.commitment:
            raise BadRecord("The commitment does not belong to the seed.")
        cards = cards_of(seed)
        return [game.verify(self.rules, cards) for game in self.games]

    def as_json(self) -> dict[str, Any]:
        rules = self.rules
        needs_2 = rules.is_sprint or rules.restarts
        return {
            "format": FORMAT_2 if needs_2 else FORMAT,
            "variant": rules.variant.key,
            "worry_back": rules.worry_back,
            "undo": rules.undo.value,
            **({"target": rules.target, "restarts": rules.restarts} if needs_2 else {}),
            "seed": self.seed,
            "commitment": self.commitment,
            "games": [game.as_json() for game in self.games],
        }

    @classmethod
    def parse(cls, content: bytes) -> "Record":
        """Read a record in UTF-8, UTF-16 or UTF-32, with or without a BOM. Raises BadRecord."""
        data = _load_json(content)
        if not isinstance(data, dict) or "format" not in data:
            formats = f'"{FORMAT}" or "{FORMAT_2}"'
            raise BadRecord(f'This is not a race record: it has no "format": {formats}.')
        rules = _rules(data)
        if "seed" in data and data["seed"] is None:
            raise BadRecord(
                'The "seed" is withheld. For a daily deal, download the record after its day.'
            )
        try:
            seed = stored_seed(data.get("seed"))
        except InvalidSeed as error:
            raise BadRecord('"seed" of the record', error) from error
        games = [_game(game, n) for n, game in enumerate(_field(data, "games", list), start=1)]
        if not games:
            raise BadRecord("The record holds no games.")
        return cls(rules, seed, _field(data, "commitment", str).strip().lower(), games)


def _load_json(content: bytes) -> object:
    if not content.strip():
        raise BadRecord("This is not a race record: the file is empty.")
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        cause = f"it is not JSON (line {error.lineno}, column {error.colno})"
    except UnicodeDecodeError:
        cause = "it is not text in UTF-8 or UTF-16"
    except ValueError:
        cause = "a number in it is too long"
    except RecursionError:
        cause = "it is nested too deeply"
    raise BadRecord(f"This is not a race record: {cause}.")


def _rules(data: dict[str, Any]) -> Rules:
    version = _choice(data, "format", [FORMAT, FORMAT_2])
    rules = Rules(
        VARIANTS[_choice(data, "variant", VARIANTS)],
        _field(data, "worry_back", bool),
        Undo(_choice(data, "undo", list(Undo))),
    )
    if version == FORMAT:
        return rules
    if not 1 <= (target := _field(data, "target", int)) <= len(CARDS):
        raise BadRecord(f'"target" of the record must be from 1 to {len(CARDS)}.')
    return replace(rules, target=target, restarts=_field(data, "restarts", bool))


def _game(data: object, number: int) -> RecordedGame:
    if not isinstance(data, dict):
        raise BadRecord(f"Game {number} of the record must be an object.")
    player = _field(data, "player", str, f"game {number}")
    who = _quote(player)
    moves = []
    for seq, entry in enumerate(_field(data, "moves", list, who), start=1):
        match entry:
            case [int(ms), str(text), *by] if not isinstance(ms, bool) and len(by) <= 1:
                moves.append((ms, text))
            case _:
                raise BadRecord(f'{who}, move {seq}: A move is written like [812, "draw"].')
    status = _choice(data, "status", [Outcome.WON, Outcome.LOST, *_STOPPED, _VOIDED], who)
    name = _field(data, "name", str, who) if "name" in data else ""
    return RecordedGame(player, status, _field(data, "best", int, who), moves, name=name)


def _field(data: dict[str, Any], name: str, kind: type[T], of: str = "the record") -> T:
    value = data.get(name)
    if type(value) is not kind:
        raise BadRecord(f'"{name}" of {of} must be {_TYPE_NAMES[kind]}.')
    return value


def _choice(data: dict[str, Any], name: str, known: Collection[str], of: str = "the record") -> str:
    value = _field(data, name, str, of).strip().lower()
    if value not in known:
        raise BadRecord(f'"{name}" of {of} is {_quote(value)}, not {" or ".join(known)}.')
    return value


def _quote(text: str) -> str:
    """Text from a file, made short and safe to print on one line."""
    return repr(text[:40])
