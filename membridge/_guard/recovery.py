"""What to try next when a step runs out of memory."""

import time
from collections.abc import Iterator

from membridge import _backends
from membridge._guard import causes, diagnosis, sizing
from membridge._guard.call import Call
from membridge._guard.record import log
from membridge._guard.sizing import Plan
from membridge._memory import oom, release
from membridge._memory.readings import release_caches
from membridge._sizes import format_size

DEFAULT_WAIT = 300.0
_FIRST_SLEEP, _LONGEST_SLEEP = 0.25, 15.0
_MOST_DOUBTFUL = 6


class Ladder:
    """Yields plans, each after the one before it failed: the remembered plan, then the same with
    caches released, smaller slices, spilling, waiting, and last no copy of earlier gradients."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._plans: list[Plan] = []
        self._relied_on: Plan | None = None
        self._recovering = False
        self.waited = 0.0

    def __iter__(self) -> Iterator[Plan]:
        for plan in self._in_order():
            call = self._call
            if call.batch is not None and plan.size < max(call.blocks()):
                call.check(plan.size)
                # The check has run a few rows, which spares a descent through hopeless sizes.
                if call.too_many and plan.size >= max(call.too_many, call.fewest_rows() + 1):
                    continue
            yield plan
            if self._must_stop():
                return
            release_caches()

    def _in_order(self) -> Iterator[Plan]:
        call, sizer = self._call, self._call.step.sizer
        rows = max(call.blocks())
        start = 0
        if sizer:
            self._plans = self._all_plans()
            tries, start = sizer.start(self._plans, call.row_bytes(), call.step.record.stats.calls)
            self._relied_on = self._plans[start]
            yield from tries
        else:
            self._relied_on = Plan(min(rows, call.most_rows() or rows))
        yield self._relied_on
        self._recovering = True
        self._plans = self._plans or self._all_plans()
        release()
        yield from self._descent(start)
        for _ in self._pauses():
            call.too_many = None
            yield from self._descent(0)
        if self._insurance_may_matter():
            yield from (plan for plan in self._plans if not plan.insured)

    def _descent(self, start: int) -> Iterator[Plan]:
        insured = [plan for plan in self._plans if plan.insured]
        yield from insured[min(start, len(insured) - 1) :]

    def _all_plans(self) -> list[Plan]:
        call = self._call
        sizes = sizing.sizes(max(call.blocks()), call.most_rows(), call.fewest_rows())
        state = call.found.state
        spill = call.options.spill is not False and any(
            steps.can_spill(state) for steps in _backends.parts("steps")
        )
        spilled = [Plan(sizes[-1], spill=True)] if spill else []
        return [*map(Plan, sizes), *spilled, Plan(sizes[-1], spill, insured=False)]

    def _must_stop(self) -> bool:
        failures, last = self._call.failures, self._call.failures[-1]
        return (
            last.lasting is not None
            or (last.diagnosed is not None and self._call.batch is None)
            or sum(failure.doubtful is not None for failure in failures) >= _MOST_DOUBTFUL
        )

    def _insurance_may_matter(self) -> bool:
        """Without the copy, a failure in backward spoils earlier gradients: so only with cause."""
        last = self._call.failures[-1]
        pool = last.pools.get(causes.failing_pool(last.text, last.pools))
        if not last.insurance or last.requested is None or pool is None or pool.free is None:
            return bool(last.insurance) and oom.memory_is_low()
        return last.requested <= pool.free + last.insurance

    def _pauses(self) -> Iterator[None]:
        call, sleep = self._call, _FIRST_SLEEP
        patience = DEFAULT_WAIT if call.options.wait is None else call.options.wait
        start = time.monotonic()
        while (left := patience - self.waited) > 0:
            held = diagnosis.held_by_neighbours(call)
            if call.options.wait is None and not held:
                return
            if sleep == _FIRST_SLEEP or sleep == _LONGEST_SLEEP:
                others = f" (other processes hold {format_size(held)})" if held else ""
                log.warning(
                    "membridge: `%s` is waiting up to %.0f s for memory%s. Ctrl-C stops it.",
                    *(call.step.name, left, others),
                )
            time.sleep(min(sleep, left))
            sleep = min(2 * sleep, _LONGEST_SLEEP)
            self.waited = time.monotonic() - start
            yield

    def succeeded(self, plan: Plan) -> None:
        """Remember what fitted, and say so if that is news."""
        call = self._call
        record = call.step.record
        if plan != self._relied_on:
            call.step.sizer.learn(self._plans, plan, call.row_bytes(), record.stats.calls)
        if self._recovering:
            record.say(("recovered", plan), f"ran out of memory, and ran {self._describe(plan)}")
        elif plan != self._relied_on:
            record.say(("grew", plan), f"has more memory again, and ran {self._describe(plan)}")

    def _describe(self, plan: Plan) -> str:
        slices = self._call.slices
        ways = [
            f"in {len(slices)} slices of up to {max(slices)} rows" if len(slices) > 1 else "whole"
        ]
        ways += ["with its activations spilled"] * plan.spill
        ways += ["with no copy of earlier gradients"] * (not plan.insured)
        return ", ".join(ways) + (f", after waiting {self.waited:.0f} s" if self.waited else "")
