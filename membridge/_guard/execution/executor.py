"""Running a call by one plan, whole or slice by slice: for real, or as a trial."""

import contextlib
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from membridge._arrays.protocol import Rows
from membridge._errors import InexactSplit, Skip
from membridge._guard.call import Call
from membridge._guard.execution import failures, losses
from membridge._guard.execution.attempt import Attempt, HasEffect
from membridge._guard.execution.context import AttemptContext
from membridge._guard.execution.failures import Failure
from membridge._guard.execution.python_state import PythonState
from membridge._guard.execution.slicer import Slicer, weight_of
from membridge._guard.plan import Plan
from membridge._guard.protocol import Observer
from membridge._objects.generators import Restore
from membridge._own_work import own_work
from membridge._paging import protocol as paging
from membridge._paging.context import PagingContext, Tally
from membridge._slices import merging, sizes
from membridge._slices.axes import Axes


class Overseer:
    """What the executor asks about an attempt in slices."""

    def fewest_rows(self) -> int:
        raise NotImplementedError

    def axes(self, plan: Plan) -> Axes:
        raise NotImplementedError

    def begin(self, attempt: Attempt) -> None:
        """The first slice is about to run."""

    def end(self, attempt: Attempt, outputs: Any) -> None:
        """The last has run. This may raise `Reconsider`."""


class Executor:
    """Runs one call as often as it is asked to. Its attributes tell of the latest real run."""

    irreversible: str | None = None
    """What it did that could not be undone."""
    unrepeatable: str | None = None
    skipped_outputs: Any = None
    """What it returned, if it was skipped for values that are not finite."""
    _runs = 0
    _failures = 0

    def __init__(self, call: Call) -> None:
        self._call, self.tally = call, Tally()
        self.slices: list[int] = [call.batch.rows] if call.batch else []

    def run(self, plan: Plan, overseer: Overseer | None = None) -> Any:
        """The outputs, or a `Failure`. Anything short of success is undone where it can be."""
        call = self._call
        attempt = Attempt(call, plan, call.is_sliced_by(plan), False, self._runs > 0)
        votes, self._runs = call.ranks and call.ranks.votes, self._runs + 1
        context, began = AttemptContext(attempt, self.tally, self._failures), time.monotonic()
        try:
            if attempt.sliced:
                result = failures.catch(self._run_sliced, attempt, context, overseer)
            else:
                result = failures.catch(self._run_whole, attempt, context)
            if isinstance(result, Failure):
                attempt.failed_in_optimizer = result.in_optimizer
                attempt.undo(for_rerun=True)
                self._failures += 1
                return replace(
                    result,
                    plan=plan._replace(size=min(plan.size, max(call.blocks()))),
                    rows=attempt.rows,
                    backup_bytes=attempt.backup_bytes,
                    irreversible=attempt.irreversible or attempt.unrepeatable,
                    culprit=context.culprit or result.culprit,
                    seconds=time.monotonic() - began,
                    after_vote=votes != (call.ranks and call.ranks.votes),
                )
            return result
        except BaseException as error:
            # A trainer's guard may try another way after any error.
            again = isinstance(error, failures.Reconsider | InexactSplit) or call.step.is_attached
            attempt.undo(for_rerun=again and not isinstance(error, Skip))
            self.skipped_outputs, attempt.outputs = attempt.outputs, None
            raise
        finally:
            self.irreversible, self.unrepeatable = attempt.irreversible, attempt.unrepeatable
            attempt.close()

    @contextlib.contextmanager
    def trial(self, plan: Plan, randomness: list[Restore] | None = None) -> Iterator[Attempt]:
        """An attempt that is always undone.

        With `randomness`, the generators are left to advance, and their restorers added to it.
        """
        attempt = Attempt(self._call, plan, sliced=True, trial=True, is_later=True)
        try:
            with _observed(attempt, AttemptContext(attempt, Tally(), 0)):
                yield attempt
                attempt.pending.settle()
        finally:
            if randomness is not None:
                randomness += attempt.hand_over_randomness()
            attempt.undo(for_rerun=True)
            attempt.close()
        if attempt.unrepeatable and self._call.options.inexact == "raise":
            raise HasEffect(attempt.unrepeatable)

    def _run_whole(self, attempt: Attempt, context: PagingContext) -> Any:
        call = self._call
        if call.batch is not None:
            self.slices = [call.batch.rows]
            if call.first and call.options.weight is not None:
                weight_of(call, call.args, call.kwargs)
        with _observed(attempt, context):
            outputs = attempt.run(call.args, call.kwargs)
            if call.first and call.batch and call.batch.rows and outputs is not None:
                merging.check_rules(outputs, call.options.merge, call.batch.rows)
            attempt.observers[0].finish(outputs)
            return self._finish(attempt, outputs)

    def _run_sliced(self, attempt: Attempt, context: PagingContext, overseer: Overseer) -> Any:
        blocks, slicer = self._call.blocks(), Slicer(self._call)
        cuts = sizes.slices(blocks, attempt.plan.size, overseer.fewest_rows())
        slices = [Rows(cut, blocks) for cut in cuts]
        self.slices, attempt.rows = [rows.size for rows in slices], slices[0]
        with own_work():
            merger = slicer.merger(overseer.axes(attempt.plan))
            with _observed(attempt, context):
                overseer.begin(attempt)
                outputs = run_slices(attempt, slicer, slices, merger)
                overseer.end(attempt, outputs)
                return self._finish(attempt, outputs)

    def _finish(self, attempt: Attempt, outputs: Any) -> Any:
        call = self._call
        attempt.outputs = outputs
        losses.skip_if_ruinous(attempt, outputs)
        attempt.pending.settle()
        if call.ranks is not None:
            outers = attempt.chain[1:]
            if not outers:
                call.ranks.returned(outputs)
            if (attempt.splits or not outers) and not any(x.splits or x.trial for x in outers):
                call.ranks.agree()
        attempt.outputs = None
        return outputs


def _observed(attempt: Attempt, context: PagingContext) -> Attempt:
    """In the block of what this returns, the backends page for the attempt and observe it."""
    observers: list[Observer] = [PythonState(attempt)]
    for steps in attempt.call.backends:
        observers.append(steps.Observer(attempt))
    attempt.observers, attempt.pagers = observers, paging.Pagers(context)
    return attempt


def run_slices(
    attempt: Attempt,
    slicer: Slicer,
    slices: list[Rows],
    merger: merging.Merger,
    next_seed: Callable[[int], int] = int,
    factor: float = 1.0,
) -> Any:
    """The merged outputs. `next_seed(index)` is called before each slice, for its random keys."""
    returned = set()
    for index, (rows, share, scale) in enumerate(slicer.weigh(slices)):
        attempt.rows = rows
        arguments = slicer.arguments(rows, next_seed(index), raw_keys=attempt.trial)
        outputs = attempt.run_slice(*arguments, scale * factor)
        if scale:
            returned.add(outputs is not None)
        if len(returned) > 1:
            raise Skip("the function returned None for some of its slices")
        merger.add(outputs, rows, share)
        del outputs, arguments  # Or they would stay alive through the next slice.
    merged = merger.result()
    for observer in attempt.observers:
        observer.finish(merged)
    return merged
