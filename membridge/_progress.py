"""Long work of membridge's own: the time that it takes, and a line on the terminal meanwhile.

The line is drawn below the cursor, and is gone before the user's code runs again. So a progress
bar keeps its place, and nothing that the script prints is mixed with it.
"""

import contextlib
import math
import os
import sys
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterator

_PATIENCE, _REFRESH = 1.0, 0.25
_LONGEST_PAUSE = 0.2  # Pieces of work that follow each other this closely are shown as one.
_LONGEST_STEP = 10.0  # After this long with no tensor moved, the shortage is taken to be over.


class _Work:
    def __init__(self) -> None:
        self.seconds = defaultdict[str, float](float)
        self.what: str | None = None
        self.since = self.ended = self.kernel_seconds = 0.0
        self.faults_since = -math.inf
        self.pieces = Counter[str]()
        self.is_shown = self.has_painter = False
        self.lock = threading.RLock()


_work = _Work()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_work.__init__)  # type: ignore[misc]


def seconds() -> dict[str, float]:
    """How long the main thread has waited for each kind of work."""
    return dict(_work.seconds)


@contextlib.contextmanager
def working(what: str, causes_faults: bool = False) -> Iterator[None]:
    """The script waits in this block, for work such as "compiling" or "moving tensors".

    With `causes_faults`, what it moves comes back by page faults inside the script's operators. So
    the kernel's time from one such block to the next counts as part of the work.
    """
    work = _work
    if work.what is not None or threading.current_thread() is not threading.main_thread():
        yield
        return
    start = time.perf_counter()
    if start - work.ended > _LONGEST_PAUSE:
        work.since, work.pieces = start, Counter()
    if causes_faults and start - work.faults_since < _LONGEST_STEP:
        work.seconds[what] += _kernel_seconds() - work.kernel_seconds
    work.pieces[what] += 1
    if not work.has_painter:
        work.has_painter = True
        _start_painter()
    work.what = what
    try:
        yield
    finally:
        with work.lock:
            work.what = None
            if work.is_shown:
                _draw("")
        work.ended = time.perf_counter()
        work.seconds[what] += work.ended - start
        work.kernel_seconds = _kernel_seconds()
        if causes_faults:
            work.faults_since = work.ended


def _kernel_seconds() -> float:
    if sys.platform != "linux":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_THREAD).ru_stime


def above_bars() -> contextlib.AbstractContextManager[object]:
    """What is written to standard error in this block does not break tqdm's bars."""
    tqdm = getattr(sys.modules.get("tqdm"), "tqdm", None)
    return tqdm.external_write_mode(sys.stderr) if tqdm else contextlib.nullcontext()


def _start_painter() -> None:
    # Under a limit there may be no memory for a thread, and the script may have closed the stream.
    with contextlib.suppress(RuntimeError, ValueError):
        if sys.__stderr__ and sys.__stderr__.isatty() and os.environ.get("TERM") != "dumb":
            threading.Thread(target=_paint, name="membridge progress", daemon=True).start()


def _paint() -> None:
    while True:
        time.sleep(_REFRESH)
        with _work.lock:
            took = time.perf_counter() - _work.since
            if (what := _work.what) is not None and took >= _PATIENCE:
                _draw(f"membridge: {what}, part {_work.pieces[what]:,}, {took:.0f} s")


def _draw(text: str) -> None:
    tqdm = getattr(sys.modules.get("tqdm"), "tqdm", None)
    below = max(1, len(getattr(tqdm, "_instances", ())))
    # Make room by scrolling, save the cursor, write that many lines lower, and restore the cursor.
    make_room = "\x1bD" * below + f"\x1b[{below}A"
    with contextlib.suppress(OSError):
        os.write(2, f"{make_room}\x1b7\x1b[{below}B\r{text}\x1b[K\x1b8".encode())
    _work.is_shown = bool(text)
