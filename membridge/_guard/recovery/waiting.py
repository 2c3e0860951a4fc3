"""Wait for other processes to give memory back."""

import time

from membridge._guard.plan import Plan
from membridge._guard.recovery.evidence import held_by_neighbours
from membridge._guard.recovery.progress import Recovery, Rung
from membridge._notices import log
from membridge._sizes import format_size

DEFAULT_WAIT = 300.0
_FIRST_SLEEP, _LONGEST_SLEEP = 0.25, 15.0


class Waiting(Rung):
    repeats = True

    def __init__(self) -> None:
        self._sleep, self._start = _FIRST_SLEEP, time.monotonic()

    def plans(self, recovery: Recovery) -> list[Plan]:
        wait = recovery.call.options.wait
        left = (DEFAULT_WAIT if wait is None else wait) - self.waited
        held = left > 0 and held_by_neighbours(recovery)
        if left <= 0 or (wait is None and not held):
            return []
        if self._sleep in (_FIRST_SLEEP, _LONGEST_SLEEP):
            others = f" (other processes hold {format_size(held)})" if held else ""
            log.warning(
                "membridge: `%s` is waiting up to %.3g s for memory%s. Ctrl-C stops it.",
                *(recovery.call.step.name, left, others),
            )
        time.sleep(min(self._sleep, left))
        self._sleep = min(2 * self._sleep, _LONGEST_SLEEP)
        self.waited = time.monotonic() - self._start
        recovery.checks.forget_shortage()
        return recovery.plans[:-1]
