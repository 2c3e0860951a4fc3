"""When the exactness check runs, and what follows from its verdict."""

import enum
from collections.abc import Hashable

from membridge._errors import InexactSplit
from membridge._guard import exactness
from membridge._guard.call import Call
from membridge._guard.exactness import Series, Verdict

_MOST_MODES, _MOST_PHASES, _MOST_OWED = 32, 8, 16


def before_slicing(call: Call, size: int) -> None:
    """Check on split calls 1, 2, 4, 8, ... of each mode, and set `call.verdict`."""
    table, mode = call.step.checks, _mode(call)
    if (checks := table.get(mode)) is None:
        if len(table) >= _MOST_MODES:
            del table[next(iter(table))]
        checks = table[mode] = Series()
    if call.verdict is None:
        checks.split_calls += 1
        due = checks.split_calls & (checks.split_calls - 1) == 0
    else:
        due = False
    # A check that could not run is owed, until this call shows that it still cannot.
    owed = not checks.verdict.ran and size >= 2 and checks.rounds < _MOST_OWED and not call.checked
    if due or owed:
        verdict = exactness.check(call, size, checks)
        checks.rounds, call.checked, call.too_many = checks.rounds + 1, True, verdict.too_many
        verdict.axes.update(checks.verdict.axes | verdict.axes)  # An output may be None at times.
        # A pass is no proof, so it does not clear a difference that was seen before.
        if not checks.verdict.differs and (verdict.ran or not checks.verdict.ran):
            checks.verdict = verdict
    call.verdict = checks.verdict
    if call.verdict.differs and call.options.inexact == "raise":
        del table[mode]
        raise InexactSplit(f"`{call.step.name}` cannot be split: {call.verdict.reason}.")


def fewest_rows(call: Call) -> int:
    """Batch norm needs two rows."""
    checks = call.step.checks.get(_mode(call)) if call.step.checks else None
    return 2 if checks and checks.verdict.batch_norm and len(call.blocks()) == 1 else 1


def _mode(call: Call) -> Hashable:
    """Training and evaluation may share a function, and only one of them be exact."""
    if call.mode is None:
        # A text may be a phase, such as "train". Many different ones are data.
        kinds: tuple[type, ...] = (
            bool,
            type(None),
            *((str, enum.Enum) if len(call.step.checks) < _MOST_PHASES else ()),
        )
        flags = [(name, x) for name, x in call.named.items() if isinstance(x, kinds)]
        call.mode = (*flags, *(steps.mode(call.found.state) for steps in call.backends))
    return call.mode


def report(call: Call, verdict: Verdict) -> None:
    """Say once where a split step may differ from a whole one."""
    record = call.step.record
    if verdict.exact is None:
        message = (
            f"is being split, and whether that changes its result is unknown: {verdict.reason}."
        )
        record.warn_once("unknown", message)
    elif not verdict.exact and call.options.inexact == "raise":
        record.warn_once("inexact", f"is being split, which changes its result: {verdict.reason}.")
    for name in verdict.per_slice[:1]:
        record.warn_once(
            "per slice",
            f"updates {name} once for each slice, so it differs from an unsplit run. Give metrics "
            "per-example values, or update them outside from the step's outputs.",
        )
