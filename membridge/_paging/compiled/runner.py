"""Running a program of segments within a budget, for the backends that compile whole steps."""

import time
from collections.abc import Callable, Collection
from typing import Any, TypeVar

from membridge._memory.oom import is_oom
from membridge._memory.readings import release_caches
from membridge._own_work import note_own_program
from membridge._paging.compiled.program import Program
from membridge._paging.compiled.values import Left, Values
from membridge._paging.context import PagingContext
from membridge._paging.policy.compiled import Margin
from membridge._planner import Schedule, plan
from membridge._sizes import format_size

T = TypeVar("T")

_WORTH_RELAXING = 1.1  # The budget must grow by this much before the plan is made again.
_WORTH_REPLANNING = 1.5  # And the measured times must change by this much.


class Runner:
    """Keeps a program's times and its plan from one run to the next, and none of its values."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._seconds: dict[int, float] = {}
        self._plan: tuple[int, Schedule] | None = None
        self._planned_with: tuple[float, ...] = ()
        self._planned_away: Collection[int] = ()
        self._runs, self._margin = 0, Margin()
        note_own_program()

    def schedule(
        self,
        context: PagingContext,
        budget: int,
        away: Collection[int] = (),
        copied: Collection[int] = (),
    ) -> Schedule:
        """The plan for a budget, which counts every value that is in memory, inputs too."""
        aim = budget - self._margin.size
        # A plan also serves inputs that start elsewhere, at the cost of some copies. So it is not
        # made again for each call of a step whose weights never settle in one tier.
        if {*away} != {*self._planned_away} and self._runs.bit_count() <= 2:
            self._plan = None
        if self._plan is None or not self._still_good(*self._plan, aim):
            trace = self._program.trace
            segments = [
                segment._replace(seconds=self._seconds.get(index, segment.seconds))
                for index, segment in enumerate(trace.segments)
            ]
            link = context.tiers.link(self._program.pool != "host")
            trace = trace._replace(segments=segments, away=away, copied=copied)
            self._plan = aim, plan(trace, aim, link)
            self._planned_with, self._planned_away = self._speeds(context), away
        return self._plan[1]._replace(fits=self._plan[1].peak <= budget)

    @staticmethod
    def _still_good(planned_for: int, schedule: Schedule, aim: int) -> bool:
        if aim < schedule.peak:
            return not schedule.fits
        evicts = any(kind in ("page", "replay") for kind, _ in schedule.actions)
        return not evicts or aim <= max(planned_for, schedule.peak) * _WORTH_RELAXING

    def run(
        self,
        context: PagingContext,
        inputs: dict[int, Any],
        budget: int,
        copies: dict[int, Callable[[], Any]] | None = None,
        left: Left | None = None,
    ) -> dict[int, Any]:
        """Run the program, and return the held and the kept values that end in memory.

        `copies` has what fetches each input that has a clean copy in the slower tier. Such an input
        is away unless it is in `inputs` too. Afterwards `copies` has those of the kept values.

        It empties `inputs`, so that those which nobody else holds can leave memory. If no schedule
        fits, it raises `MemoryError` before anything has run, and leaves `inputs` as they are.

        An input that somebody else refers to frees no memory by leaving. So `left` is told when it
        first does, perhaps on the copier thread, and can delete it or put the copy in its place.
        """
        copies = {} if copies is None else copies
        away, copied = copies.keys() - inputs.keys(), copies.keys() & inputs.keys()
        program, schedule = self._program, self.schedule(context, budget, away, copied)
        if not schedule.fits:
            what = program.describe(schedule.worst)
            context.too_large(what, self._own_bytes(schedule.worst))
            raise MemoryError(
                f"The step needs at least {format_size(schedule.peak)} while it runs {what}, "
                f"and has {format_size(max(0, budget))}."
            )
        if not self._runs:  # Segments compile on first use, which may be long after the first plan.
            note_own_program()
        limit = max(schedule.peak, budget - self._margin.size)
        with Values(program, context, inputs, copies, limit, left) as values:
            for number in self._planned_away:
                values.page(number)
            now = 0
            for kind, index in schedule.actions:
                if kind == "page":
                    values.page(index)
                elif kind == "fetch":
                    values.fetch(index)
                elif kind == "free":
                    values.free(index)
                else:
                    made = self._run_segment(context, values, index, now, limit)
                    if kind == "replay":
                        context.count(recomputed=made, seconds=self._seconds[index])
                    else:
                        now += 1
            ends = [value for value, end in program.trace.held.items() if end >= now]
            results = dict(zip(ends, values.get(ends), strict=True))
            results |= values.hand_over(program.trace.kept, copies)
        self._finished(context)
        return results

    def _run_segment(
        self, context: PagingContext, values: Values, index: int, now: int, limit: int
    ) -> int:
        program, segment = self._program, self._program.trace.segments[index]

        def retried(work: Callable[[], T], retriable: Callable[[], bool]) -> T:
            for last_try in (False, True):
                try:
                    return work()
                except Exception as error:
                    if not is_oom(error):
                        raise
                    if not last_try:
                        self._margin.failed(self._allocates(index), limit - values.level)
                        self._plan = None
                    if last_try or not retriable():
                        context.too_large(program.describe(index), self._own_bytes(index))
                        raise
                # Out here, the traceback no longer keeps what the failed work had allocated.
                context.count(recovered=1)
                values.page_all(segment.reads, now)
                release_caches()
            raise AssertionError

        values.settle(limit - self._allocates(index))
        arguments = retried(lambda: values.get(segment.reads), lambda: True)
        began = time.perf_counter()
        results = retried(
            lambda: program.run(index, list(arguments)), lambda: program.retriable(index)
        )
        # A first run includes the compile, and any run can be disturbed.
        seconds = time.perf_counter() - began
        self._seconds[index] = min(seconds, self._seconds.get(index, seconds))
        return values.put(segment.makes, results)

    def _allocates(self, index: int) -> int:
        trace = self._program.trace
        segment = trace.segments[index]
        return segment.scratch + sum(trace.sizes[value] for value in segment.makes)

    def _own_bytes(self, index: int) -> int:
        trace = self._program.trace
        reads = set(trace.segments[index].reads)
        return self._allocates(index) + sum(trace.sizes[value] for value in reads)

    def _finished(self, context: PagingContext) -> None:
        self._runs += 1
        self._margin.succeeded()
        if self._runs.bit_count() == 1:  # The measurements improve, less and less.
            pairs = zip(self._speeds(context), self._planned_with, strict=True)
            if any(max(pair) > _WORTH_REPLANNING * min(pair) for pair in pairs):
                self._plan = None

    def _speeds(self, context: PagingContext) -> tuple[float, ...]:
        """The measurements that a plan depends on most."""
        link = context.tiers.link(self._program.pool != "host")
        return sum(self._seconds.values()), *(link[:2] if link else (0, 0))
