"""The order of the remedies for running out of memory, and when to stop trying them."""

from collections import deque
from collections.abc import Callable

from membridge._diagnosis.causes import failing_pool
from membridge._errors import InexactSplit
from membridge._guard.call import Call
from membridge._guard.execution.executor import Executor
from membridge._guard.execution.failures import Failure
from membridge._guard.plan import Plan
from membridge._guard.recovery.paging_first import PagingFirst
from membridge._guard.recovery.progress import Recovery, Rung
from membridge._guard.recovery.rungs import NoBackup, Remembered, Smaller
from membridge._guard.recovery.sizing import Sizer, nearly_fits
from membridge._guard.recovery.stalls import Stalls
from membridge._guard.recovery.waiting import Waiting
from membridge._memory.readings import release_caches, usage
from membridge._paging.context import Tally

RUNGS: tuple[Callable[[], Rung], ...] = (Remembered, Smaller, Waiting, NoBackup)

_MOST_DOUBTFUL = 6


def is_needed(call: Call) -> bool:
    """False while nothing suggests that the call should not simply run whole."""
    return call.options.max_slice is not None or bool(call.step.remembered(Sizer).lessons)


class Ladder:
    """Gives one call its plans, each after the one before it has failed."""

    stopped_by: str | None = None
    """Why no more could be tried, if plans were left."""

    def __init__(self, call: Call, opened: bool = False) -> None:
        """`opened`: the call has been run whole already, which was the first rung's plan."""
        self.recovery = Recovery(call)
        self._reached: list[Rung] = [RUNGS[0]()] * opened
        self._queue: deque[Plan] = deque()
        self._paging = PagingFirst(self.recovery)

    @property
    def waited(self) -> float:
        return sum(rung.waited for rung in self._reached)

    def next(self) -> Plan | None:
        while self._queue or self._refill():
            plan, checks = self._queue.popleft(), self.recovery.checks
            if self._would_stall(plan):
                continue
            if not self.recovery.call.is_sliced_by(plan):
                return plan
            if plan.size > 2 and not self._may_fit(plan):  # The check would run that size too.
                continue
            if (exact := self._paging.instead_of(plan)) is not None:
                self._queue.appendleft(plan)
                if self._would_stall(exact):
                    continue
                return exact
            if not checks.allows(plan.size):
                if (exact := self._paging.instead_of(plan)) is None:
                    continue
                self._queue.appendleft(plan)
                return exact
            if plan.size <= checks.fewest_rows() or (
                self._may_fit(plan) and not self._would_stall(plan)
            ):
                return plan
        return None

    def again(self, plan: Plan, spoiled: str | None) -> Plan | None:
        """`plan` fitted, and showed something that the checks did not know."""
        if spoiled:
            name, reason = self.recovery.call.step.name, self.recovery.checks.refusal or spoiled
            raise InexactSplit(f"`{name}` cannot be split, nor run again: {reason}")
        self._queue.appendleft(plan)
        return self.next()

    def after(self, failure: Failure) -> Plan | None:
        self.recovery.failures.append(failure)
        self.recovery.call.step.record.stats.ooms += 1
        self.stopped_by = self._why_stop(failure)
        if self.stopped_by is not None:
            return None
        release_caches()
        # A bare guard's second run pages where the first did not, so it is no repeat.
        if (call := self.recovery.call).batch is not None or self.recovery.failures[1:]:
            call.step.remembered(Stalls).note(call, failure)
        return self.next()

    def _would_stall(self, plan: Plan) -> bool:
        recovery, stalls = self.recovery, self.recovery.call.step.remembered(Stalls)
        while recovery.checks.failures:
            stalls.note(recovery.call, recovery.checks.failures.pop())
        if not recovery.failures and plan == recovery.opening[-1]:
            return False  # Something has to be tried.
        return stalls.rule_out(recovery.call, plan)

    def _refill(self) -> bool:
        reached = self._reached
        if reached and reached[-1].repeats:
            self._queue += reached[-1].plans(self.recovery)
        while not self._queue and len(reached) < len(RUNGS):
            reached.append(RUNGS[len(reached)]())
            self._queue += reached[-1].plans(self.recovery)
        if self._queue and self.waited:  # There may be more memory now.
            self._paging = PagingFirst(self.recovery)
        return bool(self._queue)

    def _may_fit(self, plan: Plan) -> bool:
        recovery = self.recovery
        if recovery.checks.too_many and plan.size >= recovery.checks.too_many:
            return False  # The exactness check has run out of memory on no more rows than this.
        if not recovery.failures or plan == recovery.opening[-1]:
            return True
        # Under a host limit, XLA and Eigen abort the process if their scratch space does not fit.
        last, pools = recovery.failures[-1], usage().pools()
        host, on_host = pools["host"], failing_pool(last.text, pools) == "host"
        if not (on_host and host.limit and host.free and last.requested):
            return True
        return not nearly_fits(plan.size, last.plan.size, last.requested, host.free)

    def _why_stop(self, last: Failure) -> str | None:
        if not self.recovery.call.options.rerun:
            return last.irreversible or "rerun=False forbids a second run"
        if last.diagnosed is not None and self.recovery.call.batch is None:
            return last.irreversible or "the guard inside it has tried everything"
        if (
            sum(failure.doubtful is not None for failure in self.recovery.failures)
            >= _MOST_DOUBTFUL
        ):
            return "the error may have another cause"
        if last.after_vote:
            return last.irreversible or "the other ranks have moved on"
        shared = self.recovery.call.in_lockstep()
        return last.irreversible or (shared and f"one rank cannot try again alone under {shared}")

    def succeeded(self, plan: Plan, executor: Executor) -> None:
        """Remember what fitted, and say so if that is news."""
        recovery, step, waited = self.recovery, self.recovery.call.step, self.waited
        sizer, calls, slices = step.remembered(Sizer), step.record.stats.calls, executor.slices
        self._paging.succeeded(plan)
        # Later calls start from the slices that paging stood in for, and come to it again.
        fitted = self._queue[0] if self._paging.stood_in(plan) else plan
        changed = fitted != recovery.opening[-1] and (fitted is plan or bool(self._reached[1:]))
        if changed:
            sizer.learn(recovery.plans, fitted, recovery.call.row_bytes(), calls)
        if executor.tally != Tally():
            sizer.still_short(recovery.call.row_bytes(), calls)
        ways = [f"in {len(slices)} slices of up to {max(slices)} rows" if slices[1:] else "whole"]
        ways += ["with its activations spilled"] * plan.spill + ["with paging"] * plan.paged
        ways += ["with no copy of earlier gradients"] * (not plan.backup)
        how = ", ".join(ways + [f"after waiting {waited:.3g} s"] * bool(waited))
        if self._reached[1:]:
            step.record.say(
                ("recovered", plan, waited and calls), f"ran out of memory, and ran {how}"
            )
        elif changed:
            step.record.say(("grew", plan), f"has more memory again, and ran {how}")
