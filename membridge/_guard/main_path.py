"""What a guarded call does, top to bottom."""

from typing import Any

from membridge import _tree
from membridge._errors import Error, OutOfMemory, Skip
from membridge._guard import diagnosis
from membridge._guard.attempt import running
from membridge._guard.call import Call
from membridge._guard.failures import Failure, forget_frames
from membridge._guard.record import Last
from membridge._guard.recovery import Ladder
from membridge._guard.values import is_gone


def run(call: Call) -> Any:
    call.step.record.stats.calls += 1
    with call.step.monitor:
        try:
            outputs = _first_plan_that_fits(call)
        except Skip as skip:
            reason = str(skip) or "Skip was raised"
            forget_frames(skip)
        else:
            _report_result(call)
            return outputs
    return _skip(call, reason)


def _first_plan_that_fits(call: Call) -> Any:
    ladder = Ladder(call)
    for plan in ladder:
        result = call.attempt(plan)
        if not isinstance(result, Failure):
            ladder.succeeded(plan)
            return result
        call.failures.append(result)
        call.step.record.stats.ooms += 1
    error = diagnosis.error(call, ladder.waited)
    if call.options.on_oom == "skip" and isinstance(error, OutOfMemory) and call.lasting is None:
        raise Skip(f"out of memory (cause: {error.cause})")
    raise error


def _skip(call: Call, reason: str) -> Any:
    outermost = running.attempt is None
    if call.lasting is None:
        # Whether the whole batch would have been skipped too cannot be told from one slice.
        exact = not call.failures and len(call.slices) < 2
        last = Last("skipped", call.slices, len(call.failures), exact, reason)
        call.step.record.skipped(last, outermost)
    else:
        _report_late_skip(call, reason)
    if not outermost:
        assert running.attempt is not None
        running.attempt.skip(reason)
    fallback = call.options.fallback
    outputs = None if fallback is None else call.apply(fallback, call.args, call.kwargs)
    if any(map(is_gone, _tree.leaves(outputs))):
        raise Error(
            f"`{call.step.name}` cannot be skipped ({reason}): its inputs were donated, so "
            "fallback= has nothing to hand back. Stop donating them, or decide before the call."
        )
    return outputs


def _report_result(call: Call) -> None:
    step, verdict, retries = call.step, call.verdict, len(call.failures)
    step.completed += 1
    if call.not_skipped is not None:
        _report_late_skip(call, call.not_skipped)
    elif verdict is None or len(call.slices) < 2:
        step.record.finished(Last("whole", call.slices, retries))
    else:
        step.record.finished(Last("split", call.slices, retries, verdict.exact, verdict.reason))
        if verdict.exact is None:
            message = (
                f"is being split, and whether that changes the result is unknown: {verdict.reason}."
            )
            step.record.warn_once("unknown", message)
        elif not verdict.exact and call.options.inexact == "raise":
            step.record.warn_once(
                "inexact", f"is being split, which changes its result: {verdict.reason}."
            )
        for name in verdict.per_slice[:1]:
            step.record.warn_once(
                "per slice",
                f"updates {name} once for each slice, so it differs from an unsplit run. Give "
                "metrics per-example values, or update them outside from the step's outputs.",
            )


def _report_late_skip(call: Call, reason: str) -> None:
    reason = f"could not be skipped ({reason}), because {call.lasting}"
    call.step.record.finished(Last("whole", call.slices, len(call.failures), False, reason))
    call.step.record.warn(f"{reason}. With the update outside a guard(split=...), it can be.")
