"""A short round of each trial. Their full length is run outside CI."""

import subprocess
import sys
from pathlib import Path

import pytest


def trial(*arguments):
    module, *flags = map(str, arguments)
    command = [sys.executable, "-m", f"tests.trials.{module}", *flags]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.exhaustive
def test_each_long_command_resumes_after_a_kill():
    assert trial("bad_days", "--rounds", 1, "--faults", "kill").count("kill: 1 stopped") == 5


@pytest.mark.parametrize(
    ("what", "cases"),
    [("files", 300), pytest.param("replies", 400, marks=[pytest.mark.real_model, pytest.mark.exhaustive])],
)
def test_odd_input_is_read_or_refused(what, cases):
    assert " read" in trial("fuzz", what, "--cases", cases)
