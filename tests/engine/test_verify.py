import hashlib
import json
import os
import subprocess
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.engine import Record
from tests.server import MANAGE
from tests.vectors import moves_to, vector

WON = vector("won")
SPRINT = {"format": "emperor-record/2", "target": 1, "restarts": True}


def record(**game):
    moves = [[100 * n, move] for n, move in enumerate(WON["moves"])]
    return {
        "format": "emperor-record/1",
        "undo": "safe",
        **{key: WON[key] for key in ("variant", "worry_back", "seed", "commitment")},
        "games": [{"player": "zoë", "status": "won", "best": 104, "moves": moves, **game}],
    }


@pytest.fixture
def verify(tmp_path):
    def verify(content):
        path, output = tmp_path / "race.json", StringIO()
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        call_command("verify", path, stdout=output)
        return output.getvalue()

    return verify


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_true_record_holds_however_it_was_saved(verify, encoding, newline):
    text = json.dumps(record(), indent=1, ensure_ascii=False).replace("\n", newline)

    assert "'zoë': won, best 104, 307 moves" in verify(text.encode(encoding))


def test_a_sprint_holds_with_its_target_and_its_restart(verify):
    moves = [[0, move] for move in ["draw", "restart", *moves_to(1)]]

    lines = verify(record(moves=moves, best=1) | SPRINT).splitlines()

    assert "Emperor, first to 1, with starting over" in lines[0]
    assert lines[1] == f"  'zoë': won, best 1, {len(moves)} moves, 1 restart"


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (record(moves=[[1, "draw"], [2, "t1-t1"]]), r"'zoë', move 2 \('t1-t1'\): .* already there"),
        (record(moves=[[9, "draw"], [8, "draw"]]), "move 2 .* runs backwards"),
        (record(moves=[[1, "jump"]]), "move 1 .* not a move"),
        (record(moves=["draw"]), "move 1: A move is written like"),
        (record(best=103), "The best is 104, but the record says 103"),
        (record(status="resigned"), "The game is won, but the record says resigned"),
        (record(moves=[], best=0), "The game is not over, but the record says won"),
        (record() | {"commitment": "00"}, "The commitment does not belong to the seed"),
        (record() | {"variant": "klondike"}, "\"variant\" of the record is 'klondike'"),
        (record() | {"format": "emperor-record/3"}, "not emperor-record/1"),
        (record() | {"format": "emperor-record/2"}, '"target" of the record'),
        (record() | SPRINT | {"target": 0}, "must be from 1 to 104"),
        (record() | SPRINT | {"target": True}, '"target" of the record'),
        (record() | SPRINT | {"restarts": "yes"}, '"restarts" of the record'),
        (record() | SPRINT, "The game is over: it was won"),
        (record(moves=[[1, "draw"], [2, "restart"]]), "move 2 .* without starting over"),
        (record() | {"games": []}, "holds no games"),
        ([], "not a race record"),
        (b"", "the file is empty"),
        (b"player,best\nada,7", "it is not JSON"),
        (b"\x89PNG\r\n\x1a\n", "it is not text"),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 10_000, "a number in it is too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_false_record_is_refused_in_one_line(verify, content, fault):
    with pytest.raises(CommandError, match=fault) as refused:
        verify(content)
    assert "\n" not in str(refused.value)


@pytest.mark.parametrize(("best", "exit_code", "errors"), [(104, 0, 0), (7, 1, 1)])
def test_the_command_needs_no_data_folder_or_database(tmp_path, best, exit_code, errors):
    (tmp_path / "race.json").write_text(json.dumps(record(best=best)))
    environment = {"PATH": os.environ["PATH"], "EMPEROR_DATA_DIR": "data", "DATABASE_URL": "none"}

    result = subprocess.run(
        [*MANAGE, "verify", "race.json"], cwd=tmp_path, env=environment, capture_output=True
    )

    assert (result.returncode, len(result.stderr.splitlines())) == (exit_code, errors)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("seed", ["love \U0001fa77", "\U000e0080"], ids=ascii)
def test_a_record_holds_with_a_seed_that_only_a_newer_python_knows(seed):
    digest = hashlib.sha256(f"emperor/1/{seed}/commitment".encode()).hexdigest()
    newer = record(moves=[[5, "draw"]], status="resigned", best=0) | {
        "seed": seed,
        "commitment": digest,
    }

    [play] = Record.parse(json.dumps(newer).encode()).verify()

    assert play.seq == 1
