"""Other tests rest on a fork's ending as a new process would."""

import os
import subprocess

import pytest

from tests.scripts import run_python

SOURCES = [
    "import os, sys; print(__name__, sys.argv, sys.path[0], os.getcwd(), os.environ['WORD'])",
    "import atexit, threading as t; atexit.register(print, 2); t.Timer(0.05, print, [1]).start()",
    "raise SystemExit(3)",
    "raise SystemExit('a reason')",
    "assert False, 'a claim'",
    "import os; os.kill(os.getpid(), 9)",
]


@pytest.mark.parametrize("source", SOURCES, ids=range(len(SOURCES)))
def test_a_fork_does_what_a_new_process_does(source, tmp_path):
    def outcome(*arguments, **options):
        env = os.environ | {"WORD": "set"}
        done = run_python(*arguments, "word", cwd=tmp_path, env=env, check=False, **options)
        return done.returncode, done.stdout, done.stderr.splitlines()[-1:]

    (tmp_path / "job.py").write_text(source)
    for start in (["job.py"], ["-m", "job"], ["-c", source]):
        assert outcome(*start, imports=["decimal"]) == outcome(*start)


def test_a_fork_that_overruns_is_ended_and_the_next_one_runs():
    with pytest.raises(subprocess.TimeoutExpired):
        run_python("-c", "import time; time.sleep(60)", imports=["decimal"], timeout=0.3)
    assert run_python("-c", "print(7)", imports=["decimal"]).stdout == "7\n"
