"""What to try next when a step runs out of memory."""

import itertools
import time
from collections.abc import Iterator, Sequence

from membridge._guard import causes, checks, diagnosis, sizing
from membridge._guard.call import Call
from membridge._guard.failures import Failure
from membridge._guard.record import log
from membridge._guard.sizing import WHOLE, Plan
from membridge._memory import oom
from membridge._memory.readings import release, release_caches, usage
from membridge._sizes import format_size

DEFAULT_WAIT = 300.0
_FIRST_SLEEP, _LONGEST_SLEEP = 0.25, 15.0
_MOST_DOUBTFUL = 6


class Ladder:
    """Gives plans, each after the one before it has failed."""

    waited = 0.0
    stopped_by: str | None = None
    """Why no more could be tried, if plans were left."""
    _recovering = False
    _plans: Sequence[Plan] = ()
    _relied_on = WHOLE
    _start = 0
    _rest: Iterator[Plan] | None = None

    def __init__(self, call: Call) -> None:
        self._call = call

    def first(self) -> Plan | None:
        call = self._call
        if call.options.max_slice is None and not call.step.sizer.lessons:
            return WHOLE
        self._rest = itertools.chain(self._opening(), self._recovery())
        return self._next(self._rest)

    def after(self, failure: Failure) -> Plan | None:
        call = self._call
        call.failures.append(failure)
        call.step.record.stats.ooms += 1
        self.stopped_by = self._why_stop()
        if self.stopped_by is not None:
            return None
        release_caches()
        self._rest = self._rest or self._recovery()
        return self._next(self._rest)

    def _next(self, plans: Iterator[Plan]) -> Plan | None:
        call = self._call
        for plan in plans:
            if call.is_sliced_by(plan):
                checks.before_slicing(call, plan.size)
                if plan.size > checks.fewest_rows(call) and self._is_not_worth_trying(plan):
                    continue
            return plan
        return None

    def _opening(self) -> Iterator[Plan]:
        """What is expected to fit, after any larger size that is due for a try."""
        call, sizer = self._call, self._call.step.sizer
        if sizer.lessons:
            self._plans, calls = self._all_plans(), call.step.record.stats.calls
            larger, self._start = sizer.start(self._plans, call.row_bytes(), calls)
            self._relied_on = self._plans[self._start]
            yield from larger
        else:
            self._relied_on = Plan(min(max(call.blocks()), call.most_rows() or 0))
        yield self._relied_on

    def _recovery(self) -> Iterator[Plan]:
        call = self._call
        self._recovering, self._plans = True, self._plans or self._all_plans()
        self._relied_on = self._plans[self._start]
        *insured, uninsured = self._plans
        release()
        yield from insured[min(self._start, len(insured) - 1) :]  # The same, smaller, spilled.
        for _ in self._pauses():
            call.checked, call.too_many = False, None
            yield from insured
        if self._insurance_may_matter():
            yield uninsured

    def _all_plans(self) -> list[Plan]:
        call = self._call
        sizes = sizing.sizes(max(call.blocks()), call.most_rows(), checks.fewest_rows(call))
        spill = call.options.spill is not False and any(
            steps.can_spill(call.found.state) for steps in call.backends
        )
        spilled = [Plan(sizes[-1], spill=True)] if spill else []
        return [*map(Plan, sizes), *spilled, Plan(sizes[-1], spill, insured=False)]

    def _is_not_worth_trying(self, plan: Plan) -> bool:
        call = self._call
        if call.too_many and plan.size >= call.too_many:  # The check's few rows were too many.
            return True
        if not call.failures or plan == self._relied_on:
            return False
        # Under a host limit, XLA and Eigen abort the process if their scratch space does not fit.
        last, pools = call.failures[-1], usage().pools()
        host, on_host = pools["host"], causes.failing_pool(last.text, pools) == "host"
        if not (on_host and host.limit and host.free and last.requested):
            return False
        return sizing.nearly_fits(plan.size, last.plan.size, last.requested, host.free)

    def _why_stop(self) -> str | None:
        call, last = self._call, self._call.failures[-1]
        if last.diagnosed is not None and call.batch is None:
            return last.lasting or "the guard inside it has tried everything"
        if sum(failure.doubtful is not None for failure in call.failures) >= _MOST_DOUBTFUL:
            return "the error may have another cause"
        if last.after_vote:
            return last.lasting or "the other ranks have moved on"
        lockstep = call.in_lockstep()
        return last.lasting or (lockstep and f"one rank cannot try again alone under {lockstep}")

    def _insurance_may_matter(self) -> bool:
        """Without the copy, a failure in backward spoils earlier gradients: so only with cause."""
        last = self._call.failures[-1]
        pool = last.pools.get(causes.failing_pool(last.text, last.pools))
        if not last.insurance or last.requested is None or pool is None or pool.free is None:
            return bool(last.insurance) and oom.memory_is_low()
        return last.requested <= pool.free + last.insurance

    def _pauses(self) -> Iterator[None]:
        call, sleep, start = self._call, _FIRST_SLEEP, time.monotonic()
        patience = DEFAULT_WAIT if call.options.wait is None else call.options.wait
        while (left := patience - self.waited) > 0:
            held = diagnosis.held_by_neighbours(call)
            if call.options.wait is None and not held:
                return
            if sleep in (_FIRST_SLEEP, _LONGEST_SLEEP):
                others = f" (other processes hold {format_size(held)})" if held else ""
                log.warning(
                    "membridge: `%s` is waiting up to %.3g s for memory%s. Ctrl-C stops it.",
                    *(call.step.name, left, others),
                )
            time.sleep(min(sleep, left))
            sleep, self.waited = min(2 * sleep, _LONGEST_SLEEP), time.monotonic() - start
            yield

    def succeeded(self, plan: Plan) -> None:
        """Remember what fitted, and say so if that is news."""
        call, record = self._call, self._call.step.record
        if plan != self._relied_on:
            call.step.sizer.learn(self._plans, plan, call.row_bytes(), record.stats.calls)
        if self._recovering:
            record.say(
                ("recovered", plan, self.waited and record.stats.calls),
                f"ran out of memory, and ran {self._describe(plan)}",
            )
        elif plan != self._relied_on:
            record.say(("grew", plan), f"has more memory again, and ran {self._describe(plan)}")

    def _describe(self, plan: Plan) -> str:
        slices = self._call.slices
        ways = [f"in {len(slices)} slices of up to {max(slices)} rows" if slices[1:] else "whole"]
        ways += ["with its activations spilled"] * plan.spill
        ways += ["with no copy of earlier gradients"] * (not plan.insured)
        return ", ".join(ways) + (f", after waiting {self.waited:.3g} s" if self.waited else "")
