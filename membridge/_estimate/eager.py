"""What paging would make of an eager step: the eager runner's policy, played on nominal times.

Any tensor may leave memory, and the one that is needed last goes first. A tensor that has not been
written since it last left needs no second copy. An operator that does not fit runs in tiles, which
stream its tensors through memory.
"""

import heapq
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from membridge._paging.policy import budget, eager
from membridge._planner import Link

_FOLLOWING_SECONDS = 15e-6  # This is the pager's Python, for each operator.


class EagerOperator(NamedTuple):
    """Tensors are known by the numbers of their storages."""

    uses: tuple[int, ...]
    """Its operands and its results."""
    writes: tuple[int, ...]
    seconds: float
    scratch: int = 0
    whole: int = 0
    """The bytes that it must allocate at once, if it cannot run in tiles."""


@dataclass(frozen=True)
class EagerStep:
    operators: Sequence[EagerOperator]
    sizes: Sequence[int]
    before: frozenset[int]
    after: frozenset[int]
    """The tensors that exist when the step begins, and those that exist when it ends."""
    peak: int
    pool: str

    @property
    def seconds(self) -> float:
        return sum(operator.seconds for operator in self.operators)

    def least(self) -> int:
        whole = max((operator.whole for operator in self.operators), default=0)
        size = memory = whole + 4 * eager.LEAST_BUDGET
        while (more := size + budget.reserve(self.pool, memory)) > memory:
            memory = more
        return memory

    def seconds_in(self, memory: int, link: Link) -> float:
        room, rates = budget.usable(self.pool, memory), (link.back, link.out)
        window = budget.copy_window(room) if link.overlaps else 0
        total, ahead = 0.0, [0.0, 0.0]  # How long each direction has had to copy ahead.
        # The tensors that are on their way in take room too.
        for operator, moved in zip(self.operators, self._traffic(room - window), strict=True):
            late = [n / rate - lead for n, rate, lead in zip(moved, rates, ahead, strict=True)]
            wait = max(0.0, *late) if link.overlaps else sum(late)
            total += (seconds := wait + operator.seconds)
            ahead = [min(window / r, seconds - x) for r, x in zip(rates, late, strict=True)]
        python = len(self.operators) * _FOLLOWING_SECONDS
        return max(total, python) if link.overlaps else total + python

    def _traffic(self, room: int) -> Iterator[tuple[int, int]]:
        """The bytes that come in and go out for each operator, once the steps repeat."""
        times: dict[int, list[int]] = {}
        for time, operator in reversed(list(enumerate(self.operators))):
            for tensor in operator.uses:
                times.setdefault(tensor, []).append(time)
        memory = _Memory(self.sizes, times, len(self.operators))
        for tensor in self.before:
            memory.add(tensor, -1)
        memory.evict(room)
        memory.dirty = {x for op in self.operators for x in op.writes} & self.before
        for time, operator in enumerate(self.operators):
            known = (x for x in operator.uses if x in self.before or times[x][-1] < time)
            fetched = sum(self.sizes[x] for x in known if x not in memory.resident)
            for tensor in operator.uses:
                memory.remove(tensor)
            memory.dirty.update(operator.writes)
            needed = operator.scratch + sum(self.sizes[x] for x in operator.uses)
            written = memory.evict(room - (needed if needed <= room else eager.tile_budget(room)))
            for tensor in operator.uses:
                if tensor in self.after or times[tensor][0] > time:
                    memory.add(tensor, time)
            yield fetched, written + memory.evict(room)


class _Memory:
    """The resident tensors. `times` has the uses of each, the latest first."""

    def __init__(self, sizes: Sequence[int], times: Mapping[int, list[int]], period: int) -> None:
        self._sizes, self._times, self._period = sizes, times, period
        self.resident: dict[int, float] = {}
        """The time of each one's next use."""
        self.dirty: set[int] = set()
        self._used = 0
        self._queue: list[tuple[float, int]] = []

    def add(self, tensor: int, now: int) -> None:
        times = self._times.get(tensor)
        later = next((time for time in reversed(times or ()) if time > now), None)
        due = later if later is not None else times[-1] + self._period if times else math.inf
        self.resident[tensor] = due
        self._used += self._sizes[tensor]
        heapq.heappush(self._queue, (-due, tensor))

    def remove(self, tensor: int) -> None:
        if self.resident.pop(tensor, None) is not None:
            self._used -= self._sizes[tensor]

    def evict(self, room: int) -> int:
        """Bring the tensors within `room`, and return the bytes that had to be written."""
        written = 0
        while self._used > max(0, room):
            due, tensor = heapq.heappop(self._queue)
            if self.resident.get(tensor) == -due:
                self.remove(tensor)
                written += self._sizes[tensor] * (tensor in self.dirty)
                self.dirty.discard(tensor)
        return written
