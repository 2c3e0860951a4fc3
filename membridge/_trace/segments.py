"""A step as the planner sees it: segments in the order that they run, and the values they pass."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple


class Segment(NamedTuple):
    """One operator or several, run as a unit. Values are known by their numbers."""

    reads: tuple[int, ...]
    makes: tuple[int, ...]
    seconds: float
    scratch: int = 0
    """Other bytes in use while it runs."""
    replayable: bool = False
    """Running it again gives the same values and has no effect."""


class Trace(NamedTuple):
    """A step. A value that it refers to, and that no segment makes, is an input.

    An input starts in memory, unless it is `away`. A value ends in memory if it is `held` to the
    end, in either tier if it is `kept`, and is freed otherwise.
    """

    segments: Sequence[Segment]
    sizes: Sequence[int]
    """Bytes, by value number."""
    held: Mapping[int, int] = {}
    """The last segment through which somebody else holds a value, so that it cannot leave memory.

    It is `len(segments)` for a value that must be in memory at the end.
    """
    kept: Collection[int] = ()
    """Values that outlive the step and may wait in the slower tier, such as weights and state."""
    away: Collection[int] = ()
    """Inputs that start in the slower tier. None of them is held."""
    copied: Collection[int] = ()
    """Inputs that start in memory and have a clean copy, so that paging them writes nothing."""

    def streaming(self, streamed: Sequence[Collection[int]]) -> "Trace":
        """`streamed` has the values that each segment uses a part at a time, where they lie.

        Those stay in the slower tier for life, and take memory only while a segment has them whole.
        """
        lying = {value for values in streamed for value in values}
        segments = []
        for segment, own in zip(self.segments, streamed, strict=True):
            whole = lying.intersection((*segment.reads, *segment.makes)).difference(own)
            scratch = segment.scratch + sum(self.sizes[value] for value in whole)
            segments.append(segment._replace(scratch=scratch))
        sizes = [0 if value in lying else size for value, size in enumerate(self.sizes)]
        return self._replace(segments=segments, sizes=sizes)
