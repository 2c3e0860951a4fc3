"""When eager operators are followed one by one, which costs some microseconds for each.

A guard decides before each call. `protect` has no calls, so it decides as the script goes.
"""

import time

from membridge._paging.context import PagingContext
from membridge._paging.policy.budget import reserve

_REACH = 1.5  # A call may take this many times the peak of the earlier ones.
_SPARE, _AMPLE = 256_000_000, 3
_HEAVY_OPERATOR = 2_000_000
"""Following costs under 2% of an operator that touches this many bytes of the host's memory."""
_LONG_RUN = 2000
"""After this many operators with no backward pass, a script is taken to have shown its needs."""
READING_SECONDS = 0.01
"""For this long, work that is not followed relies on a reading that showed ample memory."""
_SWITCH_SECONDS, _OPERATOR_SECONDS = 400e-6, 20e-6
_IDLE_SHARE, _MOST_ALLOWANCE = 0.01, 0.02


def room_for_a_trial(free: int, state: int) -> int:
    """The bytes that a step must fit in if it is to run with no pager, while `free` bytes are free.

    Its update may take two more copies of the `state`, which is its weights and their optimizer's.
    """
    return (free - _SPARE) // _AMPLE - 2 * state


def least_after_a_trial(free: int) -> int:
    """With this much free, a step that passed its trial still has twice what it needs."""
    return free - (free - _SPARE) // _AMPLE


class StepNeeds:
    """What the calls of one guarded step have taken, by pool."""

    def __init__(self) -> None:
        self._peaks: dict[str, int] = {}
        self._was_short = False
        self._runs = self._evictions = 0

    def learn(self, peaks: dict[str, int], was_short: bool, evictions: int) -> None:
        self._runs, self._was_short, self._evictions = self._runs + 1, was_short, evictions
        if self._runs == 2:  # The first run also made the optimizer's state and loaded kernels.
            self._peaks.clear()
        for pool, peak in peaks.items():
            self._peaks[pool] = max(peak, self._peaks.get(pool, 0))

    def must_follow(self, context: PagingContext, evictions: int) -> bool:
        """More `evictions` than at the last run mean that other work may have moved its weights."""
        if context.is_unfamiliar() or context.in_place or self._was_short:
            return True
        for pool, peak in self._peaks.items():
            if (free := context.free(pool)) is None or free - reserve(pool, free) < _REACH * peak:
                return True
        return evictions != self._evictions


class ScriptNeeds:
    """What the steps of a whole script have taken, and the largest input that they were given."""

    def __init__(self, context: PagingContext) -> None:
        self._context = context
        self._peaks: dict[str, int] = {}
        self._largest_input = self._operators = self._host_bytes = 0
        self._allowance, self._allowed_at, self._paid_for = _MOST_ALLOWANCE, time.perf_counter(), 0
        self.next_check = 0.0
        """By `time.perf_counter`. Until then, calls of layers are not looked at."""

    def saw_input(self, size: int) -> None:
        self._largest_input = max(self._largest_input, size)

    def has_run_long(self, operators: int) -> bool:
        return operators - self._operators >= _LONG_RUN

    def may_stop(self, peaks: dict[str, int], operators: int, host_bytes: int) -> bool:
        """A followed step has ended with no shortage. The counts are from the script's start."""
        self._peaks |= peaks
        count, size = operators - self._operators, host_bytes - self._host_bytes
        self._operators = self._paid_for = operators
        self._host_bytes = host_bytes
        return size < _HEAVY_OPERATOR * max(1, count) and self.is_ample()

    def may_follow_between(self, operators: int) -> bool:
        """While idle, following the code between calls of modules may take 1% of the time."""
        now = time.perf_counter()
        earned = _IDLE_SHARE * (now - self._allowed_at)
        spent = _OPERATOR_SECONDS * (operators - self._paid_for)
        self._allowance = min(self._allowance + earned - spent, _MOST_ALLOWANCE)
        self._allowed_at, self._paid_for = now, operators
        if self._allowance <= 0:
            return False
        self._allowance -= _SWITCH_SECONDS
        return True

    def is_ample(self, input_size: int = 0) -> bool:
        """Is there room for several steps on an input of this size?"""
        self.next_check = time.perf_counter() + READING_SECONDS
        growth = max(1.0, input_size / max(1, self._largest_input)) ** 2  # Attention is quadratic.
        return all(
            (self._context.free(pool) or 0) >= _SPARE + _AMPLE * growth * max(peak, input_size)
            for pool, peak in self._peaks.items()
        )
