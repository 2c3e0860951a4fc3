"""The other threads that may run the user's code, and so share objects with this thread."""

import contextlib
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from types import FunctionType
from typing import Any

from membridge import _backends
from membridge._callers import is_own_file, is_user_file
from membridge._objects import holdings
from membridge._objects.walk import Place, walk

_SERVICES = frozenset(
    [
        *("IPython", "debugpy", "execnet", "ipykernel", "logging", "membridge", "mlflow"),
        *("pytest_timeout", "rich", "tensorboard", "tensorboardX", "torch", "tqdm", "wandb", "zmq"),
        *("multiprocessing.queues", "huggingface_hub", "sentry_sdk"),
    ]
)
"""The packages whose threads only draw, log or move bytes."""
_MOST_OBJECTS = 20_000


class OtherThreads:
    """Those that are alive now. `callbacks` are functions that a framework's own threads call."""

    def __init__(self, threads: Sequence[Any], callbacks: Sequence[Any]) -> None:
        self._callbacks = callbacks
        self._clocks = {thread: _clock(thread) for thread in threads}
        # A thread forgets its function when it ends.
        self._work = {x: [x, *map(vars(x).get, ("_target", "_args", "_kwargs"))] for x in threads}
        self._reach: dict[Any, tuple[set[int], set[str]]] = {}

    def _that_have_run(self) -> list[Any]:
        """None stands for the framework's threads, of which nothing is known."""
        clocks = self._clocks.items()
        found = [thread for thread, was in clocks if was is None or _clock(thread) != was]
        return found + [None] * bool(self._callbacks)

    def have_run(self) -> bool:
        return bool(self._that_have_run())

    def may_have_changed(self, value: Any, attribute: str | None = None) -> bool:
        """If `value` is a table of attributes or globals, only the named one is meant."""
        for thread in self._that_have_run():
            if thread not in self._reach:
                self._reach[thread] = _reach(thread, self._work.get(thread, self._callbacks))
            objects, names = self._reach[thread]
            if id(value) in objects and (attribute is None or attribute in names):
                return True
        return False


def _reach(thread: Any, work: Sequence[Any]) -> tuple[set[int], set[str]]:
    """The objects that a thread can reach, and the names that the user's code in it mentions."""
    roots, objects, names = list(work), set[int](), set[str]()
    frame: Any = thread and sys._current_frames().get(thread.ident)
    while frame is not None:
        if not is_own_file(frame.f_code.co_filename):
            roots += frame.f_locals.values()
        if is_user_file(frame.f_code.co_filename):
            names.update(own := holdings.names_in(frame.f_code))
            roots += map(frame.f_globals.get, own)
            objects.add(id(frame.f_globals))
        frame = frame.f_back

    def inside(place: Place) -> Iterator[tuple[Any, Any]]:
        for get, key, child in holdings.children(place.value):
            # A method of a shared object counts only if the thread's code mentions it.
            if get is not holdings.method or key in names or key.startswith("__"):
                yield key, child

    for _, value, _ in walk(enumerate(roots), inside, _MOST_OBJECTS):
        objects.add(id(value))
        if type(value) is FunctionType:
            names.update(holdings.names_in(value.__code__))
            objects.update(map(id, [value.__globals__, *(value.__closure__ or ())]))
    return objects, names


def others() -> OtherThreads | None:
    callbacks = [x for backend in _backends.parts("steps") for x in backend.callbacks()]
    if threading.active_count() == 1 and not callbacks:
        return None
    own = threading.current_thread()
    threads = [x for x in threading.enumerate() if x is not own and not _is_service(x)]
    return OtherThreads(threads, callbacks) if threads or callbacks else None


def _is_service(thread: Any) -> bool:
    work = vars(thread).get("_target") or vars(thread).get("function") or type(thread)
    module = str(getattr(work, "__module__", ""))
    # A placeholder for a native thread stays listed long after that thread has left Python.
    is_named = thread.name.startswith(("membridge", "Dummy-"))
    return is_named or not _SERVICES.isdisjoint((module, module.partition(".")[0]))


def _clock(thread: Any) -> int | None:
    """A thread's CPU time. `time.pthread_getcpuclockid` may crash on a thread that has ended."""
    if sys.platform == "linux" and thread.native_id:
        with contextlib.suppress(OSError):
            return time.clock_gettime_ns((~thread.native_id << 3) | 6)  # The kernel's clock id.
    return None
