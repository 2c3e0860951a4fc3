"""The other threads that may run the user's code, and so share objects with this thread."""

import contextlib
import inspect
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from types import FunctionType
from typing import Any

from membridge._callers import frames, is_own_file, is_user_file
from membridge._objects import holdings
from membridge._objects.walk import Place, walk
from membridge._patch import Patch, leave

_SERVICES = frozenset(
    [
        *("IPython", "debugpy", "execnet", "ipykernel", "logging", "membridge", "mlflow"),
        *("pytest_timeout", "rich", "tensorboard", "tensorboardX", "torch", "tqdm", "wandb", "zmq"),
        *("multiprocessing.queues", "huggingface_hub", "sentry_sdk"),
    ]
)
"""The packages whose threads only draw, log or move bytes."""
_MOST_OBJECTS = 20_000


class Callbacks:
    """The functions that a framework's own threads may call. In its block it counts their calls."""

    def __init__(self, backends: Sequence[Any]) -> None:
        self._backends, self._first = backends, _callbacks(backends)
        self._patches: list[Patch] = []
        self._running: list[None] = []
        self._clock = object()
        self._is_counting = False

    @classmethod
    def of(cls, backends: Sequence[Any]) -> "Callbacks | None":
        for backend in backends:
            if backend.callbacks():
                return cls(backends)
        return None

    def __enter__(self) -> None:
        entries: Any = [getattr(x, "CALLBACK_ENTRY", None) for x in self._backends if x.callbacks()]
        if all(entries):
            for entry in entries:
                (patch := Patch(entry[0], entry[1], self._count, every_thread=True)).__enter__()
                self._patches.append(patch)
            # A call that began before the patch would end unseen.
            codes = {inspect.unwrap(getattr(*entry)).__code__ for entry in entries}
            self._is_counting = codes.isdisjoint(_running_code())

    def __exit__(self, *error: object) -> None:
        self._is_counting = False
        leave(self._patches)

    def _count(self, original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        self._running.append(None)
        try:
            return original(*args, **kwargs)
        finally:
            self._clock = object()
            self._running.pop()

    def clock(self) -> object:
        """It changes when one of them has run. None if that cannot be told, or one is running."""
        return self._clock if self._is_counting and not self._running else None

    def functions(self) -> list[Any]:
        return self._first + _callbacks(self._backends)


def _callbacks(backends: Sequence[Any]) -> list[Any]:
    return [function for backend in backends for function in backend.callbacks()]


def _running_code() -> Iterator[Any]:
    return (x.f_code for top in sys._current_frames().values() for x in frames(top))


class OtherThreads:
    """Those that are alive now. `callbacks` stands for the framework's own."""

    def __init__(self, threads: Sequence[Any], callbacks: Callbacks | None) -> None:
        self._clocks = {x: _clock(x) for x in [*threads, *filter(None, [callbacks])]}
        # A thread forgets its function when it ends.
        self._work = {x: [x, *map(vars(x).get, ("_target", "_args", "_kwargs"))] for x in threads}
        self._reach: dict[Any, tuple[set[int], set[str]]] = {}

    def _that_have_run(self) -> list[Any]:
        clocks = self._clocks.items()
        return [thread for thread, was in clocks if was is None or _clock(thread) != was]

    def have_run(self) -> bool:
        return bool(self._that_have_run())

    def may_have_changed(self, value: Any, attribute: str | None = None) -> bool:
        """If `value` is a table of attributes or globals, only the named one is meant."""
        for thread in self._that_have_run():
            if thread not in self._reach:
                given = (thread, self._work[thread]) if thread in self._work else None
                self._reach[thread] = _reach(*given or (None, thread.functions()))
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


def others(callbacks: Callbacks | None) -> OtherThreads | None:
    if callbacks is None and threading.active_count() == 1:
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


def _clock(thread: Any) -> object:
    """A thread's CPU time. `time.pthread_getcpuclockid` may crash on a thread that has ended."""
    if isinstance(thread, Callbacks):
        return thread.clock()
    if sys.platform == "linux" and thread.native_id:
        with contextlib.suppress(OSError):
            return time.clock_gettime_ns((~thread.native_id << 3) | 6)  # The kernel's clock id.
    return None
