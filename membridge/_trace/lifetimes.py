"""When each value of a trace is made and used, and what that takes with nothing evicted."""

from itertools import accumulate

from membridge._trace.segments import Trace


class Lifetimes:
    """Time is counted in segments. An input is made at -1."""

    def __init__(self, trace: Trace) -> None:
        self.segments, self.sizes = trace.segments, trace.sizes
        count = len(self.sizes)
        self.reads = [tuple(dict.fromkeys(segment.reads)) for segment in self.segments]
        self.maker = [-1] * count
        self.uses: list[list[int]] = [[] for _ in range(count)]
        self.last = [-1] * count
        for time, segment in enumerate(self.segments):
            for value in self.reads[time]:
                self.uses[value].append(time)
                self.last[value] = time
            for value in segment.makes:
                if self.last[value] >= 0:
                    raise ValueError(f"Segment {time} makes value {value}, which is already there.")
                self.maker[value] = self.last[value] = time
        self.held = [-1] * count
        for value, time in trace.held.items():
            self.held[value] = time = min(time, len(self.segments))
            self.last[value] = max(self.last[value], time)
        self.kept, self.away = frozenset(trace.kept), frozenset(trace.away)
        self.copied = self.away.union(trace.copied)
        """The inputs that have a clean copy in the slower tier at the start."""
        for value in self.kept:
            self.last[value] = len(self.segments)
        self.inputs = [v for v in range(count) if self.maker[v] < 0 <= self.last[v]]
        self.working = [
            segment.scratch + sum([self.sizes[value] for value in segment.makes])
            for segment in self.segments
        ]
        """The bytes that each segment allocates."""

    def plain(self) -> list[int]:
        """The bytes in memory during each segment, if no value leaves before its last use."""
        return [
            live + segment.scratch
            for live, segment in zip(self._alive(self.last), self.segments, strict=True)
        ]

    def floor(self) -> int:
        """No schedule peaks lower: a segment's own values, and those that others hold."""
        sizes, held = self.sizes, self.held
        return max(
            live
            + segment.scratch
            + sum([sizes[v] for v in (*self.reads[time], *segment.makes) if held[v] < time])
            for time, (live, segment) in enumerate(
                zip(self._alive(held), self.segments, strict=True)
            )
        )

    def _alive(self, until: list[int]) -> list[int]:
        changes = [0] * (len(self.segments) + 2)
        arrivals = self.maker.copy()
        for value in self.away:
            arrivals[value] = min(self.uses[value], default=len(changes))
        for size, made, end in zip(self.sizes, arrivals, until, strict=True):
            if end >= made and end >= 0:
                changes[made if made > 0 else 0] += size
                changes[end + 1] -= size
        return list(accumulate(changes[:-2]))
