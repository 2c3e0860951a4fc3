"""Letting threads start under a cap. Without glibc this does nothing.

A stack counts against the data limit in full, touched or not, and TensorFlow aborts the process
when it cannot start a thread. Its input pipelines start several in every epoch.
"""

import ctypes
import threading

from membridge._memory.process import glibc
from membridge._memory.protocol import Undo

SIZE = 1 << 20  # As on Windows, and twice that of macOS.
_PYTHON_STACK = 4 << 20  # Python's recursion limit assumes a large one.
_SPARE = 36  # glibc keeps up to 40 MiB of the stacks of finished threads, for new ones.


def shrink() -> Undo:
    """Give new threads small stacks, and set some aside before the cap is worked out."""
    if (library := glibc()) is None:
        return lambda: None
    usual, small = (ctypes.create_string_buffer(128) for _ in range(2))
    for attributes in (usual, small):
        library.pthread_getattr_default_np(attributes)
    library.pthread_attr_setstacksize(small, ctypes.c_size_t(SIZE))
    library.pthread_setattr_default_np(small)

    threads = [ctypes.c_ulong() for _ in range(_SPARE)]
    started = [
        thread
        for thread in threads
        if not library.pthread_create(ctypes.byref(thread), None, library.getpid, None)
    ]
    for thread in started:
        library.pthread_join(thread, None)
    chosen = threading.stack_size()  # Asking also sets it back to the default.
    threading.stack_size(chosen or _PYTHON_STACK)

    def undo() -> None:
        library.pthread_setattr_default_np(usual)
        threading.stack_size(chosen)

    return undo
