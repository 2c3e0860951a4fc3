"""Which slice size to try: pure policy over plain numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from membridge._guard.plan import Plan

FIRST_PAUSE, LONGEST_PAUSE = 10, 80
"""Calls between tries of a larger size. The pause doubles while those tries fail."""


_SCRATCH = 48_000_000


@dataclass
class _Lesson:
    """What is known about rows of one size."""

    too_much: float
    """The least amount of data that did not fit at once."""
    tier: int
    learned_at: int
    pause: int = FIRST_PAUSE


class Sizer:
    """Remembers what fitted, by the amount of data, and decides when to try for more.

    Rows of different sizes are remembered apart, since memory need not grow in proportion.
    """

    def __init__(self) -> None:
        self.lessons: dict[int, _Lesson] = {}
        self._last_try = -FIRST_PAUSE

    def start(self, plans: Sequence[Plan], row_bytes: float, call: int) -> tuple[list[Plan], int]:
        """The larger plans worth a try on this call, and the index of the plan to rely on."""
        lesson = self.lessons.get(_bucket(row_bytes))
        if lesson is None:
            return [], 0
        safe = [x.tier == lesson.tier and x.size * row_bytes < lesson.too_much for x in plans]
        smallest = sum(not plan.tier for plan in plans) - 1
        index = safe.index(True) if any(safe) else sum(x.tier <= lesson.tier for x in plans) - 1
        due = call - lesson.learned_at >= lesson.pause and call - self._last_try >= FIRST_PAUSE
        if not (index and due):
            return [], index
        self._last_try = lesson.learned_at = call
        lesson.pause = min(2 * lesson.pause, LONGEST_PAUSE)
        # The whole batch goes first, so that one try is enough when all the memory is back.
        return list(dict.fromkeys([plans[0], plans[min(index - 1, smallest)]])), index

    def learn(self, plans: Sequence[Plan], fitted: Plan, row_bytes: float, call: int) -> None:
        """`fitted` worked, after a change of plan. What comes before it in `plans` is too much."""
        earlier = plans[: plans.index(fitted)]
        larger = [plan.size * row_bytes for plan in earlier if plan.tier == fitted.tier]
        if earlier:
            too_much = min(larger, default=math.inf)
            self.lessons[_bucket(row_bytes)] = _Lesson(too_much, fitted.tier, call)
        else:
            self.lessons.pop(_bucket(row_bytes), None)

    def still_short(self, row_bytes: float, call: int) -> None:
        """Paging had work to do, which shows without a try that no more would fit."""
        if (lesson := self.lessons.get(_bucket(row_bytes))) is not None:
            lesson.learned_at, lesson.pause = call, FIRST_PAUSE


class Setbacks:
    """Remembers the batches that paging could not run whole, and when to try again."""

    def __init__(self) -> None:
        self._lessons: dict[int, _Lesson] = {}

    def may_try(self, tier: int, amount: float, call: int) -> bool:
        lesson = self._lessons.get(tier)
        return not lesson or amount < lesson.too_much or call - lesson.learned_at >= lesson.pause

    def failed(self, tier: int, amount: float, call: int) -> None:
        old = self._lessons.get(tier)
        pause = min(2 * old.pause, LONGEST_PAUSE) if old else FIRST_PAUSE
        self._lessons[tier] = _Lesson(
            min(amount, old.too_much if old else amount), tier, call, pause
        )

    def fitted(self, tier: int, amount: float) -> None:
        if tier in self._lessons and amount >= self._lessons[tier].too_much:
            del self._lessons[tier]


def _bucket(row_bytes: float) -> int:
    return round(2 * math.log2(max(row_bytes, 1)))


def nearly_fits(size: int, failed_size: int, requested: int, free: int) -> bool:
    """Would `size` leave almost nothing, if the allocation that failed shrinks with the rows?"""
    return free - min(_SCRATCH, 0.7 * free) < requested * size / failed_size <= free
