"""What paging would make of an eager step: the eager runner's policy, played on nominal times.

Any tensor may leave memory, and the one that is needed last goes first. A tensor that has not been
written since it last left needs no second copy, so on a device it may go sooner. An operator that
does not fit runs in tiles, which stream its tensors through memory.
"""

import heapq
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from membridge._paging.policy import budget, eager, eviction
from membridge._planner import Link

_FOLLOWING_SECONDS = 15e-6  # The time that the pager's own Python adds to each operator.
_Write = tuple[int, int]
"""A tensor that is copied out: how many operators ago it was written, and its bytes."""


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
        room = budget.usable(self.pool, memory)
        python = len(self.operators) * _FOLLOWING_SECONDS
        if not link.overlaps:
            fetched, written = self.copies(room)
            return self.seconds + python + fetched / link.back + written / link.out
        # The tensors that are on their way in take room too, and so do the allocator's gaps.
        window = budget.copy_window(room)
        step = [*zip(self.operators, self._traffic(room - window), strict=True)]
        starts, sent, lead = [0.0], 0.0, 0.0  # `lead` is how long fetching has had to get ahead.
        for operator, (fetched, writes) in 2 * step:  # The first step leaves copies to the second.
            for age, size in writes:  # A copy can begin once its tensor has been written.
                sent = max(sent, starts[max(0, len(starts) - 1 - age)]) + size / link.out
            late = fetched / link.back - lead
            seconds = max(0.0, late, sent - starts[-1]) + operator.seconds
            starts.append(starts[-1] + seconds)
            lead = min(window / link.back, seconds - late)
        return max(starts[-1] - starts[len(step)], python)

    def copies(self, room: int) -> tuple[int, int]:
        """The bytes that come in and go out in a step."""
        traffic = list(self._traffic(room))
        return sum(n for n, _ in traffic), sum(n for _, writes in traffic for _, n in writes)

    def _traffic(self, room: int) -> Iterator[tuple[int, list[_Write]]]:
        """The bytes that come in for each operator, and what goes out, once the steps repeat."""
        times: dict[int, list[int]] = {}
        for time, operator in reversed(list(enumerate(self.operators))):
            for tensor in operator.uses:
                times.setdefault(tensor, []).append(time)
        memory = _Memory(self.sizes, times, len(self.operators), self.pool != "host")
        for time, operator in enumerate(self.operators, -len(self.operators)):
            memory.dirty.update((x, time) for x in operator.writes if x in self.before)
        for tensor in self.before:
            memory.add(tensor, -1)
        memory.evict(room)
        for time, operator in enumerate(self.operators):
            known = (x for x in operator.uses if x in self.before or times[x][-1] < time)
            memory.now = time
            fetched = sum(self.sizes[x] for x in known if x not in memory.resident)
            for tensor in operator.uses:
                memory.remove(tensor)
            memory.dirty.update((x, time) for x in operator.writes)
            needed = operator.scratch + sum(self.sizes[x] for x in operator.uses)
            written = memory.evict(room - (needed if needed <= room else eager.tile_budget(room)))
            for tensor in operator.uses:
                if tensor in self.after or times[tensor][0] > time:
                    memory.add(tensor, time)
            yield fetched, written + memory.evict(room)


class _Memory:
    """The resident tensors. `times` has the uses of each, the latest first."""

    def __init__(
        self, sizes: Sequence[int], times: Mapping[int, list[int]], period: int, prefers_clean: bool
    ) -> None:
        self._sizes, self._times, self._period = sizes, times, period
        self._prefers_clean, self.now = prefers_clean, 0
        self.resident: dict[int, float] = {}
        """The time of each one's next use."""
        self.dirty: dict[int, int] = {}
        """The time of the last write to each that the slower tier has no copy of."""
        self._used = 0
        self._queues: dict[bool, list[tuple[float, int]]] = {False: [], True: []}
        """By whether they hold the clean tensors that may leave out of turn."""

    def add(self, tensor: int, now: int) -> None:
        times = self._times.get(tensor)
        later = next((time for time in reversed(times or ()) if time > now), None)
        due = later if later is not None else times[-1] + self._period if times else math.inf
        self.resident[tensor] = due
        self._used += self._sizes[tensor]
        is_preferred = self._prefers_clean and tensor not in self.dirty
        heapq.heappush(self._queues[is_preferred], (-due, tensor))

    def remove(self, tensor: int) -> None:
        if self.resident.pop(tensor, None) is not None:
            self._used -= self._sizes[tensor]

    def evict(self, room: int) -> list[_Write]:
        """Bring the tensors within `room`, and return what had to be written."""
        written = []
        while self._used > max(0, room):
            is_clean = eviction.is_better_to_drop(self._furthest(True), self._furthest(False))
            _, tensor = heapq.heappop(self._queues[is_clean])
            self.remove(tensor)
            if tensor in self.dirty:
                written.append((self.now - self.dirty.pop(tensor), self._sizes[tensor]))
        return written

    def _furthest(self, is_clean: bool) -> float:
        queue = self._queues[is_clean]
        while queue and self.resident.get(queue[0][1]) != -queue[0][0]:
            heapq.heappop(queue)
        return -queue[0][0] - self.now if queue else -math.inf
