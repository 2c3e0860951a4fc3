"""Gathering the evidence on a shortage, for a guard and for an error that none has caught."""

import gc
from dataclasses import replace
from typing import Any

from membridge._arrays import trees
from membridge._arrays.rows import batch_among
from membridge._arrays.values import arrays_of, kind_of, shape_of
from membridge._diagnosis import causes, message, shortage
from membridge._diagnosis.causes import Batch, Cure, Evidence
from membridge._diagnosis.inventory import GRAPH, Inventory, total
from membridge._diagnosis.neighbours import neighbours
from membridge._diagnosis.shortage import Shortage
from membridge._diagnosis.stack import Stack, size_of
from membridge._errors import OutOfMemory
from membridge._growth.protocol import holdings
from membridge._memory import host, release, usage
from membridge._memory.data_limit import host_caps
from membridge._memory.protocol import backends
from membridge._memory.readings import release_caches

_GENERATE = (
    "Generate for {rows} rows at a time, and keep the replies in a list, since their lengths "
    "differ: `[row for part in ids.split({rows}) for row in model.generate(part)]`."
)
_SMALLER = "Use a batch of {rows}."
_ACCUMULATE = " Add up the gradients of several such batches, and the update stays the same."
_SHORTER = "Shorten or crop examples of this size."


def evidence_of(failure: Shortage, found: Inventory | None = None, **known: Any) -> Evidence:
    """Call it once the failed work has let go of its memory."""
    pools = usage().pools()
    pool = causes.failing_pool(failure.text, failure.pools or pools)
    idle = pools.get(pool) or failure.pools[pool]
    evidence = Evidence(pool, failure.pools.get(pool, idle), idle, failure.size, **known)
    if found is None:
        return evidence
    held = [x for x in (failure.held | found.holdings).values() if x.pool == pool]
    weights = sum(each.is_trained for each in held)
    reached = max(failure.weights_in_graph, found.weights_in_graph)
    fixes = [each.FRAGMENTATION_FIX for each in backends() if pool in each.devices()]
    return replace(
        evidence,
        holdings=held,
        states_per_weight=found.states_per_weight,
        progress=reached / weights if evidence.phase == "step" and 0 < reached < weights else 1.0,
        compiled=host_caps.compiled,
        neighbours=neighbours(pool, idle) if idle.others else [],
        fragmentation_fix=fixes[0] if fixes else "",
    )


def rows_of(named: dict[str, Any]) -> tuple[int, int, list[str]]:
    """The rows of a step's arguments, their axis, and the arguments that have them."""
    (rows, axis, _), names = batch_among(named)
    # The nodes of a graph depend on each other, through a list of edges or a square matrix.
    leaves = [leaf for leaf in trees.leaves(named) if len(shape_of(leaf)) == 2]
    has_edges = any(kind_of(x) == "integer" and shape_of(x)[0] == 2 for x in leaves)
    is_graph = has_edges and len({shape_of(x)[0] for x in leaves}) > 1
    is_graph |= (
        len(leaves) > 1
        and any(shape_of(x) == (rows, rows) for x in leaves[1:])
        and (shape_of(leaves[0]) != (rows, rows))
    )
    return (0, 0, []) if is_graph else (rows, axis, names)


def diagnosis(
    name: str,
    error: BaseException | None,
    culprit: tuple[str, int | None] | None = None,
    leak: str | None = None,
    paged: bool = True,
) -> OutOfMemory | None:
    """None unless `error` is for lack of memory. `paged` says that a pager was at work."""
    if isinstance(error, OutOfMemory):
        return error
    if not isinstance(error, Exception):
        return None
    with host_caps.lifted():  # The search needs memory of its own.
        if (failure := shortage.record(error, full_disk_too=True)) is None:
            return None
        try:
            failure = replace(failure, culprit=culprit)
            evidence = _of_traceback(error, failure, leak)
            tried = "paging, tiles and recomputing" if paged else ""
            if not paged and evidence.phase is not None:
                tried = "nothing. Without --no-protect, membridge pages what does not fit"
            return message.write(name, evidence, failure, tried, failure.text)
        except Exception:  # A failure to diagnose never hides the first.
            return message.unknown(name, failure.text)


def _of_traceback(error: Exception, failure: Shortage, leak: str | None) -> Evidence:
    stack = Stack(error, error.__traceback__ and error.__traceback__.tb_frame.f_back)
    pool, found = causes.failing_pool(failure.text, failure.pools), Inventory()
    leftover = stack.add_variables(found, pool, all_last=False)
    found.keep_resident()
    known = {"phase": failure.phase, "trains": stack.trains(), "batch": _batch(stack)}
    replaced, is_eager = stack.replaced_arguments(), stack.is_eager_gradient
    donated = size_of({name: x for name, x in stack.inputs().items() if name in replaced.values()})
    garbage = _garbage(pool)
    del stack
    shortage.forget_frames(error)
    release()
    evidence = evidence_of(
        replace(failure, held={}), found, leftover=leftover, garbage=garbage, leak=leak, **known
    )
    graph = (
        total(x for x in evidence.holdings if x.owner == GRAPH) + evidence.likely - evidence.least
    )
    savings = {
        "no_grad": 0 if evidence.trains else graph,
        "donate": donated,
        "jit": evidence.needs["activations"] if is_eager else 0,
    }
    positions = tuple(replaced) if len(replaced) != 1 else next(iter(replaced))
    cures = [
        Cure(savings[key], advice.format(positions))
        for backend in holdings()
        for key, advice in getattr(backend, "CURES", {}).items()
    ]
    return replace(evidence, cures=cures)


def _batch(stack: Stack) -> Batch:
    """An axis counts as rows only in the arguments of a step, or where the code declares it."""
    rows = stack.declared_batch_size()
    if rows is None and stack.in_library_loop and not stack.layers:
        return Batch(None)
    inputs = stack.inputs()
    is_flat = all(len(shape_of(x)) < 2 for x in trees.leaves(inputs) if arrays_of(x))
    rows = rows or (0 if is_flat else rows_of(inputs)[0])
    if rows > 1:
        smaller = _SMALLER + _ACCUMULATE * stack.trains()
        return Batch(rows, True, _GENERATE if stack.runs("^generate$") else smaller)
    return Batch(rows, False, _SHORTER * rows, "The only row of this batch")


def _garbage(pool: str) -> int:
    def used() -> int:
        release_caches()
        return host.used() if pool == "host" else usage().pools()[pool].used

    before = used()
    gc.collect()
    return max(0, before - used())
