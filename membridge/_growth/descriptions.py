"""What to say of a variable that keeps growing: what it holds, the line, and the cure."""

import re

from membridge._growth import gauge, places, source
from membridge._growth.findings import Finding, Kind
from membridge._growth.measures import Holder, Measure
from membridge._growth.protocol import Advice, gatherers
from membridge._growth.units import Unit
from membridge._sizes import count, format_size

_GATHER_FIX = "reduce each batch's results as they come, or take the data a part at a time"


def growing(
    kind: Kind,
    summary: str,
    fix: str,
    step: int,
    rate: float,
    unit: Unit,
    holder: str | None = None,
    location: str | None = None,
    pool: str | None = None,
) -> Finding:
    """A finding whose figures are in `unit`, with the time that is left at this rate."""
    free = gauge.free(pool)
    left = None if free is None or rate < 1 else int(free / rate * unit.size)
    step, rate = round(step * unit.size), round(rate / unit.size)
    return Finding(kind, summary, fix, step, holder, location, rate, left, unit.name)


def leak(holder: Holder, figure: str, now: Measure, step: int, rate: float, unit: Unit) -> Finding:
    path, scope = "".join(holder.path), holder.scope
    if scope.caller is not None:
        return _gathered(holder, now, step, rate, unit)
    advice = _diagnosis(holder, figure, now)
    location = now.cache.location if now.cache else None
    location = location or source.call_of(scope.file, advice.culprits) or location_of(holder, now)
    if "gradient" in now.traits:
        path += ".grad"
    summary = f"`{path}` in {_where(holder, location)} holds {advice.cause}"
    if is_hooks(holder):
        owner, hooks = "".join(holder.path[:-1]), count(round(now.items), "hook")
        summary = f"`{owner}` has {hooks} from {_where(holder, location)}, and they keep"
        summary += f" {format_size(now.bytes)}"
    if now.parts:
        summary += f", most of it in {' and '.join(f'`{part}`' for part in now.parts)}"
    summary += f", growing {unit.rate(rate)}"
    return growing("leak", summary, advice.fix, step, rate, unit, path, location)


def stale_graph(holder: Holder, now: Measure, step: int, failed: bool) -> Finding:
    path, location = "".join(holder.path), location_of(holder, now)
    name = holder.path[0]
    why = "a backward pass that ran out of memory" if failed else "an earlier step"
    summary = f"`{path}` in {_where(holder, location)} still holds the graph of {why}"
    summary += f", {format_size(now.bytes)} that later steps cannot use"
    if "error" in now.traits:
        fix = f"keep `str(error)` in `{name}`, not the error with its traceback"
    elif failed:
        fix = f"set `{name} = None` where you catch the error"
    else:
        fix = f"compute `{name}` without gradients, or delete it after use"
    return Finding("leak", summary, fix, step, path, location)


def is_hooks(holder: Holder) -> bool:
    return holder.path[-1].startswith("._") and holder.path[-1].endswith("_hooks")


def is_cache(holder: Holder, now: Measure) -> bool:
    """Does it get an entry only for a key that it lacks? Models do not come back as keys."""
    if "weight" in now.traits or now.nodes:
        return False
    return now.cache is not None or source.fills_a_cache(location_of(holder, now))


def location_of(holder: Holder, measure: Measure | None = None) -> str | None:
    """The line that adds to the holder, in its owner's class or where its variable lives."""
    if holder.scope.caller is not None:  # A line in a library is none that the user can change.
        return holder.scope.caller
    named = (part for part in holder.path if not part.startswith(".<local"))
    names = [found[-1] for part in named if (found := re.findall(r"[^\W\d]\w*", part))]
    file, function_line = holder.scope.file, holder.scope.function_line
    searches = [(file, function_line), (file, None)]
    of_the_owner = [(measure.owner_file, None)] if measure and measure.owner_file else []
    for surely in (True, False):
        for name in reversed(names):
            for path, within in searches[:1] + of_the_owner * (name == names[-1]) + searches[1:]:
                if (line := source.line_that_grows(path, name, within, surely)) is not None:
                    return f"{path}:{line}"
    return None


def _where(holder: Holder, location: str | None) -> str:
    if holder.scope.caller is not None:
        return f"the library call at {places.short(holder.scope.caller)}"
    file = places.short(holder.scope.file)
    line = file if location is None else places.short(location)
    return line if line.startswith(file) else f"{file} (added to at {line})"


def _diagnosis(holder: Holder, figure: str, now: Measure) -> Advice:
    """What the holder holds, and the cure for that kind of holder."""
    path, traits, size = "".join(holder.path), now.traits, format_size(now.bytes)
    tensors = count(round(now.tensors), "tensor" if "tensor" in traits else "array")
    if now.cache is not None:
        holds = f"the arguments and results of {count(now.cache.now, 'call')} in its `lru_cache`"
        if "weight" in traits:
            fix = f"keep the result on the model, or call `{path}.cache_clear()` as you drop one"
            return Advice(f"{holds}, models among them", fix)
        return Advice(holds, "give the cache a small `maxsize`, or do not cache this function")
    if "metric" in traits:
        fix = "call its `.reset()` after each `compute()`"
        return Advice(f"every batch that the metric was given ({size})", fix)
    if is_hooks(holder):
        fix = "call `remove()` on the handle of every hook, forward and backward, once it is done"
        return Advice("hooks", f"{fix}, or register them once, outside the loop")
    if "error" in traits:
        holds = f"caught errors, whose tracebacks keep {size} of their functions' variables"
        return Advice(holds, "store `str(error)`, not the error")
    if "gradient" in traits:
        return Advice(
            "a graph that `create_graph=True` left on the gradient, and that reaches back through "
            "earlier steps",
            "clear gradients with `zero_grad()`, which sets them to None, or use `autograd.grad`",
            ("create_graph",),
        )
    if "cycle" in traits:
        return cycled(size)
    if "weight" in traits:
        fix = "keep each model's score, and save its weights to a file"
        return Advice(f"earlier models, with {size} of weights", fix)
    if "function" in traits and figure != "chain":
        fix = "register the hook or callback once, outside the loop, or remove it after use"
        return Advice(f"{count(round(now.items), 'function')} and what they refer to", fix)
    if figure == "chain":
        holds = f"a graph of {round(now.chain):,} nodes that reaches back through earlier steps"
        if now.elements:
            return Advice(holds, f"detach `{path}` before the next step uses it")
        return Advice(
            holds, "add `loss.item()` or `loss.detach()` to it, not the tensor with its graph"
        )
    if figure == "elements":
        fix = "keep a running total, or reset it at each epoch"
        return Advice(f"{round(now.elements):,} elements and gets longer", fix)
    if now.nodes:
        fix = "store `loss.item()`, or `.detach()` the tensors that you must keep"
        return Advice(f"{tensors} with their graphs", fix)
    if "view" in traits:
        holds = f"{tensors}, each a small view that keeps a larger one alive"
        return Advice(holds, "store a copy of the part that you need, not the slice itself")
    if is_cache(holder, now):
        fix = "bound it with `functools.lru_cache(maxsize=...)`, or keep the data in a `Store`"
        return Advice(f"a cache of {size} that is still filling", fix)
    if figure == "items":
        holds = count(round(now.items), f"`{now.item}` object" if now.item else "character")
        fix = "write them to a file as they come, or keep the last few in a `deque(maxlen=...)`"
        return Advice(f"{holds} ({size})", fix)
    fix = "keep only what you compute from them, or the last few in a `deque(maxlen=...)`"
    return Advice(tensors, fix)


def cycled(size: str) -> Advice:
    return Advice(
        f"{size} of batches, since `itertools.cycle` keeps every item that it has given",
        "go over the loader again in a loop of your own: `while True: yield from loader`",
        ("cycle",),
    )


def _gathered(holder: Holder, now: Measure, step: int, rate: float, unit: Unit) -> Finding:
    """For a variable of a library's loop, such as a trainer's evaluation."""
    scope, path = holder.scope, holder.path[0]
    assert scope.caller is not None
    advice = gatherers().get(scope.module) or Advice("it gathers each batch's results", _GATHER_FIX)
    location = source.call_of(scope.caller.rpartition(":")[0], advice.culprits) or scope.caller
    summary = (
        f"{places.short(location)}: `{path}` in {scope.module} holds {format_size(now.bytes)}, "
        f"growing {unit.rate(rate)}: {advice.cause}"
    )
    return growing("leak", summary, advice.fix, step, rate, unit, path, location)
