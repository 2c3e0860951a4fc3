"""Long work of membridge's own: its time, and its line on a terminal."""

import contextlib
import os
import subprocess
import sys
import types

import pytest

from membridge import _progress


def test_the_kernels_time_between_moves_counts_until_the_shortage_is_over(monkeypatch):
    clock = types.SimpleNamespace(now=0.0, kernel=0.0)
    monkeypatch.setattr(_progress, "_work", _progress._Work())
    monkeypatch.setattr(_progress, "time", types.SimpleNamespace(perf_counter=lambda: clock.now))
    monkeypatch.setattr(_progress, "_kernel_seconds", lambda: clock.kernel)
    monkeypatch.setattr(_progress, "_start_painter", lambda: None)
    for seconds, in_kernel in ((5, 4), (3, 2), (500, 100)):
        clock.now, clock.kernel = clock.now + seconds, clock.kernel + in_kernel
        with _progress.working("moving", causes_faults=True), _progress.working("nested"):
            clock.now, clock.kernel = clock.now + 1, clock.kernel + 1
    assert _progress.seconds() == {"moving": 3 + 2}


SLOW_WORK = """
import sys, time
from membridge import _progress
_progress._PATIENCE, _progress._REFRESH = 0, 0.01
print("a bar", end="", file=sys.stderr, flush=True)
with _progress.working("compiling"):
    while sys.stderr.isatty() and not _progress._work.is_shown:
        time.sleep(0.01)
    time.sleep(0.05)
print(" goes on", end="", file=sys.stderr)
"""


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_shows_the_work_below_the_cursor_and_a_pipe_shows_nothing():
    command, env = [sys.executable, "-c", SLOW_WORK], os.environ | {"TERM": "xterm"}
    screen, terminal = os.openpty()
    shown = b""
    with subprocess.Popen(command, env=env, stderr=terminal), open(screen, "rb", 0) as file:
        os.close(terminal)
        with contextlib.suppress(OSError):  # Linux ends a terminal's output with an error.
            while piece := file.read(4096):
                shown += piece
    assert b"\x1b7\x1b[1B\rmembridge: compiling, part 1" in shown
    assert shown.endswith(b"\x1b7\x1b[1B\r\x1b[K\x1b8 goes on")
    assert subprocess.run(command, env=env, capture_output=True).stderr == b"a bar goes on"
