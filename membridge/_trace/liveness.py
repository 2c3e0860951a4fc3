"""The most bytes alive at once in a sequence of operations on buffers that have any names."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from membridge._trace.lifetimes import Lifetimes
from membridge._trace.segments import Segment, Trace


class Operation(NamedTuple):
    reads: Collection[Hashable]
    makes: Mapping[Hashable, int]
    """The buffers that it allocates, with their bytes."""
    scratch: int = 0
    """Held only while it runs."""
    in_place: bool = False
    """It writes its result over an input of that size, if nothing else needs that input."""


def peak(operations: Sequence[Operation], kept: Collection[Hashable] = ()) -> int:
    return max(levels(operations, kept), default=0)


def levels(operations: Sequence[Operation], kept: Collection[Hashable] = ()) -> Iterator[int]:
    """Each buffer lives until its last reader has run, or to the end if it is `kept`."""
    sizes = {buffer: size for op in operations for buffer, size in op.makes.items()}
    numbers = {buffer: number for number, buffer in enumerate(sizes)}

    def numbered(buffers: Collection[Hashable]) -> tuple[int, ...]:
        return tuple([numbers[buffer] for buffer in buffers if buffer in numbers])

    segments = [Segment(numbered(op.reads), numbered(op.makes), 0, op.scratch) for op in operations]
    lives = Lifetimes(Trace(segments, list(sizes.values()), kept=numbered(kept)))
    for time, (op, level) in enumerate(zip(operations, lives.plain(), strict=True)):
        ending = {lives.sizes[value] for value in lives.reads[time] if lives.last[value] == time}
        yield level - op.in_place * max(ending.intersection(op.makes.values()), default=0)
