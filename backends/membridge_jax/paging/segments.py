"""Compiling a stretch of a graph, once for all the stretches that are equal to it."""

import functools
import gc
import itertools
import weakref
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import jax
import numpy as np

from membridge.backend import release_caches
from membridge_jax.paging.devices import Devices
from membridge_jax.reader.equations import nested, outside_the_plan
from membridge_jax.reader.graph import Operation, Region, Value
from membridge_jax.reader.keys import Keys, scalar_key
from membridge_jax.reader.tiles import Rules


class Compiled(NamedTuple):
    executable: Any
    results: list[Any]
    """The shape, type and sharding of each."""
    scratch: int


class Compiler:
    """Serves one step, with its loops and branches."""

    def __init__(self, devices: Devices, name: str, options: dict[str, Any]) -> None:
        self.devices, self.keys = devices, Keys()
        self.rules = Rules(self.keys)
        self._name, self._options = name, options
        self._compiled: dict[Hashable, Compiled] = {}

    def compile(
        self, operations: Sequence[Operation], reads: dict[Value, Any], makes: dict[Value, Any]
    ) -> Compiled:
        """`reads` has the type of each argument, `makes` each result's sharding or None."""
        key = _wiring(operations, reads, makes), tuple(reads.values()), tuple(makes.values())
        if key not in self._compiled:
            self._compiled[key] = self._compile(operations, reads, makes)
        return self._compiled[key]

    def forget_unused(self) -> None:
        """Free the executables that no step has any longer."""
        known = {
            key: (weakref.ref(executable), results, scratch)
            for key, (executable, results, scratch) in self._compiled.items()
        }
        self._compiled = {}
        gc.collect()  # A program and its runner refer to each other.
        for key, (reference, results, scratch) in known.items():
            if (executable := reference()) is not None:
                self._compiled[key] = Compiled(executable, results, scratch)
        release_caches()

    def _compile(
        self, operations: Sequence[Operation], reads: dict[Value, Any], makes: dict[Value, Any]
    ) -> Compiled:
        def segment(_: Any, *arguments: Any) -> list[Any]:
            known = dict(zip(reads, arguments, strict=True))
            _trace(operations, known, list(makes))
            return [known[value] for value in makes]

        segment.__name__ = f"{self._name}_segment"
        # The first argument ties a segment that reads nothing to the step's devices.
        jitted = jax.jit(segment, out_shardings=list(makes.values()), keep_unused=True)
        anchor = self.devices.type_of(np.uint8(0))
        traced = jitted.trace(anchor, *reads.values())
        executable = traced.lower().compile(self._options or None)
        results = [
            self.devices.typed(info, sharding)
            for info, sharding in zip(executable.out_info, executable.output_shardings, strict=True)
        ]
        plan = executable.memory_analysis()
        scratch = 0 if plan is None else plan.temp_size_in_bytes * self.devices.sharing
        scratch += unplanned(self.devices, traced.jaxpr.eqns, executable)
        return Compiled(functools.partial(executable, np.uint8(0)), results, scratch)


def unplanned(devices: Devices, equations: Sequence[Any], executable: Any) -> int:
    """What the libraries that XLA calls on the host allocate for themselves."""
    if not devices.on_host:
        return 0
    inside = [inner for equation in equations for inner in nested(equation)]
    return outside_the_plan(inside, executable.as_text()) * devices.sharing


def _wiring(operations: Sequence[Operation], reads: Any, makes: Any) -> Hashable:
    made = (value for operation in operations for value in operation.makes)
    numbers = {value: number for number, value in enumerate([*reads, *made])}

    def wire(value: Value) -> Hashable:
        return numbers[value] if value.literal is None else scalar_key(value.literal)

    steps = tuple((op.key, op.region, *map(wire, op.reads)) for op in operations)
    return steps, tuple(map(wire, makes))


def _trace(operations: Sequence[Operation], known: dict[Value, Any], makes: list[Value]) -> None:
    groups = [(region, list(ops)) for region, ops in itertools.groupby(operations, _region)]
    for index, (region, group) in enumerate(groups):
        if region is None:
            for operation in group:
                _apply(
                    operation, [known.get(value, value.literal) for value in operation.reads], known
                )
        else:
            later = (value for _, ops in groups[index + 1 :] for op in ops for value in op.reads)
            _trace_region(region, group, known, {*makes, *later})


def _region(operation: Operation) -> Region | None:
    return operation.region


def _apply(operation: Operation, operands: list[Any], known: dict[Value, Any]) -> None:
    known.update(zip(operation.makes, operation.apply(*operands), strict=True))


def _trace_region(
    region: Region, group: list[Operation], known: dict[Value, Any], needed: set[Value]
) -> None:
    def spec(value: Value, operation: Operation) -> Any:
        return jax.P(region.varying(value.aval) or None) if value.region else operation.spec

    # One outer value may enter twice, sharded in two ways.
    reads = list(dict.fromkeys((v, spec(v, op)) for op in group for v in op.reads if v in known))
    makes = [(v, spec(v, op)) for op in group for v in op.makes if v in needed]

    def body(*arguments: Any) -> list[Any]:
        given = {
            (value, how): jax.lax.squeeze(x, [0]) if value.region else x
            for (value, how), x in zip(reads, arguments, strict=True)
        }
        local: dict[Value, Any] = {}
        for op in group:
            operands = [
                given[v, spec(v, op)] if v in known else local.get(v, v.literal) for v in op.reads
            ]
            _apply(op, operands, local)
        return [jax.lax.expand_dims(local[v], [0]) if v.region else local[v] for v, _ in makes]

    mapped = jax.shard_map(
        body,
        mesh=region.mesh,
        in_specs=tuple(how for _, how in reads),
        out_specs=[how for _, how in makes],
        axis_names=region.axes,
        check_vma=region.checked,
    )
    results = mapped(*(known[value] for value, _ in reads))
    known.update(zip((value for value, _ in makes), results, strict=True))
