"""A thread that drops the pages of mapped tensors while other code is touching them.

It serves work that cannot be cut in tiles: an operator with no rule, and code that is no operator,
such as saving a checkpoint. A late sweep costs nothing but resident pages, which the system can
take back by itself.
"""

import _thread
import contextlib
import threading
import time
from collections.abc import Callable, Iterator

_PAUSE = 4  # A sweep that does not help is followed by a pause this many times as long.


@contextlib.contextmanager
def sweeping(
    is_needed: Callable[[], bool], sweep: Callable[[], None], seconds: float
) -> Iterator[None]:
    """In this block, `is_needed` is asked at that interval."""

    def run() -> None:
        pause = seconds
        while not running.acquire(timeout=pause):
            pause = seconds
            with contextlib.suppress(MemoryError, OSError):  # The owner meets these by itself.
                if is_needed():
                    began = time.thread_time()
                    sweep()
                    pause += _PAUSE * (time.thread_time() - began) * is_needed()

    (running := threading.Lock()).acquire()
    # A `threading.Thread` would be protected like one of the user's, and waited for at each move.
    with contextlib.suppress(RuntimeError, MemoryError):  # There may be no room for its stack.
        _thread.start_new_thread(run, ())
    try:
        yield
    finally:
        running.release()
