"""Starting a killed script again."""

import signal
import subprocess
import sys

import pytest

import membridge
from membridge._cli.restarts import supervise
from tests.scripts import ROOT, run_python

TRAINING = """
import os, signal, sys, membridge
folder, life = sys.argv[1], int(sys.argv[2])
print("start", flush=True)
session = membridge.Session(lambda: {"total": 0}, folder, save_every=2)
for age, n in enumerate(session.steps(range(10))):
    if age == life:
        os.kill(os.getpid(), signal.SIGKILL)
    session["total"] += n
print(session["total"])
"""


@pytest.mark.parametrize(
    ("life", "restarts", "code", "printed"),
    [
        pytest.param(5, 9, 0, ["start"] * 3 + ["45"], id="finishes"),
        pytest.param(1, 9, 137, ["start"] * 2, id="no-progress"),
        pytest.param(2, 2, 137, ["start"] * 3, id="restarts-used-up"),
    ],
)
def test_a_killed_script_is_restarted_while_it_gets_further(
    tmp_path, capfd, monkeypatch, life, restarts, code, printed
):
    monkeypatch.chdir(ROOT)
    assert supervise([sys.executable, "-c", TRAINING, str(tmp_path), str(life)], restarts) == code
    assert capfd.readouterr().out.split() == printed


def test_the_command_line_restarts_a_script(tmp_path):
    (script := tmp_path / "train.py").write_text(TRAINING)
    done = run_python("-m", "membridge", "run", "--restarts", 1, script, tmp_path / "run", 7)
    assert done.stdout.split()[:3] == ["start", "start", "45"]


def test_sigterm_ends_a_watched_script_once_it_has_saved(tmp_path):
    (script := tmp_path / "train.py").write_text(TRAINING.replace("SIGKILL", "SIGTERM"))
    done = run_python("-m", "membridge", "run", script, tmp_path / "run", 2, check=False)
    assert done.returncode == -signal.SIGTERM
    assert membridge.load(tmp_path / "run", {"total": 0}) == {"total": 0 + 1 + 2}


@pytest.mark.parametrize(
    ("end", "words"),
    [
        ("os.kill(os.getpid(), 15)", "was killed by SIGTERM."),
        ("sys.exit(143)", "exited with code 143, the code for SIGTERM."),
    ],
)
def test_a_restart_tells_a_signal_from_its_exit_code(caplog, end, words):
    assert supervise([sys.executable, "-c", f"import os, sys; {end}"], 1) == 143
    assert caplog.messages[0] == f"The script {words} Restart 1 of 1."


def test_an_ordinary_failure_is_not_restarted(capfd):
    assert supervise([sys.executable, "-c", "print('start'); raise SystemExit(3)"], 5) == 3
    assert capfd.readouterr().out.split() == ["start"]


def test_a_signal_to_stop_is_passed_on_and_ends_the_restarts():
    script = "import time; print('start', flush=True); time.sleep(60)"
    code = (
        "import sys; from membridge._cli.restarts import supervise;"
        f"sys.exit(supervise([sys.executable, '-c', {script!r}], 5))"
    )
    with subprocess.Popen([sys.executable, "-c", code], cwd=ROOT, stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        parent.terminate()
        assert parent.communicate(timeout=50)[0] == b""
    assert parent.returncode == 128 + signal.SIGTERM
