"""What a guarded call does, top to bottom."""

from collections.abc import Callable
from typing import Any

from membridge import _backends
from membridge._arrays import trees
from membridge._diagnosis.shortage import forget_frames
from membridge._errors import InexactSplit, OutOfMemory, Skip, UsageError
from membridge._guard import outcomes
from membridge._guard.call import Call
from membridge._guard.checking import schedule
from membridge._guard.execution.attempt import HasEffect, running
from membridge._guard.execution.executor import Executor
from membridge._guard.execution.failures import Failure, Reconsider
from membridge._guard.plan import WHOLE
from membridge._guard.ranks import RankCoordinator
from membridge._guard.recovery import evidence
from membridge._guard.recovery.ladder import Ladder, is_needed
from membridge._guard.signature import Args, Kwargs
from membridge._guard.step import Step
from membridge._objects.routes import GIVEN
from membridge._objects.threads import Callbacks
from membridge._slices.batch import Batch
from membridge._slices.custom import CustomBatch


def begin(
    step: Step, source: Any, function: Callable[..., Any], args: Args, kwargs: Kwargs
) -> Call:
    """Bind the arguments, find the state and count the rows."""
    options, named, done = step.options, step.signature.named(args, kwargs), step.record.completed
    roots = source, named, options.state, step.owner
    if deep := done & (done - 1) == 0:
        for name, value in named.items():
            trees.check_depth(value, name)
        found = step.finder.search(roots)
        if GIVEN not in found.routes.roots_with_state:
            _check_is_empty(options.state)
    else:
        found = step.finder.follow(roots, False)
    batch = None
    if axes := options.axes:
        parts = step.signature.pick(axes, named, step.name), axes, step.listed
        batch = CustomBatch(*parts, options.cutters) if options.cutters else Batch(*parts)
    backends, outer = _backends.parts("steps"), running.attempt
    ranks = outer.call.ranks if outer else None
    for steps in () if outer else backends:
        if ranks is None and (group := steps.group(found.state, step.remembered)) is not None:
            ranks = RankCoordinator(group, step)
    given = (step, options, source, function, args, kwargs, named, backends)
    return Call(*given, not done, deep, found, batch, ranks, not outer, Callbacks.of(backends))


def _check_is_empty(state: Any) -> None:
    if any(leaf is not None for leaf in trees.leaves(state)):
        raise UsageError(f"state= holds no model, optimizer, metric or array: {state!r}.")


def run(call: Call) -> Any:
    call.step.record.stats.calls += 1
    executor, ladder = Executor(call), None
    with call.step.monitor:
        try:
            if is_needed(call):
                outputs = _recover(ladder := Ladder(call), executor, None)
            elif isinstance(outputs := executor.run(WHOLE), Failure):
                outputs = _recover(ladder := Ladder(call, opened=True), executor, outputs)
        except Exception as error:
            if call.ranks is not None and call.outermost:
                call.ranks.withdraw(error)
            if not isinstance(error, Skip):
                raise
            reason, outputs = str(error) or "Skip was raised", executor.skipped_outputs
            forget_frames(error)
        else:
            outcomes.finished(call, executor, ladder.recovery if ladder else None)
            return outputs
    return outcomes.skipped(call, executor, ladder.recovery if ladder else None, reason, outputs)


def _recover(ladder: Ladder, executor: Executor, failure: Failure | None) -> Any:
    """The outputs of the first plan that fits."""
    recovery, checks = ladder.recovery, ladder.recovery.checks
    plan = ladder.next() if failure is None else ladder.after(failure)
    while plan is not None:
        try:
            result = executor.run(plan, checks)
        except Reconsider:
            result = Reconsider
        except HasEffect as effect:
            checks.met_effect(str(effect))
            result = Reconsider
        except Skip:
            if checks.verdict is not None and len(executor.slices) > 1:
                schedule.report(recovery.call, checks.verdict)  # The slices may be why.
            raise
        if result is Reconsider:  # Out here, where the traceback holds no slice's tensors.
            plan = ladder.again(plan, executor.irreversible or executor.unrepeatable)
            continue
        if not isinstance(result, Failure):
            ladder.succeeded(plan, executor)
            return result
        plan = ladder.after(result)
    if not recovery.failures:  # Only slices were on offer, and they were refused.
        raise InexactSplit(f"`{recovery.call.step.name}` cannot be split: {checks.refusal}")
    error = evidence.error(recovery, ladder.waited, ladder.stopped_by)
    if checks.refusal is not None and isinstance(error, OutOfMemory):
        refusal = f"cannot be split: {checks.refusal}"
        if recovery.call.options.on_oom == "skip" and executor.irreversible is None:
            raise Skip(f"out of memory, and it {refusal}")
        name = recovery.call.step.name
        raise InexactSplit(f"`{name}` does not fit whole, even with paging, and {refusal}\n{error}")
    skips = recovery.call.options.on_oom == "skip" and executor.irreversible is None
    if skips and isinstance(error, OutOfMemory):
        raise Skip(f"out of memory (cause: {error.cause})")
    raise error
