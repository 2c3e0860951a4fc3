"""Where slices would change the result, the whole batch with paging goes before them."""

from membridge._guard.plan import Plan
from membridge._guard.recovery.progress import Recovery
from membridge._guard.recovery.sizing import Setbacks


class PagingFirst:
    def __init__(self, recovery: Recovery) -> None:
        self._recovery, self._tried = recovery, set[Plan]()

    def instead_of(self, sliced: Plan) -> Plan | None:
        """The paging plan to try before `sliced`, if there is one left that may fit."""
        recovery, call = self._recovery, self._recovery.call
        is_last_hope = recovery.checks.refusal is not None
        if not (is_last_hope or recovery.checks.prefers_paging(sliced.size)):
            return None
        setbacks, amount = call.step.remembered(Setbacks), self._amount()
        for plan in recovery.paging_plans(max(call.blocks())):
            due = setbacks.may_try(plan.tier, amount, call.step.record.stats.calls)
            if (due or is_last_hope) and plan not in self._tried:
                self._tried.add(plan)
                return plan
        return None

    def succeeded(self, plan: Plan) -> None:
        """`plan` ran the call, so paging that were tried before it did not."""
        step = self._recovery.call.step
        for tried in self._tried:
            if tried == plan:
                step.remembered(Setbacks).fitted(tried.tier, self._amount())
            else:
                step.remembered(Setbacks).failed(
                    tried.tier, self._amount(), step.record.stats.calls
                )

    def stood_in(self, plan: Plan) -> bool:
        return plan in self._tried

    def _amount(self) -> float:
        call = self._recovery.call
        return call.row_bytes() * max(call.blocks())
