"""The limit on host memory, and the cap with which Linux enforces it.

The *limit* counts memory in use. The *cap* is Linux's data limit, which counts address space,
touched or not. The two are kept in step by these rules:

1. The cap is the address space that is taken now, plus the room under the limit. Each reading of
   free memory sets it again, and a thread does so in between.
2. Compilers, kernels that need scratch space and native libraries that are loading abort the
   process if an allocation fails. They run `uncapped`, and what they keep counts afterwards.
3. Such work is refused before it starts if the limit is already passed. So it may safely leave a
   margin under the cap, for the small allocations that follow it and for other threads.
"""

import _thread
import contextlib
import functools
import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from membridge._memory import heap, process, stacks
from membridge._memory.process import Footprint
from membridge._memory.protocol import Undo
from membridge._sizes import format_size

_MARGIN = 16_000_000 + (os.cpu_count() or 1) * stacks.SIZE  # Pools start a thread for each core.
_GRACE = 4_000_000  # Passing the limit by less refuses nothing, since a pager needs small ops too.
_BOUNDLESS = 1 << 62
# Linux ignores the part of a cap that is less than a page. Ours are told from others' by that part.
_PAGE, _MARK = 4096, 1777
_NEGLIGIBLE = 250_000
_TICK_SECONDS, _STEADY_TICKS = 0.02, 6


class _Limit(NamedTuple):
    size: int
    shared: int
    """The shared memory at its start. More of it takes room, but no cap can refuse it."""


@dataclass(eq=False, slots=True)
class Lift:
    """One piece of work that runs without the cap."""

    thread: int
    cap: int
    """The higher cap that it can bear."""
    overrun: int = 0
    """The most bytes by which the limit was seen to be passed meanwhile."""


class _HostLimits:
    """Limits may overlap and end in any order. The newest is the one in force."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._limits: dict[object, _Limit] = {}
        self._limit: _Limit | None = None
        self._cap = 0
        self._outside: tuple[int, int] | None = None
        """Linux's soft and hard data limit as they would be without us, while there is a limit."""
        self._lifts: list[Lift] = []
        self._listeners: list[Callable[[int], None]] = []
        self._stop_following: Undo = lambda: None
        self._restore_stacks: Undo = lambda: None
        self.recent_room = 0
        """The room at the last reading, which is never older than a tick."""
        self.compiled = 0
        """The memory that compiles have kept since the first limit was set."""
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(
                before=self._lock.acquire,
                after_in_parent=self._lock.release,
                after_in_child=self._after_fork,
            )

    @property
    def size(self) -> int | None:
        return self._limit and self._limit.size

    def add(self, choose: Callable[[], int]) -> tuple[int, Undo]:
        """A limit of the size that `choose` gives, and what lifts it."""

        def leave_room(room: int) -> None:
            self._apply(None)  # Reading the size allocates, and lets other threads run.
            self._apply(process.footprint().data + room)

        with self._lock:
            if not self._limits:
                heap.tune(capped=True)
                self._restore_stacks = stacks.shrink()
                self._start_following()
            remove = functools.partial(self._remove, token := object(), heap.plug_holes(leave_room))
            self._apply(None)
            try:
                size = choose()  # Plugging has freed the pages that trimming leaves in an arena.
            except BaseException:
                remove()
                raise
            now = process.footprint()
            self._limit = self._limits[token] = _Limit(size, now.shared)
            self._set_cap(self._fitting_cap(now, margin=0))
        return size, remove

    def _remove(self, token: object, unplug: Undo) -> None:
        with self._lock:
            self._apply(None)
            unplug()
            self._limits.pop(token, None)
            self._limit = next(reversed(self._limits.values()), None)
            if self._limit is not None:
                self._set_cap(self._fitting_cap(process.footprint(), _MARGIN))
            else:
                self._outside, self.compiled = None, 0
                self._stop_following()
                heap.tune(capped=False)
                self._restore_stacks()

    def room(self, now: Footprint) -> int | None:
        """The bytes left under the limit, which may be negative. It brings the cap up to date."""
        if (limit := self._limit) is None:
            return None
        if abs(self._fitting_cap(now) - self._cap) > _NEGLIGIBLE:
            with self._lock:
                self._set_cap(self._fitting_cap(process.footprint()))
        return limit.size - now.used

    def outside(self) -> int:
        """The data limit that somebody else has set, as `ulimit -d` does. Negative if none."""
        return self._without_us()[0]

    def _without_us(self) -> tuple[int, int]:
        import resource

        found, known = resource.getrlimit(resource.RLIMIT_DATA), self._outside
        return known if known and found[0] % _PAGE == _MARK else found

    @contextlib.contextmanager
    def reporting_room(self, listener: Callable[[int], None]) -> Iterator[None]:
        """In this block, another thread calls `listener` with the room, many times a second."""
        self._listeners = [*self._listeners, listener]
        try:
            yield
        finally:
            with self._lock:
                self._listeners.remove(listener)

    def check(self, needed: int = 0) -> None:
        """Raise `MemoryError` if `needed` more bytes pass the limit. It leaves the margin free."""
        thread = threading.get_ident()
        if (limit := self._limit) is None or any(lift.thread == thread for lift in self._lifts):
            return
        now = process.footprint()
        if self._cap - now.data < _MARGIN:
            with self._lock:
                self._set_cap(self._fitting_cap(process.footprint(), _MARGIN))
        most = limit.size + _GRACE - limit.shared - needed
        if now.private > most:
            heap.trim()
            if (now := process.footprint()).private > most:
                request = f" allocating {needed} bytes" if needed > 0 else ""
                raise MemoryError(
                    f"Out of memory{request}: {format_size(now.used)} of host memory is in use, "
                    f"and the limit is {format_size(limit.size)}."
                )

    def uncapped(self) -> contextlib.AbstractContextManager[Lift]:
        """For work that aborts the process if an allocation fails."""
        self.check()
        return self.lifted()

    @contextlib.contextmanager
    def lifted(self, up_to: int = _BOUNDLESS) -> Iterator[Lift]:
        """As `uncapped`, even if the limit is passed. The work may take `up_to` more bytes."""
        lift = Lift(threading.get_ident(), self._cap + up_to)
        if self._limit is None:
            yield lift
            return
        with self._lock:
            self._lifts.append(lift)
            self._set_cap(self._cap)
        try:
            yield lift
        finally:
            with self._lock:
                self._lifts.remove(lift)
                self._set_cap(self._fitting_cap(process.footprint(), _MARGIN))

    @contextlib.contextmanager
    def compiling(self) -> Iterator[None]:
        """Run a trace or a compile without the cap, and give back the heap that it has freed."""
        with self.uncapped():
            private, compiled = process.footprint().private, self.compiled
            try:
                yield
            finally:
                heap.trim()
                if self._limit is not None:  # A nested compile is counted once, as part of this.
                    self.compiled = compiled + max(0, process.footprint().private - private)

    def _fitting_cap(self, now: Footprint, margin: int | None = None) -> int:
        """The cap by rule 1. With no `margin`, what is left of the last one stays."""
        if (limit := self._limit) is None:
            return self._cap
        margin = min(_MARGIN, self._cap - now.data) if margin is None else margin
        self.recent_room = limit.size - limit.shared - now.private
        return now.data + max(self.recent_room, margin)

    def _set_cap(self, cap: int) -> None:
        self._cap = cap
        if self._limit is not None:
            lifted = max([cap, *(lift.cap for lift in self._lifts)])
            self._apply(lifted if lifted < _BOUNDLESS else None)

    def _apply(self, cap: int | None) -> None:
        import resource

        soft, hard = self._outside = self._without_us()
        if cap is not None and not 0 <= soft < cap + _PAGE:
            soft = cap - cap % _PAGE + _MARK
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))

    def _start_following(self) -> None:
        started, running = threading.Event(), threading.Lock()
        running.acquire()
        self._stop_following = running.release
        # `protect` would take a `threading.Thread` for one of the user's.
        _thread.start_new_thread(self._follow, (started, running))
        started.wait()  # A thread needs memory to start, so no cap is set until it has.

    def _follow(self, started: threading.Event, running: threading.Lock) -> None:
        """Lower the cap as reserved memory is touched, and raise it for what stays untouched.

        A tensor that is being filled is partly untouched too. But that part keeps shrinking, so
        the cap is raised only once the untouched memory has stopped falling for some ticks.
        """
        caps: deque[int] = deque(maxlen=2 * _STEADY_TICKS)
        started.set()
        while not running.acquire(True, _TICK_SECONDS):
            try:
                with self._lock:
                    caps.append(cap := self._fitting_cap(now := process.footprint()))
                    self._report(now)
                    earlier, lowest = min(list(caps)[:_STEADY_TICKS]), min(caps)
                    is_steady = len(caps) == caps.maxlen and lowest > earlier - _NEGLIGIBLE
                    if cap < self._cap:
                        self._set_cap(cap)
                    elif is_steady and lowest > self._cap:
                        self._set_cap(lowest)
            except MemoryError:
                continue

    def _report(self, now: Footprint) -> None:
        if (limit := self._limit) is not None:
            for lift in self._lifts:
                lift.overrun = max(lift.overrun, now.used - limit.size)
            for listener in self._listeners:
                listener(limit.size - now.used)

    def _after_fork(self) -> None:
        """Only the thread that forked lives on in the child, and it holds the lock."""
        self._lifts = [lift for lift in self._lifts if lift.thread == threading.get_ident()]
        try:
            if self._limit is not None:
                self._apply(None)
                self._start_following()
                self._set_cap(self._fitting_cap(process.footprint()))
        finally:
            self._lock.release()


host_caps = _HostLimits()
uncapped, check_limit = host_caps.uncapped, host_caps.check
