"""Noticing the lines that build ops, or trace and compile, step after step."""

from collections.abc import Hashable
from dataclasses import dataclass

from membridge._growth import curves, places, source, trends
from membridge._growth.finding_log import Suspicion, Trail
from membridge._growth.findings import Finding, Kind
from membridge._growth.protocol import Build, Change, Graphs, graphs
from membridge._growth.units import Unit
from membridge._own_work import own_programs

_MOST_LINES = 256
_EXPLAIN_FROM = 3
SEARCH_FIX = (
    "reset between models with `membridge.Session`, whose `reset()` clears the framework's caches"
)


@dataclass
class Line:
    repeats: trends.Repeats
    kind: Kind
    location: str | None
    transient: bool
    culprits: tuple[str, ...]
    what: str = ""
    change: Change | None = None
    ripe: bool = False
    exhausted: bool = False
    reported: bool = False


class BuildLog:
    def __init__(self) -> None:
        self._lines: dict[Hashable, Line] = {}
        self._graph_sizes: dict[Graphs, int] = {}
        self.last_step = self._step = 0
        self._own_programs, self._own = own_programs(), trends.Repeats("recompile")

    def note(self, build: Build, step: int) -> bool:
        """True if there is now something to report."""
        key = _key(build)
        line = self._lines.pop(key, None)
        line = line or Line(
            trends.Repeats(build.kind), build.kind, build.location, build.transient, build.culprits
        )
        self._lines[key] = line
        if len(self._lines) > _MOST_LINES:
            self._lines.pop(next(iter(self._lines)), None)
        self.last_step = step
        if not (line.repeats.add(step) or build.exhausted) or line.reported:
            return False
        if line.repeats.count >= _EXPLAIN_FROM or build.exhausted:
            line.what, line.change, line.exhausted = build.what, build.explain(), build.exhausted
            line.ripe = build.exhausted or line.repeats.is_growth(build.transient)
        return line.ripe

    def poll(self, step: int) -> bool:
        """Look for ops that were added while nobody listened. True if they await a verdict."""
        is_open, self._step = False, step
        for backend in graphs():
            size = backend.default_graph_size()
            has_grown = size > self._graph_sizes.get(backend, size) and step > self.last_step
            self._graph_sizes[backend] = size
            if has_grown and (build := backend.newest_op()) is not None:
                self.note(build, step)
                is_open |= not self._lines[_key(build)].reported
        self._poll_own_programs(step)
        return is_open

    def _poll_own_programs(self, step: int) -> None:
        """membridge's own compiles explain a rise in memory, unless they keep coming."""
        if self._own_programs != own_programs():
            self._own_programs = own_programs()
            self._own.add(step)
            if not self._own.is_endless():
                self.last_step = max(step, self.last_step)

    def is_recent(self) -> bool:
        return self.last_step > max(1, self._step - trends.CONFIRMING_GAP)

    def rebuilt(self, since: int) -> Line | None:
        """The line that has compiled most often since that step, other than for new shapes."""
        lines = [
            line
            for line in list(self._lines.values())
            if line.kind == "recompile" and line.change and line.change.cause != "shape"
            if line.repeats.since(since)
        ]
        return max(lines, key=lambda ln: (not ln.transient, ln.repeats.since(since)), default=None)

    def suspicions(self, step: int, ended: bool, rate: float, unit: Unit) -> list[Suspicion]:
        found = []
        for line in list(self._lines.values()):
            ripe = line.ripe or (ended and line.repeats.is_growth_at_the_end(step))
            if ripe and not line.reported and line.change is not None:
                line.reported = True
                found.append(_suspicion(line, line.change, step, rate, unit))
        return found


def _key(build: Build) -> Hashable:
    # A graph that is made anew each time, and dropped, does not grow.
    if build.kind == "cache":
        return build.key
    return build.location, build.key if build.kind == "ops" else build.transient


def _suspicion(line: Line, change: Change, step: int, rate: float, unit: Unit) -> Suspicion:
    location, what, fix = line.location, line.what, change.fix
    if location and (culprit := source.call_of(location.rpartition(":")[0], line.culprits)):
        location, what = culprit, f"after this line, {what} at {places.short(location)}"
    where = f"{places.short(location)}: " if location else ""
    times, span = line.repeats.recent()
    if line.exhausted:
        often = "so often that the compiler has given up on it"
    elif unit.name == "second":
        often = f"{times} times or more in the last {unit.span(span)}"
    else:
        often = f"in {times} of the last {unit.span(span)}"
    why = change.text
    if not why and line.kind == "recompile" and change.cause == "new":
        why, fix = "it is made anew each time", f"{fix}. In a search over models, {SEARCH_FIX}"
    summary = f"{where}{what} {often}" + (f": {why}" if why else "")
    figures = round(step * unit.size), None, location, round(rate / unit.size), None, unit.name

    def reason(ending: curves.Ending) -> str:
        line.reported = line.ripe = False
        return f"it stopped after {line.repeats.count:,} shapes"

    # Shapes come from a fixed set more often than not. Anything else that is new has no end.
    may_end = change.cause == "shape" and not line.exhausted
    trail = Trail(lambda: line.repeats.count, times / span, trends.STEADY.span, reason)
    finding = Finding(line.kind, summary, fix, *figures)
    return Suspicion((line.kind, line.location), finding, trail if may_end else None)
