"""What a guarded call does, top to bottom."""

from typing import Any

from membridge._errors import OutOfMemory, Skip
from membridge._guard import diagnosis, execution, outcomes
from membridge._guard.call import Call
from membridge._guard.failures import Failure, forget_frames
from membridge._guard.recovery import Ladder


def run(call: Call) -> Any:
    call.step.record.stats.calls += 1
    with call.step.monitor:
        try:
            outputs = _first_plan_that_fits(call)
        except Exception as error:
            if call.team is not None and call.outermost:
                call.team.withdraw(error)
            if not isinstance(error, Skip):
                raise
            reason = str(error) or "Skip was raised"
            forget_frames(error)
        else:
            outcomes.finished(call)
            return outputs
    return outcomes.skipped(call, reason)


def _first_plan_that_fits(call: Call) -> Any:
    ladder = Ladder(call)
    plan = ladder.first()
    while plan is not None:
        result = execution.attempt(call, plan)
        if not isinstance(result, Failure):
            ladder.succeeded(plan)
            return result
        plan = ladder.after(result)
    error = diagnosis.error(call, ladder.waited, ladder.stopped_by)
    if call.options.on_oom == "skip" and isinstance(error, OutOfMemory) and call.lasting is None:
        raise Skip(f"out of memory (cause: {error.cause})")
    raise error
