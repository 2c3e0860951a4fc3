"""How a call ends: what is recorded, what is said, and what a skipped call returns."""

import operator
from typing import Any

from membridge._arrays import trees
from membridge._arrays.values import is_gone
from membridge._errors import Error
from membridge._guard.call import Call
from membridge._guard.checking import schedule
from membridge._guard.execution.attempt import running
from membridge._guard.execution.executor import Executor
from membridge._guard.record import MOVED, Last, Record
from membridge._guard.recovery.progress import Recovery
from membridge._paging.context import Tally
from membridge._sizes import format_size

_COUNTS = operator.attrgetter(*MOVED, "recovered")


def finished(call: Call, executor: Executor, recovery: Recovery | None) -> None:
    record, slices = call.step.record, executor.slices
    retries = len(recovery.failures) if recovery else 0
    record.completed += 1
    if recovery is None or (verdict := recovery.checks.verdict) is None or len(slices) < 2:
        record.finished(Last("whole", slices, retries))
    else:
        record.finished(Last("split", slices, retries, verdict.exact, verdict.reason))
        schedule.report(call, verdict)
    if any(_COUNTS(executor.tally)):
        report_paging(record, executor.tally)


def report_paging(record: Record, tally: Tally) -> None:
    record.stats.ooms += tally.recovered
    sizes = {name: getattr(tally, name) for name in MOVED}
    if sizes := {name: size for name, size in sizes.items() if size}:
        vars(record.last).update(sizes)
        done = " and ".join(f"{name} {format_size(size)}" for name, size in sizes.items())
        record.say(tuple(sizes), f"was short of memory, and {done}")


def skipped(
    call: Call, executor: Executor, recovery: Recovery | None, reason: str, outputs: Any
) -> Any:
    """`outputs` are the function's own, if it ran to its end."""
    if executor.irreversible is not None:
        raise Error(
            f"`{call.step.name}` could not be skipped ({reason}), because {executor.irreversible}. "
            "Decide before the update, or move the update out of the guarded function."
        )
    retries = len(recovery.failures) if recovery else 0
    # Whether the whole batch would have been skipped too cannot be told from one slice.
    exact = not retries and len(executor.slices) < 2
    call.step.record.skipped(
        Last("skipped", executor.slices, retries, exact, reason), call.outermost
    )
    if running.attempt is not None:
        running.attempt.skip(reason)
    if call.step.is_attached:
        return outputs
    fallback = call.options.fallback
    outputs = None if fallback is None else call.apply(fallback, call.args, call.kwargs)
    if any(map(is_gone, trees.leaves(outputs))):
        raise Error(
            f"`{call.step.name}` cannot be skipped ({reason}): its inputs were donated, so "
            "fallback= has nothing to hand back. Stop donating them, or decide before the call."
        )
    return outputs
