"""System calls that must not overlap with another thread's kernel. Linux only.

A kernel runs without the GIL, and cannot start without it. So a thread that holds the GIL, and has
seen every other Python thread asleep, knows that no kernel runs until it lets go. Python hands the
GIL over between any two bytecodes, so the whole sequence is built from callables written in C, and
run by one call of `all`.
"""

import contextlib
import ctypes
import operator
import os
import re
import sys
import threading
from collections.abc import Callable, Iterable
from functools import partial
from itertools import cycle, islice
from typing import Any

from membridge._io.system import libc

Step = Callable[[], object]
"""A callable written in C, which returns something true if the next step may follow."""

_PAUSE_MICROSECONDS, _MOST_POLLS = 200, 50_000
_IS_ASLEEP = re.compile(rb".*\) [SZX] ", re.DOTALL).match


def returns(expected: object, function: Callable[..., object], *args: object) -> Step:
    """A step that calls a C function, and fails unless that returns `expected`."""
    result: Any = map(operator.call, [partial(function, *args)])
    return partial(operator.contains, result, expected)


def run_alone(steps: Iterable[Step]) -> bool:
    """Run the steps while no other Python thread is in a kernel. False if one of them failed.

    `ctypes.get_errno()` is then that of the system call, or 0 if a thread would not come to rest.
    """
    with contextlib.ExitStack() as files:
        waits = []
        for thread in threading.enumerate() if sys.platform == "linux" else ():
            if thread is not threading.current_thread():
                with contextlib.suppress(FileNotFoundError, ProcessLookupError):  # It has ended.
                    status = os.open(f"/proc/self/task/{thread.native_id}/stat", os.O_RDONLY)
                    files.callback(os.close, status)
                    waits.append(_until_asleep(status))
        ctypes.set_errno(0)
        return all(map(operator.call, [*waits, *steps]))


def _until_asleep(status: int) -> Step:
    library, line = libc(holding_gil=True), ctypes.create_string_buffer(64)
    poll = (
        # A thread that has ended gives no line, which leaves this one in the buffer.
        partial(setattr, line, "value", b") X "),
        partial(library.pread, status, line, len(line), 0),
        partial(_IS_ASLEEP, line),  # type: ignore[call-overload,unused-ignore]
        partial(library.usleep, _PAUSE_MICROSECONDS),
    )
    return partial(any, map(operator.call, islice(cycle(poll), len(poll) * _MOST_POLLS)))
