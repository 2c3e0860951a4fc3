"""Grouping a program's operations into segments."""

from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate

from membridge._trace.lifetimes import Lifetimes
from membridge._trace.segments import Segment, Trace


def cut(operations: Trace, most: int, keys: Sequence[Hashable] | None = None) -> list[range]:
    """Group operations into segments that need at most `most` bytes, unless one alone needs more.

    A segment needs all that it reads, except inputs that stay in memory, and the peak of what it
    makes. Cuts fall where few bytes cross. `keys` says what each operation is: repeated layers are
    then cut alike, so that their segments compile once.
    """
    lives = Lifetimes(operations)
    earlier = _Patterns(range(len(lives.segments)) if keys is None else keys)
    cuts: list[range] = []
    start = 0
    while start < len(lives.segments):
        reach = _reach(lives, start, most)
        if length := earlier.longest_at(start, reach):
            stop = start + length
        else:
            stop = reach
            if reach < len(lives.segments):
                # Ending where a known segment begins makes the rest of the layer repeat too.
                stops = (s for s in range(reach, start, -1) if earlier.follows_on_at(s))
                stop = next(stops, None) or _narrowest(lives, start, reach)
            earlier.add(start, stop)
        cuts.append(range(start, stop))
        start = stop
    return cuts


def merge(operations: Trace, cuts: Sequence[range]) -> Trace:
    """The trace of those segments. Values keep their numbers, and inner ones become scratch."""
    lives = Lifetimes(operations)
    segments, inner = [], set()
    for span in cuts:
        parts = lives.segments[span.start : span.stop]
        reads = [v for part in parts for v in part.reads if lives.maker[v] < span.start]
        made = [value for part in parts for value in part.makes]
        makes = tuple(value for value in made if lives.last[value] >= span.stop)
        inner.update(set(made) - set(makes))
        peak = max(_levels(lives, span))
        segments.append(
            Segment(
                tuple(dict.fromkeys(reads)),
                makes,
                sum(part.seconds for part in parts),
                peak - sum(lives.sizes[value] for value in makes),
                all(part.replayable for part in parts),
            )
        )
    owners = [index for index, span in enumerate(cuts) for _ in span] + [len(cuts)]
    held = {v: owners[time] for v, time in enumerate(lives.held) if time >= 0 and v not in inner}
    return operations._replace(segments=segments, held=held)


def _levels(lives: Lifetimes, span: range) -> Iterator[int]:
    """The bytes of what was made in `span`, during each of its operations."""
    level, ending = 0, dict[int, int]()
    for time in span:
        yield level + lives.working[time]
        for value in lives.segments[time].makes:
            level += lives.sizes[value]
            ending[lives.last[value]] = ending.get(lives.last[value], 0) + lives.sizes[value]
        level -= ending.pop(time, 0)


def _reach(lives: Lifetimes, start: int, most: int) -> int:
    """The end of the longest segment from `start` that fits."""
    end = len(lives.segments)
    seen: set[int] = set()
    read = peak = 0
    for time, level in enumerate(_levels(lives, range(start, end)), start):
        for value in lives.reads[time]:
            stays = lives.maker[value] < 0 and lives.held[value] == end
            if lives.maker[value] < start and not stays and value not in seen:
                seen.add(value)
                read += lives.sizes[value]
        peak = max(peak, level)
        if time == start:
            # What comes free with an operation that is too large anyway need not be cut off.
            most = max(most, read + peak)
        elif read + peak > most:
            return time
    return end


def _narrowest(lives: Lifetimes, start: int, reach: int) -> int:
    """The cut in the later half of a span with the fewest bytes that are needed just after it.

    Values that wait long, as those for the backward pass do, cross any of these cuts.
    """
    horizon = 2 * reach - start
    changes = [0] * (reach - start + 2)
    for time in range(start, reach):
        for value in lives.segments[time].makes:
            if soon := bisect_left(lives.uses[value], horizon):
                changes[time + 1 - start] += lives.sizes[value]
                changes[min(lives.uses[value][soon - 1], reach) + 1 - start] -= lives.sizes[value]
    crossing = list(accumulate(changes))
    return min(range(reach, (start + reach) // 2, -1), key=lambda stop: crossing[stop - start])


class _Patterns:
    """The sequences of operations that have become segments."""

    def __init__(self, keys: Sequence[Hashable]) -> None:
        numbers: dict[Hashable, int] = {}
        self._keys = [numbers.setdefault(key, len(numbers)) for key in keys]
        self._spans: dict[int, list[tuple[int, int]]] = {}

    def add(self, start: int, stop: int) -> None:
        self._spans.setdefault(self._keys[start], []).append((start, stop - start))

    def longest_at(self, position: int, reach: int) -> int:
        lengths = [length for _, length in self._matches(position) if position + length <= reach]
        return max(lengths, default=0)

    def follows_on_at(self, position: int) -> bool:
        """Whether a known segment begins here, after the same operation as it did before."""
        before = self._keys[position - 1]
        return any(at and self._keys[at - 1] == before for at, _ in self._matches(position))

    def _matches(self, position: int) -> list[tuple[int, int]]:
        keys = self._keys
        return [
            (start, length)
            for start, length in self._spans.get(keys[position], ())
            if keys[start : start + length] == keys[position : position + length]
        ]
