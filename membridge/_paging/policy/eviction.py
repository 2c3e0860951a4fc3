"""Which tensor should leave memory: the one whose next use is furthest away.

A program's uses come round in a cycle, so the tensor that was used longest ago is often the one
that is needed next. Instead, the time to each tensor's next use is learnt from the last time that
the program passed the same place. A place is the last two weights that operators have read, and
the operators since then. Shapes are no part of it, so the lesson holds when they change.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_CLEAN_WORTH = 4
_LEAST_PLACES, _PLACES_FOR_EACH_TENSOR = 20_000, 32
_Gap = tuple[int, bool, bool]
"""Its length, whether it ended with the tensor being freed, and whether the tensor left in it."""
_UNKNOWN: _Gap = 0, False, False


class NextUses:
    """A clock that counts operators, and the gaps between uses that were seen at each place."""

    def __init__(self) -> None:
        self.now = self.place = 0
        self._weights = -1, -1
        self._gaps: dict[int, _Gap] = {}
        self._older_gaps: dict[int, _Gap] = {}

    def advance(self, operator: int, weight: int | None, tensors: int) -> None:
        """An operator has run, and this many `tensors` are alive."""
        if len(self._gaps) > _LEAST_PLACES + _PLACES_FOR_EACH_TENSOR * tensors:
            self._older_gaps, self._gaps = self._gaps, {}
        self.now += 1
        if weight is not None and weight != self._weights[1]:
            self._weights = self._weights[1], weight
        self.place = hash((operator, self.place if weight is None else self._weights))

    def restart(self) -> None:
        """A backward pass has ended, which marks a place even in a program with no large weight."""
        self.place = 0

    def predict(self, use: int) -> tuple[int, bool, bool]:
        """The gap after this use, with its end in place of its length. An unknown one ends now."""
        length, is_freed, has_left = self._gaps.get(use) or self._older_gaps.get(use, _UNKNOWN)
        return self.now + length, is_freed, has_left

    def learn(self, use: int, then: int, left_at: int, is_freed: bool = False) -> None:
        """The tensor that had this use `then` is used or freed now."""
        self._gaps[use] = self.now - then + is_freed, is_freed, left_at >= then


def distance(due: int, now: int) -> int:
    """How far away a use is taken to be. One that is overdue recedes as time passes."""
    return due - now if due >= now else 2 * (now - due)


def is_better_to_drop(clean: float, furthest: float) -> bool:
    """From their distances: should a clean tensor leave before the one that is needed last?

    It saves one copy of two, and that is the copy which a forward pass would have to wait for.
    """
    return _CLEAN_WORTH * clean > furthest


def cost_of_leaving(size: int, is_chosen: bool, is_clean: bool) -> float:
    """For a tensor that leaves out of turn. One that `is_chosen` would soon have left anyway."""
    return size / 4 if is_chosen else size / 2 if is_clean else size


class Block(NamedTuple):
    address: int
    size: int
    cost: float
    """Of freeing it. It is infinite for a block that cannot be freed."""


def cheapest_stretch(segments: Iterable[Sequence[Block]], size: int) -> Sequence[Block]:
    """The neighbours in one segment that give `size` bytes at the least cost, if any do."""
    best: Sequence[Block] = ()
    least = math.inf
    for blocks in segments:
        start, length, cost = 0, 0, 0.0
        for end, block in enumerate(blocks, 1):
            if block.cost == math.inf:
                start, length, cost = end, 0, 0.0
                continue
            length, cost = length + block.size, cost + block.cost
            while start < end - 1 and length - (first := blocks[start]).size >= size:
                start, length, cost = start + 1, length - first.size, cost - first.cost
            if length >= size and cost < least:
                best, least = blocks[start:end], cost
    return best


def is_time_to_fetch(left_at: int, due: int, now: int) -> bool:
    """Has half of its absence passed? Sooner, what pushed it out would push it out again.

    In a forward pass, the absent tensor that is needed first is the one that has only just left.
    """
    return now - left_at >= due - now
