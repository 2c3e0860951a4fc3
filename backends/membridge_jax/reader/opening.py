"""Turning a jaxpr into a graph, by opening whatever hides large values from the planner.

- Calls, `remat` and custom derivatives are inlined. They have been differentiated already.
- A `shard_map` is inlined, and its operations remember their region.
- A `scan` that can run in tiles may stay shut. Any other that stacks much is taken in
  stretches, and the stack stays in parts.
- A loop with a large body and nothing to stack, such as an epoch, is driven from Python.
- A large `cond` is replaced by the branch that this call takes, which is worked out beforehand.
"""

import functools
import itertools
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np
from jax.extend import core

from membridge.backend import opening_policy
from membridge_jax.private import reading as private
from membridge_jax.reader import equations, layouts
from membridge_jax.reader.equations import nbytes, nested
from membridge_jax.reader.graph import Graph, Operation, Region, Value, total
from membridge_jax.reader.keys import Keys
from membridge_jax.reader.stacks import Item, Part, Stack, rows, whole

_CALLS = frozenset(
    ("jit", "pjit", "call", "closed_call", "remat2", "custom_jvp_call", "custom_vjp_call")
)

Branches = tuple[int | None, ...]
"""The branch that each large `cond` takes, in order. None if the devices disagree."""


class Undecided(Exception):
    """The jaxpr cannot be opened further until `graph`, which gives a branch's index, has run."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph


def read(closed: Any, keys: Keys | None = None) -> Graph:
    """The jaxpr with its calls inlined and its dead code left out. Loops and branches stay shut."""
    return _graph(_Inliner(None, keys or Keys()), closed, None)


def open_jaxpr(
    closed: Any,
    region: Region | None,
    most: int,
    branches: Branches,
    keys: Keys,
    stays_shut: Callable[[Any], object] = lambda scan: False,
    streams: Callable[[int], bool] = lambda size: False,
) -> Graph:
    """`most` is the number of bytes that a segment should hold.

    `streams` says whether a `scan` over so many bytes should take them a part at a time.
    """
    return _graph(_Opener(region, keys, most, branches, stays_shut, streams), closed, region)


def _graph(opener: "_Inliner", closed: Any, region: Region | None) -> Graph:
    graph = opener.graph
    graph.inputs = [Value(aval, region) for aval in closed.in_avals]
    outputs: dict[Value, None] = {}
    for item in opener.inline(private.without_dead_code(closed), graph.inputs):
        value = whole(graph, item)
        if value.maker is None or value in outputs:  # Each result has a buffer of its own.
            value = graph.copy(value, region)
        outputs[value] = None
    return graph.computing(list(outputs))


class _Inliner:
    def __init__(self, region: Region | None, keys: Keys) -> None:
        self.graph, self._region, self._keys = Graph(), region, keys

    def inline(self, jaxpr: Any, arguments: Sequence[Item]) -> list[Item]:
        constants = [self.graph.constant(x, self._region) for x in getattr(jaxpr, "consts", ())]
        jaxpr = equations.opened(jaxpr)
        known = dict(zip([*jaxpr.constvars, *jaxpr.invars], [*constants, *arguments], strict=True))

        def item(atom: Any) -> Item:
            if isinstance(atom, core.Var):
                return known[atom]
            if np.ndim(atom.val):
                return self.graph.constant(atom.val, self._region)
            return Value(atom.aval, literal=atom.val)

        callers = self.graph.callers
        for equation in layouts.with_transposes_folded(jaxpr):
            self.graph.callers = equation, *callers
            results = self._open(equation, list(map(item, equation.invars)))
            known.update(zip(equation.outvars, results, strict=True))
        self.graph.callers = callers
        return list(map(item, jaxpr.outvars))

    def _open(self, equation: Any, operands: list[Item]) -> Sequence[Item]:
        if equation.primitive.name in _CALLS:
            params = equation.params
            return self.inline(params.get("jaxpr") or params["call_jaxpr"], operands)
        return self._closed(equation, operands)

    def _closed(self, equation: Any, operands: Sequence[Item], length: int = 0) -> list[Value]:
        """The equation as one operation. With `length`, that many rounds of a `scan`."""
        avals, changes = [var.aval for var in equation.outvars], {}
        key, pure, flops, scratch = self._keys.facts(equation)
        if length:
            carried = private.scan_layout(equation)[1]
            avals[carried:] = [a.update(shape=(length, *a.shape[1:])) for a in avals[carried:]]
            changes = {"length": length, "unroll": min(length, equation.params["unroll"])}
            flops *= length / equation.params["length"]
        operation = Operation(
            functools.partial(equations.apply, equation, **changes),
            (key, length),
            [whole(self.graph, item) for item in operands],
            equation,
            self._region,
            cheap=equation.primitive.name in equations.CHEAP,
            pure=pure,
            scratch=self._on_all_devices(scratch),
            flops=flops,
            is_equation=not length,
        )
        return self.graph.add(operation, avals)

    def _on_all_devices(self, size: int) -> int:
        return size * (self._region.devices() if self._region else 1)


class _Opener(_Inliner):
    def __init__(
        self,
        region: Region | None,
        keys: Keys,
        most: int,
        branches: Branches,
        stays_shut: Callable[[Any], object],
        streams: Callable[[int], bool],
    ) -> None:
        super().__init__(region, keys)
        self._most, self._branches, self._stays_shut = most, iter(branches), stays_shut
        self._streams = streams
        self._taken: dict[Value, int | None] = {}
        self._left: dict[Hashable, Item] = {}
        self._peak = functools.cache(equations.peak)

    def _open(self, equation: Any, operands: list[Item]) -> Sequence[Item]:
        name, params = equation.primitive.name, equation.params
        if name == "shard_map" and self._region is None:
            return self._shard_map(equation, operands)
        if name == "scan" and params["length"]:
            return self._scan(equation, operands)
        if name == "cond" and (branch := self._branch(equation, operands)) is not None:
            return self.inline(params["branches"][branch], operands[1:])
        results = super()._open(equation, operands)
        if name == "while" and self._is_large(params["body_jaxpr"]):
            [condition] = params["cond_jaxpr"].out_avals
            if not condition.shape and not (self._region and self._region.varying(condition)):
                self._set_apart(driven=True)
        return results

    def _set_apart(self, driven: bool) -> None:
        """Make the latest operation, which is a loop, a segment by itself."""
        graph = self.graph
        loop = graph.operations.pop()
        loop.reads = [v if v.literal is None else graph.copy(v, self._region) for v in loop.reads]
        loop.apart = True
        if driven:
            loop.driven, loop.scratch = True, 2 * self._most
        graph.operations.append(loop)

    def _is_large(self, jaxpr: Any) -> bool:
        return self._on_all_devices(self._peak(equations.opened(jaxpr))) > 2 * self._most

    def _shard_map(self, equation: Any, operands: list[Item]) -> list[Value]:
        params, graph = equation.params, self.graph
        body = params["jaxpr"]
        region = Region(params["mesh"], private.manual_axes(equation), params["check_vma"])
        inside = []
        for item, spec, var in zip(operands, params["in_specs"], body.invars, strict=True):
            # Residuals leave the forward pass's region only to enter the backward pass's.
            known = self._left.get((item, region, spec, var.aval))
            inside.append(known or graph.enter(whole(graph, item), region, spec, var.aval))
        self._region = region
        results = self.inline(body, inside)
        self._region = None
        outside = []
        for item, spec, var in zip(results, params["out_specs"], equation.outvars, strict=True):
            outside.append(graph.leave(whole(graph, item), region, spec, var.aval, equation))
            self._left[outside[-1], region, spec, item.aval] = item
        return outside

    def _branch(self, equation: Any, operands: list[Item]) -> int | None:
        index = whole(self.graph, operands[0])
        if index.literal is not None:
            return int(index.literal)
        if index not in self._taken:
            made = (item for item in operands if isinstance(item, Stack) or item.maker)
            if total(made) <= 2 * self._most and not any(
                map(self._is_large, equation.params["branches"])
            ):
                return None
            question = self.graph.computing([index], effects=False)
            if not all(operation.pure for operation in question.operations):
                return None  # Asking would run a callback twice.
            try:
                self._taken[index] = next(self._branches)
            except StopIteration:
                raise Undecided(question) from None
        return self._taken[index]

    def _scan(self, equation: Any, operands: list[Item]) -> Sequence[Item]:
        params = equation.params
        length, body = params["length"], params["jaxpr"]
        fixed, carried = private.scan_layout(equation)
        first_x = fixed + carried
        constants, carry, xs = operands[:fixed], operands[fixed:first_x], operands[first_x:]
        ys = [var.aval for var in equation.outvars[len(carry) :]]
        stacked = self._on_all_devices(sum(map(nbytes, ys)))
        parted = [x for x in xs if isinstance(x, Stack)]
        if not parted and self._stays_shut(equation):
            return self._closed(equation, operands)
        is_streamed = self._streams(total(xs)) and not self._is_large(body)
        if not parted and stacked <= self._most // 2 and not is_streamed:
            results = self._closed(equation, operands)
            if self._is_large(body):
                self._set_apart(driven=True)
            return results

        if parted:  # As the backward pass of a scan is, which should match its forward pass.
            starts = [part.start for part in max(parted, key=lambda x: x.size).parts]
        else:
            rounds = opening_policy.rounds_at_a_time(length, stacked + total(xs), self._most // 2)
            starts = list(range(0, length, rounds))
        unrolled = opening_policy.can_unroll(length * sum(1 for _ in nested(equation))) and (
            2 * len(starts) >= length or self._is_large(body)
        )
        bounds = list(itertools.pairwise([*(range(length) if unrolled else starts), length]))
        parts: list[list[Part]] = [[] for _ in ys]
        before = len(self.graph.operations)
        for start, stop in reversed(bounds) if params["reverse"] else bounds:
            taken = [rows(self.graph, x, start, stop, unrolled, equation) for x in xs]
            made: Sequence[Item]
            if unrolled:
                made = self.inline(body, [*constants, *carry, *taken])
            else:
                made = self._closed(equation, [*constants, *carry, *taken], stop - start)
                self._set_apart(driven=False)
            carry = list(made[: len(carry)])
            for found, item in zip(parts, made[len(carry) :], strict=True):
                found.append(Part(start, stop, item, unrolled))
        for operation in self.graph.operations[before:]:
            operation.repeated = True
        stacks = (
            Stack(aval, self._region, sorted(found, key=lambda part: part.start), equation)
            for aval, found in zip(ys, parts, strict=True)
        )
        return [*carry, *stacks]
