import os
import subprocess
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.server import MANAGE

from .helpers import dealt, end_of, moves


def emperor_solve(data_dir, *arguments):
    environment = {**os.environ, "EMPEROR_DATA_DIR": str(data_dir)}
    command = [*MANAGE, "solve", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def test_solve_prints_a_winning_line_and_makes_no_data_folder(tmp_path):
    result = emperor_solve(tmp_path / "data", "--seed", " W2 ", "--variant", "Rank and File")

    assert result.returncode == 0
    assert result.stdout.splitlines() == result.stdout.split()
    assert end_of(dealt("w2", "rank-and-file"), moves(result.stdout)).outcome == "won"
    assert not (tmp_path / "data").exists()


def test_solve_exits_with_1_and_prints_no_line_if_it_finds_none(tmp_path):
    result = emperor_solve(tmp_path, "--seed", "t1", "--variant=forty-thieves", "--seconds=0.001")

    assert (result.returncode, result.stdout) == (1, "")
    assert "No win was found within 0.001 s" in result.stderr


def test_solve_worries_cards_back_if_it_may():
    output = StringIO()
    call_command("solve", "--seed=w0", "--worry-back", stdout=output)
    line = moves(output.getvalue())

    assert any(move.source.startswith("f") for move in line)
    assert end_of(dealt("w0", worry_back=True), line).outcome == "won"


@pytest.mark.parametrize(
    ("argument", "fault"),
    [
        ("--seed= ", "A seed is 1 to 100 characters long"),
        ("--variant=klondike", "invalid choice: 'klondike'"),
        *((f"--seconds={n}", "seconds above 0") for n in ("0", "-1", "nan", "inf", "soon")),
    ],
)
def test_solve_names_what_is_wrong_with_an_argument(argument, fault):
    with pytest.raises(CommandError, match=fault):
        call_command("solve", "--seed=1", argument)
