"""The ways to start a script under `membridge run`."""

import json
import os
import sys

import pytest

from tests.scripts import run_python

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps host memory")

TRAIN = """
import importlib.util, json, sys
importlib.util.find_spec("torch")  # This starts membridge as an import would, in far less time.
import membridge
from membridge._paging.protect import scope
def describe():
    found = dict(protected=scope.current() is not None, limit=membridge.usage().host.limit)
    print(json.dumps(found | dict(argv=sys.argv[1:], optimized=sys.flags.optimize)), flush=True)
def run_out():
    bytearray(10**10)
"""
# It starts each task as SLURM's srun does.
SRUN = """#!/bin/sh
for task in 0 1; do SLURM_NTASKS=2 SLURM_PROCID=$task "$@"; done
"""


@pytest.fixture
def launch(tmp_path):
    (tmp_path / "srun").write_text(SRUN)
    (tmp_path / "srun").chmod(0o755)

    def launch(source, *command, **variables):
        (tmp_path / "train.py").write_text(TRAIN + source)
        options = ["--limit=900MB", "--report=r.json"]
        path = os.pathsep.join([str(tmp_path), os.path.dirname(sys.executable), os.environ["PATH"]])
        env = os.environ | {"PATH": path} | variables
        done = run_python(
            "-m", "membridge", "run", *options, *command, cwd=tmp_path, env=env, check=False
        )
        return done, [json.loads(line) for line in done.stdout.splitlines()]

    return launch


@pytest.mark.parametrize(
    "command",
    [
        ["python", "train.py"],
        [sys.executable, "-O", "-X", "utf8", "-m", "train"],
        ["--restarts=1", "python", "train.py"],
    ],
    ids=["python", "flags", "restarts"],
)
def test_python_may_stand_before_the_script(launch, command):
    done, (seen,) = launch("describe(); sys.exit(3)", *command, "--limit", "-m")
    assert (seen["protected"], seen["limit"]) == (True, 900_000_000)
    assert (seen["argv"], seen["optimized"]) == (["--limit", "-m"], "-O" in command)
    assert (done.returncode, done.stderr.count("ran for")) == (3, 1)


def test_each_task_of_a_launcher_has_its_own_limit_diagnosis_and_report(launch, tmp_path):
    done, seen = launch("describe(); run_out()", "srun", "python", "train.py")
    assert [(each["protected"], each["limit"]) for each in seen] == [(True, 900_000_000)] * 2
    for rank in range(2):
        assert f"membridge (rank {rank}): train.py ran for" in done.stderr
        assert json.loads((tmp_path / f"r.rank{rank}.json").read_text())["out_of_memory"]


def test_a_spawned_process_is_protected_and_speaks_only_if_it_has_news(launch, tmp_path):
    source = """
if __name__ == "__main__":
    import multiprocessing
    for target in (describe, run_out):
        (child := multiprocessing.get_context("spawn").Process(target=target)).start()
        child.join()
"""
    done, (seen,) = launch(source, "train.py")
    assert (seen["protected"], seen["limit"]) == (True, 900_000_000)
    assert (done.stderr.count("ran for"), done.stderr.count("Cause: data")) == (2, 1)
    assert len(list(tmp_path.glob("r.pid*.json"))) == 1


def test_a_helper_program_loads_nothing_of_ours_and_keeps_its_sitecustomize(launch, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "sitecustomize.py").write_text("MARK = 5")
    helper = (
        "import resource, sys, sitecustomize as s; "
        "print([s.MARK, int('membridge' in sys.modules), resource.getrlimit(2)[0]])"
    )
    source = f"import subprocess; subprocess.run([sys.executable, '-c', {helper!r}])"
    path = os.pathsep.join([str(tmp_path / "site"), os.environ.get("PYTHONPATH", "")])
    assert launch(source, "train.py", PYTHONPATH=path)[1] == [[5, 0, -1]]


def test_the_script_is_the_first_to_import_numpy_so_its_thread_settings_count(launch):
    source = """
import time
kept = [{"step": step} for step in range(99)]
time.sleep(0.3)  # The clock takes a census meanwhile.
print(json.dumps("numpy" in sys.modules))
"""
    assert launch(source, "train.py")[1] == [False]
