"""What to say of memory that keeps growing."""

import re

from membridge._growth import gauge, places, source
from membridge._growth.census import Holder, Measure
from membridge._growth.findings import Finding
from membridge._sizes import format_size


def leak(holder: Holder, before: Measure, now: Measure, step: int, rate: float) -> Finding:
    path, location = "".join(holder.path), _location(holder, now)
    where = places.short(holder.scope.file)
    if location is not None:
        line = places.short(location)
        where = line if line.startswith(f"{where}:") else f"{where} (added to at {line})"
    holds, fix = _diagnosis(path, before, now)
    summary = f"`{path}` in {where} holds {holds}, growing {format_size(rate)} a step"
    return Finding("leak", summary, fix, step, path, location, round(rate), _steps_left(None, rate))


def unexplained(pool: str, since: int, step: int, rate: float) -> Finding:
    name = "Host memory" if pool in (gauge.HOST, gauge.HEAP) else f"Memory on {pool}"
    summary = (
        f"{name} has grown {format_size(rate)} a step for {step - since} steps, "
        "and no tensor that your variables hold explains it"
    )
    fix = "look for other objects that are kept, or a library's cache, with tracemalloc"
    left = _steps_left(pool, rate)
    return Finding("unexplained", summary, fix, step, None, None, round(rate), left)


def _diagnosis(path: str, before: Measure, now: Measure) -> tuple[str, str]:
    """What the holder holds, and what to do about it."""
    noun = "arrays" if now.only_numpy else "tensors"
    if now.tensors > before.tensors:
        if now.nodes:
            fix = "store `loss.item()`, or `.detach()` the tensors that you must keep"
            return f"{round(now.tensors):,} tensors with their graphs", fix
        fix = "store `float(value)` or a running total, or keep only the last few"
        return f"{round(now.tensors):,} {noun}", fix
    if now.chain:
        holds = f"a graph of {round(now.chain):,} nodes that reaches back through earlier steps"
        if now.elements:
            return holds, f"detach `{path}` before the next step uses it"
        return holds, "add `loss.item()` or `loss.detach()` to it, not the tensor with its graph"
    return (
        f"{round(now.elements):,} elements and gets longer",
        "keep a running total, or reset it at each epoch",
    )


def _location(holder: Holder, measure: Measure) -> str | None:
    """The line that adds to the holder, in its owner's class or where its variable lives."""
    names = [found[-1] for part in holder.path if (found := re.findall(r"[^\W\d]\w*", part))]
    file, function_line = holder.scope
    for name in reversed(names):
        searches = [(file, function_line), (file, None)]
        if measure.owner_file is not None and name == names[-1]:
            searches.insert(1, (measure.owner_file, None))
        for path, within in searches:
            if (line := source.line_that_grows(path, name, within)) is not None:
                return f"{path}:{line}"
    return None


def _steps_left(pool: str | None, rate: float) -> int | None:
    free = gauge.free(pool)
    return None if free is None or rate < 1 else int(free / rate)
