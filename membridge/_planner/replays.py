"""What it takes to drop a value: the segments to replay, and the values to keep for them."""

from bisect import bisect_left
from typing import NamedTuple

from membridge._trace.lifetimes import Lifetimes

GONE, HERE, PAGED = range(3)

_LONGEST_WALK = 48  # Segments. Looking further back takes long, and seldom finds a good deal.
_CALL_SECONDS = 1e-6  # No replay is free, whatever was measured.


class Drop(NamedTuple):
    needed: int
    """The time at which the value must be there again."""
    seconds: float
    sources: set[int]
    """The values that the replays start from."""


class Replays:
    """The rule: a value stays within reach until `until`, in memory, paged or by a replay.

    So dropping one prolongs the lives of its sources. Dropped values that are recomputed from
    each other come back together, and form a *group*, whose bytes must fit when they do.
    """

    def __init__(self, lives: Lifetimes, state: list[int]) -> None:
        self._lives, self._state = lives, state
        self.until = lives.last.copy()
        self.expiring: dict[int, list[int]] = {}
        """The values whose lives were prolonged, by their new end."""
        self._group_of: dict[int, int] = {}
        self._parents: list[int] = []
        self._bytes: list[int] = []
        self._dependents: dict[int, list[int]] = {}

    def next_use(self, value: int, now: int) -> int:
        uses = self._lives.uses[value]
        return uses[bisect_left(uses, now)] if uses and uses[-1] >= now else self.until[value]

    def consider(self, value: int, now: int, prolong: bool) -> Drop | None:
        """How to get `value` back. `prolong` keeps a source that could itself be recomputed."""
        lives, state, until = self._lives, self._state, self.until
        if (needed := self.next_use(value, now)) == len(lives.segments):
            return None  # The value outlives the step, and no replay comes after the last segment.
        sources, makers, pending = set[int](), set[int](), [value]
        seconds = 0.0
        while pending:
            maker = lives.maker[pending.pop()]
            if maker in makers:
                continue
            if maker < 0 or not lives.segments[maker].replayable or len(makers) > _LONGEST_WALK:
                return None
            makers.add(maker)
            seconds += lives.segments[maker].seconds + _CALL_SECONDS
            for read in lives.reads[maker]:
                if until[read] >= needed or (
                    (state[read] != GONE or (lives.uses[read][-1] >= now))
                    and (prolong or not self._replayable(read))
                ):
                    sources.add(read)
                else:
                    pending.append(read)
        return Drop(needed, seconds, sources)

    def _replayable(self, value: int) -> bool:
        maker = self._lives.maker[value]
        return maker >= 0 and self._lives.segments[maker].replayable

    def is_dropped(self, value: int) -> bool:
        return value in self._group_of

    def neighbouring_bytes(self, value: int, drop: Drop) -> int:
        """The bytes of the groups that dropping `value` would join."""
        return sum([self._bytes[group] for group in self._neighbours(value, drop)])

    def _neighbours(self, value: int, drop: Drop) -> set[int]:
        found, parents = set(), self._parents
        for other in (*drop.sources, *self._dependents.get(value, ())):
            if (group := self._group_of.get(other)) is not None:
                while parents[group] != group:
                    parents[group] = parents[parents[group]]
                    group = parents[group]
                found.add(group)
        return found

    def dropped(self, value: int, drop: Drop) -> None:
        group, size = len(self._parents), self._lives.sizes[value]
        for other in self._neighbours(value, drop):
            self._parents[other] = group
            size += self._bytes[other]
        self._parents.append(group)
        self._bytes.append(size)
        self._group_of[value] = group
        for source in drop.sources:
            self._dependents.setdefault(source, []).append(value)
            self._prolong(source, drop.needed)

    def keep_roots(self, most: float) -> None:
        """Keep to the end, smallest first, values that replays may need and cannot make.

        A random key is read once, long before memory runs short, and much is computed from it.
        """
        lives, end = self._lives, len(self._lives.segments) - 1
        roots = {
            read
            for segment in lives.segments
            if segment.replayable
            for read in segment.reads
            if lives.last[read] < end and not self._replayable(read)
        }
        for root in sorted(roots, key=lives.sizes.__getitem__):
            if (most := most - lives.sizes[root]) < 0:
                break
            self._prolong(root, end)

    def _prolong(self, value: int, end: int) -> None:
        if self.until[value] < end:
            self.until[value] = end
            self.expiring.setdefault(end, []).append(value)

    def returned(self, value: int) -> None:
        """The group keeps its other members, although it may have fallen in two."""
        if (group := self._group_of.pop(value, None)) is not None:
            while self._parents[group] != group:
                group = self._parents[group]
            self._bytes[group] -= self._lives.sizes[value]

    def chain(self, missing: list[int]) -> list[int]:
        """The segments that make the missing values from those within reach, in order."""
        lives, state = self._lives, self._state
        found: set[int] = set()
        while missing:
            if (maker := lives.maker[missing.pop()]) not in found:
                found.add(maker)
                missing += [read for read in lives.reads[maker] if state[read] == GONE]
        return sorted(found)
