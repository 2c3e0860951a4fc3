"""Gathering the evidence on a step that does not fit, and writing the `OutOfMemory`."""

import sys
from typing import Any

from membridge._arrays import trees
from membridge._arrays.values import bytes_of, shape_of
from membridge._diagnosis import causes, gathering, message
from membridge._diagnosis.causes import Batch, Evidence
from membridge._diagnosis.inventory import Inventory
from membridge._diagnosis.stack import Stack
from membridge._guard.call import Call
from membridge._guard.execution.failures import Failure
from membridge._guard.recovery.progress import Recovery
from membridge._memory.data_limit import host_caps
from membridge._sizes import format_size


def held_by_neighbours(recovery: Recovery) -> int:
    try:
        return causes.held_by_neighbours(gathering.evidence_of(recovery.failures[-1]))
    except Exception:  # With no memory to ask with, there is no known reason to wait.
        return 0


def error(recovery: Recovery, waited: float, stopped_by: str | None) -> Exception:
    """What to raise when every plan has failed. A failure to diagnose never hides the first."""
    name, first, last = recovery.call.step.name, recovery.failures[0], recovery.failures[-1]
    if all(failure.doubtful for failure in recovery.failures) and first.doubtful:
        return first.doubtful
    if last.diagnosed is not None and last.irreversible is None:
        return last.diagnosed
    try:
        with host_caps.lifted():  # The search needs memory of its own.
            tried = _tried(recovery, waited, stopped_by)
            return message.write(name, _evidence(recovery), last, tried, first.text)
    except Exception:
        return message.unknown(name, first.text)


def _evidence(recovery: Recovery) -> Evidence:
    call, last, found = recovery.call, recovery.failures[-1], Inventory()
    pool = gathering.evidence_of(last).pool
    found.add(call.named.items(), "data", lasts=True)
    leftover = Stack(None, sys._getframe()).add_variables(found, pool, all_last=True)
    found.add(((type(each).__name__, each) for each in call.found.state), "data", lasts=True)
    found.keep_resident()
    leak = call.step.monitor.leak()
    return gathering.evidence_of(
        last,
        found,
        phase=last.phase or "step",
        batch=_sliced_batch(recovery) if call.batch else _unsliced_batch(call),
        leftover=leftover,
        leak=leak and str(leak),
    )


def _sliced_batch(recovery: Recovery) -> Batch:
    call, last = recovery.call, recovery.failures[-1]
    assert call.batch is not None
    rows = last.rows.indices() if last.rows else range(call.batch.rows)
    never_shrank = _never_shrank(call, recovery.failures)
    if not rows or len(rows) >= 2 * recovery.checks.fewest_rows() * len(call.blocks()):
        advice = "Set max_slice={rows}, so that the step starts smaller."
        if recovery.checks.refusal is not None or call.step.effect is not None:
            advice = "Use a batch of {rows}."
        return Batch(len(rows), bool(rows), advice, never_shrank=never_shrank)
    part = call.batch.take(last.rows) if last.rows else call.batch.parts
    which = f"Row {rows[0]}" if len(rows) == 1 else f"The slice of rows {list(rows)}"
    example = f"{which} of this batch ({_sizes(part)})"
    return Batch(len(rows), False, _example_advice(call), example, never_shrank)


def _never_shrank(call: Call, failures: list[Failure]) -> bool:
    """Did a small part of the batch's data lack nearly as much as a far larger one?"""
    last = next((x for x in reversed(failures) if x.size), failures[-1])
    if call.batch is None or last.rows is None or last.size is None:
        return False
    part = sum(map(bytes_of, trees.leaves(call.batch.take(last.rows))))
    larger = [x.size for x in failures if x.size and x.plan.size >= 4 * last.plan.size]
    return bool(larger) and 4 * part <= call.batch.nbytes() and last.size >= 0.4 * max(larger)


def _unsliced_batch(call: Call) -> Batch:
    """A bare guard was not told which arguments are the batch."""
    named = {n: x for n, x in call.named.items() if not any(x is y for y in call.found.state)}
    rows, axis, names = gathering.rows_of(named)
    if not names:
        advice = "If it fetches a batch, pass that in as an argument, and name it in split=."
        return Batch(advice="" if named else advice)
    if rows == 1:
        example = f"Row 0, the only one in this batch ({_sizes({n: named[n] for n in names})}),"
        return Batch(1, False, _example_advice(call), example)
    split = ", ".join(f'"{name}"' + f": {axis}" * bool(axis) for name in names)
    split = f"{{{split}}}" if axis else f"({split})" if names[1:] else split
    advice = call.step.batch_advice or (
        f"Use a batch of {{rows}}, or slices: @membridge.guard(split={split}) on a function that "
        "computes the gradients, with the update left outside it. The guard checks whether slices "
        "give the same result."
    )
    return Batch(rows, True, advice)


def _sizes(parts: dict[str, Any]) -> str:
    leaves = [
        (trees.describe(n, path), x) for n, part in parts.items() for path, x in trees.walk(part)
    ]
    total = sum(bytes_of(leaf) for _, leaf in leaves)
    name, largest = max(leaves, key=lambda pair: bytes_of(pair[1]))
    return f"{format_size(total)} of data, with {name} of shape {shape_of(largest)}"


def _example_advice(call: Call) -> str:
    if call.options.spill is False:
        return "Leave spill= on, so that the step can keep its activations elsewhere."
    return (
        'Shorten or crop examples of this size, or pass on_oom="skip" to leave their batches out.'
    )


def _tried(recovery: Recovery, waited: float, stopped_by: str | None) -> str:
    call = recovery.call
    plans, devices = [failure.plan for failure in recovery.failures], len(call.blocks())
    whole = max(call.blocks())
    tried = ["the whole batch" if call.batch else "the step"] * (plans[0].size >= whole)
    tried += ["releasing caches"] * (len(plans) > 1)
    if sizes := sorted({plan.size * devices for plan in plans if plan.size < whole}, reverse=True):
        tried.append(f"slices of {', '.join(map(str, sizes))}")
    tried += ["spilling activations"] * any(plan.spill for plan in plans)
    tried += [f"waiting {waited:.0f} s"] * bool(waited)
    tried += ["no copy of earlier gradients"] * any(not plan.backup for plan in plans)
    tried += [f"nothing more, since {stopped_by}"] * bool(stopped_by)
    return "; ".join(tried)
