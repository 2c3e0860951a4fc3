"""One equation of a step as the pager would take it: a jitted call is opened and cut."""

import functools
import itertools
import sys
from collections.abc import Hashable
from typing import Any

from membridge.backend import LEAST_VIEW, Machine, Segment, Stage, Trace, merge
from membridge.backend import compiled_policy as policy
from membridge_jax.estimate import kernels
from membridge_jax.paging import streams
from membridge_jax.paging.devices import Devices
from membridge_jax.paging.pieces import Pieces
from membridge_jax.reader import equations, tiles
from membridge_jax.reader.equations import nbytes
from membridge_jax.reader.fusing import Fused
from membridge_jax.reader.graph import Value, total
from membridge_jax.reader.keys import Keys
from membridge_jax.reader.opening import open_jaxpr

_COMPILED = 16_000_000  # What compiled segments keep of the host's memory.
_OPENED = ("scan", "while", "cond", "shard_map")
_UNDECIDED = (None,) * 1000  # Which branch a `cond` takes depends on the data, so it stays whole.


def stage(equation: Any, peak: int, allocated: int, machine: Machine) -> Stage:
    """`allocated` is the part of the `peak` that the equation itself adds.

    Every array may wait in the slower tier, so none counts as resident.
    """
    touched = sum(nbytes(var.aval) for var in (*equation.invars, *equation.outvars))
    seconds = machine.seconds(equations.flops(equation), touched)
    if equation.primitive.name not in ("jit", "pjit"):
        whole = Trace([Segment((), (), seconds, max(touched, allocated))], [])
        return Stage(peak, seconds, lambda grain: whole, 0, _reserve)
    keys, compiled = Keys(), dict[Hashable, int]()
    rules, devices = tiles.Rules(keys), Devices([kernels.device()], False, ())

    @functools.cache
    def trace(grain: policy.Grain) -> Trace:
        choices = _UNDECIDED, keys, lambda scan: False, grain.streams
        graph = open_jaxpr(equation.params["jaxpr"], None, grain.segment, *choices)
        streams.mark_loops(graph, grain, _can_stream)
        graph = tiles.tiled(graph, rules, (), grain, devices, _can_stream)
        pieces = Pieces(graph, grain.segment, sys.maxsize)
        operations = pieces.operations(on_host=True)
        cuts = pieces.cuts(operations)
        pairs = zip(operations.segments, pieces.fused, strict=True)
        timed = [
            _priced(segment, step, _scratch(step, compiled), machine) for segment, step in pairs
        ]
        merged = merge(operations._replace(segments=timed), cuts)
        streamed = [
            [pieces.numbers[value] for value in pieces.fused[span.start].operation.streamed]
            for span in cuts
        ]
        return _with_state_moving(merged.streaming(streamed), grain)

    seconds = sum(x.seconds for x in trace(policy.grains(policy.ample_for(peak))[0]).segments)
    return Stage(peak, seconds, trace, 0, _reserve)


def _can_stream(value: Value) -> bool:
    return value.region is None and value.size >= LEAST_VIEW


def _reserve(free: int) -> int:
    return policy.reserve_in_segments("host" if _on_host() else "device", free, _COMPILED)


def _on_host() -> bool:
    return bool(kernels.device().platform == "cpu")


def _scratch(step: Fused, compiled: dict[Hashable, int]) -> int:
    """XLA is asked about large operations, since some take several times their own tensors."""
    operation, equation = step.operation, step.operation.equation
    if operation.driven:  # Its body is planned only when it runs, so it counts as whole.
        return equations.scratch(equation)
    if equation is None or operation.cheap or operation.region or not operation.pure:
        return step.scratch
    if equation.primitive.name in _OPENED or not operation.is_equation:
        return step.scratch
    if operation.key not in compiled:
        is_large = total((*operation.reads, *operation.makes)) > policy.SMALL
        compiled[operation.key] = (is_large and kernels.scratch(equation)) or 0
    return step.scratch + compiled[operation.key]


def _priced(segment: Segment, step: Fused, scratch: int, machine: Machine) -> Segment:
    operation = step.operation
    flops = sum(op.flops for op in (operation, *step.inlined))
    itemsize = max((value.aval.dtype.itemsize for value in operation.reads), default=4)
    seconds = machine.seconds(flops, total((*step.reads, *operation.makes)), itemsize)
    for value in operation.streamed:
        seconds += value.size / (
            machine.link.out if value.maker is operation else machine.link.back
        )
    return segment._replace(seconds=seconds, scratch=scratch)


def _with_state_moving(trace: Trace, grain: policy.Grain) -> Trace:
    """The smallest arguments begin in memory, up to half of it, and the others are away."""
    made = {value for segment in trace.segments for value in segment.makes}
    inputs = sorted(trace.held.keys() - made, key=trace.sizes.__getitem__)
    totals = itertools.accumulate(trace.sizes[value] for value in inputs)
    away = {x for x, size in zip(inputs, totals, strict=True) if size > grain.room // 2}
    return trace._replace(held={}, kept=frozenset(trace.held), away=away)
