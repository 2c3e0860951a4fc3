"""How one call's recovery has gone so far: all that a rung may know."""

import functools
import sys
from collections.abc import Sequence

from membridge._guard.call import Call
from membridge._guard.checking.schedule import Checks
from membridge._guard.execution.failures import Failure
from membridge._guard.plan import Plan
from membridge._guard.recovery.sizing import Sizer
from membridge._slices.sizes import sizes


class Recovery:
    def __init__(self, call: Call) -> None:
        self.call, self.checks = call, Checks(call)
        self.failures: list[Failure] = []

    @functools.cached_property
    def plans(self) -> list[Plan]:
        """Every way to run this call, from the one that needs the most memory to the least."""
        call = self.call
        every = sizes(max(call.blocks()), call.most_rows(), self.checks.fewest_rows())
        last = self.paging_plans(every[-1])
        # Where no slice fits, the weights are the trouble, and each slice would page them again.
        at_once = [Plan(every[0], paged=True)] * (len(every) > 1 and last[-1].spill)
        return [
            *map(Plan, every),
            *at_once,
            *last,
            [Plan(every[-1]), *last][-1]._replace(backup=False),
        ]

    def paging_plans(self, size: int) -> list[Plan]:
        """Page what must go, and then all that can. A bare guard does the first unasked."""
        call = self.call
        spill = call.options.spill is not False and any(
            steps.can_spill(call.found.state) for steps in call.backends
        )
        return [Plan(size, paged=True)] * (call.batch is not None) + [
            Plan(size, spill=True)
        ] * spill

    @functools.cached_property
    def opening(self) -> list[Plan]:
        """The larger plans that are due for a try, and last the one that is expected to fit."""
        call, sizer = self.call, self.call.step.remembered(Sizer)
        if not sizer.lessons:
            return [Plan(min(max(call.blocks()), call.most_rows() or sys.maxsize))]
        larger, start = sizer.start(self.plans, call.row_bytes(), call.step.record.stats.calls)
        return [*larger, self.plans[start]]


class Rung:
    """One kind of remedy. The ladder makes one for the call, when it gets that far."""

    repeats = False
    """It is asked again when its plans have failed, until it has none."""
    waited = 0.0

    def plans(self, recovery: Recovery) -> Sequence[Plan]:
        raise NotImplementedError
