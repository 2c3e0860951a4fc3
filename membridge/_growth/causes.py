"""Finding out why the process grows when none of the user's variables does."""

import functools
import gc
import types
from collections import Counter
from typing import NamedTuple

from membridge._callers import is_user_file
from membridge._growth import descriptions, gauge, libraries, places, source, trends
from membridge._growth.finding_log import Suspicion, Trail
from membridge._growth.findings import Finding, Kind
from membridge._growth.leaks import Search
from membridge._growth.pools import Pools, Rise
from membridge._growth.protocol import shape_caches
from membridge._growth.repeats import SEARCH_FIX, BuildLog
from membridge._growth.units import LEAST_GATHERED, Unit
from membridge._memory import heap
from membridge._sizes import count, format_size

# What a slow rise must come to: with a known cause, with none, and if no live memory shows it.
_LEAST_NAMED, _LEAST_UNNAMED, _LEAST_RESIDENT = 8e6, 16e6, 256e6
_LEAST_GARBAGE = 64e6
_LEAST_REBUILDS = 3
_SLOWEST_UNNAMED = 4000
_SETTLING = "that is too little to tell from a process that is settling"


class _Cause(NamedTuple):
    kind: Kind
    text: str
    fix: str
    location: str | None = None
    holder: str | None = None


_NATIVE = _Cause(
    "unexplained",
    "no Python object that was searched holds it, so it is likely in a library's native code",
    "reset with `membridge.Session(reset_above=...)`, or find the call with `memray run --native`",
)


class Inquiry:
    """Its `excuse` says why the last rise that it looked into is no finding."""

    def __init__(
        self,
        pools: Pools,
        search: Search,
        builds: BuildLog,
        unit: Unit,
        thread: int | None,
    ) -> None:
        self._pools, self._search, self._builds, self._unit = pools, search, builds, unit
        self._frame = functools.partial(places.frame_of, thread)
        self._baseline: tuple[int, libraries.Lengths] | None = None
        self._file: str | None = None
        self._cleared = self._searched = 0.0
        self.excuse: str | None = None

    def _prepare(self) -> None:
        """Once memory is suspect, note how full the libraries' containers are, to compare later."""
        self._file = self._file or places.user_file(self._frame())
        if self._baseline is None:
            rises = [rise for rise in self._pools.climbs() if rise.pool != gauge.HOST]
            is_suspect = any(not self._pools.is_in_variables(rise) for rise in rises)
            if (is_suspect or self._pools.longest_rise()[0] > 2) and not self._builds.is_recent():
                self._baseline = self._search.step, libraries.lengths(self._frame())
                heap.trim()  # The search itself must not show as growth.

    def verdict(self, patience: trends.Patience, known_rate: float) -> list[Suspicion]:
        """`known_rate` is that of the leaks which have been named already."""
        self._prepare()
        # A process takes dozens of steps to settle, so its own growth says less than a holder's.
        ended = patience == trends.AT_THE_END
        steady = self._pools.steady(trends.UNEXPLAINED_AT_THE_END if ended else patience)
        if self._unit.gathers and steady and steady.bytes < LEAST_GATHERED:
            steady = None
        slow = (
            self._pools.climbs() if ended or self._search.step >= trends.STEADY.stairs_span else []
        )
        self.excuse = None
        if (garbage := self._waiting_garbage()) is not None:
            return [garbage]
        for rise in [steady, *slow] if steady else slow:
            if known_rate < rise.rate / 10 and (cause := self._look_into(rise, patience)):
                return [self._suspicion(rise, cause)]
        return []

    def _waiting_garbage(self) -> Suspicion | None:
        """Garbage comes and goes with the collector, so it need not show as a steady rise."""
        step, excess = self._search.step, self._pools.beyond_variables()
        if self._unit.name == "second" or excess < max(_LEAST_GARBAGE, 2 * self._searched):
            return None
        self._searched = excess  # A collection is slow, so the excess has to double first.
        rise = Rise(gauge.HOST, 0, step, excess / step, is_steady=False)
        # Models that are built again and again leave garbage too, but their builds are the cause.
        if self._rebuilt(rise) is not None or (cause := _garbage(rise)[1]) is None:
            return None
        summary = f"{places.short(cause.location)}: {cause.text}" if cause.location else cause.text
        return Suspicion("process", Finding("leak", summary, cause.fix, step, None, cause.location))

    def _look_into(self, rise: Rise, patience: trends.Patience) -> _Cause | None:
        if not rise.is_steady:
            self.excuse = self._excuse(rise)
            # Searching is slow, so a rise that was searched in vain has to double first.
            if self.excuse or (patience != trends.AT_THE_END and rise.bytes < 2 * self._cleared):
                return None
            self._cleared = rise.bytes
        if (rebuilt := self._rebuilt(rise)) is not None:
            return rebuilt
        if self._builds.last_step > rise.since and (self._builds.is_recent() or not rise.is_steady):
            self.excuse = "functions were being compiled, each only a few times"
            return None
        garbage, cause = _garbage(rise)
        if garbage:
            self.excuse = "that was garbage, which the collector frees"
            return cause
        cause = self._library(rise) or self._cycle(rise) or self._shapes(rise) or _heap(rise)
        long_enough = rise.step >= trends.UNEXPLAINED_AT_THE_END.span
        large = rise.bytes >= _LEAST_UNNAMED and rise.rate >= _SLOWEST_UNNAMED and long_enough
        self.excuse = _SETTLING
        return cause or (_NATIVE if rise.is_steady or large else None)

    def _excuse(self, rise: Rise) -> str | None:
        last = self._search.last
        if self._pools.is_in_variables(rise):
            if last and last.largest_buffer:
                return f"your variables hold that, and `{last.largest_buffer}` has a bound"
            return "your variables hold that, and none of them grew steadily enough to be a leak"
        if self._pools.was_moved_in(rise):
            return "membridge moved tensors there"
        if self._pools.was_reserved(rise):
            return "memory that was allocated earlier came into use"
        is_idle = rise.pool == gauge.HOST and gauge.HEAP in self._pools.curves
        if is_idle and rise.bytes < _LEAST_RESIDENT and self._builds.last_step <= rise.since:
            return "live memory did not grow with it: the allocator keeps blocks that are free"
        is_small = rise.bytes < (LEAST_GATHERED if self._unit.gathers else _LEAST_NAMED)
        return _SETTLING if is_small else None

    def _rebuilt(self, rise: Rise) -> _Cause | None:
        line = self._builds.rebuilt(rise.since)
        if line is None or line.change is None or line.repeats.since(rise.since) < _LEAST_REBUILDS:
            return None
        times = f"{line.what} {count(line.repeats.count, 'time')}"
        if line.change.cause == "new" and not line.transient:
            text = f"{times}, each time anew as in a search over models, and each build stays"
            return _Cause("cache", text, SEARCH_FIX, line.location)
        text = f"{times}, and the framework caches each: {line.change.text or 'it is made anew'}"
        return _Cause("cache", text, f"{line.change.fix}. Otherwise {SEARCH_FIX}", line.location)

    def _library(self, rise: Rise) -> _Cause | None:
        if self._baseline is None or (steps := rise.step - self._baseline[0]) <= 0:
            return None
        found = libraries.fastest(self._baseline[1], self._frame())
        if found is None or found.added < rise.rate * steps / 10:
            return None
        text = f"`{found.name}` has grown to {count(found.length, f'`{found.item}` object')}"
        location = self._file and source.use_of(self._file, found.name, found.item)
        return _Cause("cache", text, found.fix, location, found.name)

    def _cycle(self, rise: Rise) -> _Cause | None:
        # In `for batch in cycle(loader)` no variable leads to it.
        advice = descriptions.cycled(format_size(rise.bytes))
        location = self._file and source.use_of(self._file, "itertools.cycle", only="cycle")
        return (
            _Cause("leak", f"it holds {advice.cause}", advice.fix, location) if location else None
        )

    def _shapes(self, rise: Rise) -> _Cause | None:
        holder, caches = self._search.reshaped(), shape_caches()
        if holder is None or not caches or rise.pool not in (gauge.HOST, gauge.HEAP):
            return None
        text = f"`{''.join(holder.path)}` keeps changing its shape, and {caches[0].cause}"
        return _Cause("cache", text, caches[0].fix, descriptions.location_of(holder))

    def _suspicion(self, rise: Rise, cause: _Cause) -> Suspicion:
        unit, curve = self._unit, self._pools.curves[rise.pool]
        name = "host memory" if rise.pool in (gauge.HOST, gauge.HEAP) else f"memory on {rise.pool}"
        where = f"{places.short(cause.location)}: {name}" if cause.location else name.capitalize()
        span = rise.step - rise.since
        summary = f"{where} has grown {unit.rate(rise.rate)} for {unit.span(span)}: {cause.text}"
        figures = rise.step, rise.rate, unit, cause.holder, cause.location, rise.pool
        finding = descriptions.growing(cause.kind, summary, cause.fix, *figures)
        trail = Trail(lambda: curve[-1][1], rise.rate, span // 2, lambda _: "it levelled off")
        return Suspicion("process", finding, trail, lambda: curve)


def _garbage(rise: Rise) -> tuple[bool, _Cause | None]:
    """Cycles pile up just as steadily, until the collector comes. That can be too late."""
    before, flags, kept = gauge.read(), gc.get_debug(), len(gc.garbage)
    gc.set_debug(flags | gc.DEBUG_SAVEALL)
    try:
        gc.collect()
    finally:
        gc.set_debug(flags)
    caught = Counter(
        f"{file}:{thing.tb_lineno}"
        for thing in gc.garbage[kept:]
        if type(thing) is types.TracebackType
        and is_user_file(file := thing.tb_frame.f_code.co_filename)
    )
    del gc.garbage[kept:]
    gc.collect()
    freed = max(before[pool] - used for pool, used in gauge.read().items())
    if freed < min(rise.bytes, rise.rate * trends.STEADY.span) / 2:
        return False, None
    if freed < _LEAST_GARBAGE:
        return True, None
    waits = f"{format_size(freed)} waited for the garbage collector"
    if caught:
        text = f"{waits}, in the tracebacks of caught errors that refer to themselves"
        fix = "keep `str(error)`, not the error, in the function that catches it"
        return True, _Cause("leak", text, fix, caught.most_common(1)[0][0])
    fix = "break the cycle with a `weakref`, or call `gc.collect()` when you drop such an object"
    return True, _Cause("leak", f"{waits}, in objects that refer to themselves", fix)


def _heap(rise: Rise) -> _Cause | None:
    before = gauge.read(heap=False)[gauge.HOST]
    heap.trim()
    if rise.pool != gauge.HOST or before - gauge.read(heap=False)[gauge.HOST] < rise.bytes / 2:
        return None
    text = "it is free, but small objects that you keep lie between the blocks of the C heap"
    return _Cause("cache", text, "call `membridge.release()` now and then")
