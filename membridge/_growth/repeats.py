"""Noticing the lines that build ops, or trace and compile, step after step."""

from collections.abc import Hashable
from dataclasses import dataclass

from membridge._growth import places, trends
from membridge._growth.findings import Finding, Kind
from membridge._growth.protocol import Build, Change, Graphs, graphs

_MOST_LINES = 256
_EXPLAIN_FROM = 6


@dataclass
class _Line:
    repeats: trends.Repeats
    kind: Kind
    location: str | None
    what: str = ""
    change: Change | None = None
    ripe: bool = False
    exhausted: bool = False
    reported: bool = False


class BuildLog:
    def __init__(self) -> None:
        self._lines: dict[Hashable, _Line] = {}
        self._graph_sizes: dict[Graphs, int] = {}
        self.last_step = 0

    def note(self, build: Build, step: int) -> bool:
        """True if there is now something to report."""
        key = _key(build)
        line = self._lines.pop(key, None)
        line = line or _Line(trends.Repeats(build.kind), build.kind, build.location)
        self._lines[key] = line
        if len(self._lines) > _MOST_LINES:
            self._lines.pop(next(iter(self._lines)), None)
        self.last_step = step
        if line.reported or not (line.repeats.add(step) or build.exhausted):
            return False
        if line.repeats.count >= _EXPLAIN_FROM or build.exhausted:
            line.what, line.change, line.exhausted = build.what, build.explain(), build.exhausted
            line.ripe = build.exhausted or line.repeats.is_growth(build.transient)
        return line.ripe

    def poll(self, step: int) -> bool:
        """Look for ops that were added while nobody listened. True if they await a verdict."""
        is_open = False
        for backend in graphs():
            size = backend.default_graph_size()
            has_grown = size > self._graph_sizes.get(backend, size) and step > self.last_step
            self._graph_sizes[backend] = size
            if has_grown and (build := backend.newest_op()) is not None:
                self.note(build, step)
                is_open |= not self._lines[_key(build)].reported
        return is_open

    def findings(self, step: int, ended: bool, bytes_per_step: float) -> list[Finding]:
        found = []
        for line in list(self._lines.values()):
            ripe = line.ripe or (ended and line.repeats.is_growth_at_the_end(step))
            if ripe and not line.reported and line.change is not None:
                line.reported = True
                summary, size = _summary(line, line.change), round(bytes_per_step)
                found.append(
                    Finding(line.kind, summary, line.change.fix, step, None, line.location, size)
                )
        return found


def _key(build: Build) -> Hashable:
    # A graph that is made anew each time, and dropped, does not grow.
    return build.location, build.key if build.kind == "ops" else build.transient


def _summary(line: _Line, change: Change) -> str:
    where = f"{places.short(line.location)}: " if line.location else ""
    if line.exhausted:
        often = "so often that the compiler has given up on it"
    else:
        often = "in {} of the last {} steps".format(*line.repeats.recent())
    anew = "it is made anew each time" if line.kind == "recompile" else ""
    why = change.text or (anew if change.cause == "new" else "")
    return f"{where}{line.what} {often}" + (f": {why}" if why else "")
