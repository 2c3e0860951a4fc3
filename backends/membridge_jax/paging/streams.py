"""Arrays that are too large for memory, read and written a part at a time where they lie.

Python drives these operations: a stretch of tiles, taking a round's rows of a `scan`'s operand, and
joining what its rounds have made.
"""

import functools
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import jax
import numpy as np

from membridge.backend import PagedArray, Tiers, compiled_policy, copy_part
from membridge_jax.paging import pages, state
from membridge_jax.paging.segments import Compiler
from membridge_jax.reader.graph import Graph, Operation, Value, total
from membridge_jax.reader.stacks import is_join


def mark_loops(
    graph: Graph, grain: compiled_policy.Grain, can_stream: Callable[[Value], bool]
) -> None:
    """Leave a loop's large arrays in the slower tier, if they are too much to have all at once."""
    loops: dict[Any, dict[Operation, list[Value]]] = defaultdict(dict)
    for op in graph.operations:
        if op.driven:
            loops[op][op] = [*op.reads, *op.makes[: op.carried[1]]]
        elif op.view or (is_join(op) and can_stream(op.makes[0])):
            loops[op.equation, op.view][op] = [op.reads[0]] if op.view else [*op.reads, *op.makes]
    for operations in loops.values():
        if grain.streams(total({value for values in operations.values() for value in values})):
            for op, values in operations.items():
                if streamed := dict.fromkeys(filter(can_stream, values), 0):
                    op.streamed, op.apart, op.cheap, op.view = streamed, True, False, False


def _part(array: Any, axis: int, start: int, stop: int) -> np.ndarray:
    if (copy := state.copy_of(array)) is None or not state.is_away(array):
        return copy_part(np.asarray(array), axis, start, stop, lambda: None)
    return copy_part(copy.numpy(), axis, start, stop, copy.drop)


def row(array: Any, index: int, axis: int) -> Any:
    """What one round of a `scan` takes of an array, which may be in either tier."""
    copy = state.copy_of(array)
    if copy is None or not state.is_away(array) or len(array.sharding.device_set) > 1:
        return _row(state.in_memory(array), np.uint32(index), axis)
    [device], kind = array.sharding.device_set, copy.kind
    kind = kind._replace(
        aval=kind.aval.update(shape=(*array.shape[:axis], 1, *array.shape[axis + 1 :]))
    )
    return _row(kind.assemble({device: _part(array, axis, index, index + 1)}), np.uint32(0), axis)


@functools.partial(jax.jit, static_argnums=2)
def _row(array: Any, index: Any, axis: int) -> Any:
    return jax.lax.dynamic_index_in_dim(array, index, axis, keepdims=False)


class Stream:
    """One such operation. It takes and returns arrays that are in either tier."""

    def __init__(self, operation: Operation, compiler: Compiler, types: dict[Value, Any]) -> None:
        """`types` has those of the values that it reads, in order."""
        self._operation, self._devices, self._reads = operation, compiler.devices, list(types)
        self._tiles = []
        self.scratch = max(value.size for value in operation.reads) * is_join(operation)
        for starts, tile in operation.tiles:
            reads = [value for value in dict.fromkeys(tile.reads) if value.literal is None]
            kinds = {v: types[v] if v in types else self._devices.default(v) for v in reads}
            executable, _, scratch = compiler.compile([tile], kinds, dict.fromkeys(tile.makes))
            own = total(value for value in (*reads, *tile.makes) if value not in types)
            self.scratch = max(self.scratch, scratch + own)
            self._tiles.append((starts, tile, reads, executable))

    def __call__(self, tiers: Tiers, inputs: Sequence[Any]) -> list[Any]:
        operation, given = self._operation, dict(zip(self._reads, inputs, strict=True))
        paged = {
            value: PagedArray.blank(tiers, value.aval.shape, value.aval.dtype)
            for value in operation.makes
            if value in operation.streamed
        }
        made = {}
        if operation.tiles:
            made = self._in_tiles(given, paged)
        elif is_join(operation):
            self._join([given.get(value, value.literal) for value in operation.reads], paged)
        else:
            made = self._rows(*map(given.__getitem__, operation.reads))
        for value, array in paged.items():
            made[value] = state.waiting(pages.InFile(self._kind(value), {self._device: array}))
        return [made[value] for value in operation.makes]

    @property
    def _device(self) -> Any:
        return self._devices.first

    def _kind(self, value: Value) -> pages.Kind:
        sharding = self._devices.default(value).sharding
        alone = jax.sharding.SingleDeviceSharding(self._device)
        return pages.Kind(value.aval, sharding or alone, sharding is not None)

    def _array(self, value: Value, data: np.ndarray) -> Any:
        return self._kind(value).assemble({self._device: data.reshape(value.aval.shape)})

    def _rows(self, array: Any, position: Any) -> dict[Value, Any]:
        [value], start = self._operation.makes, int(position)
        rows = value.aval.shape[0] if value.aval.ndim == array.ndim else 1
        return {value: self._array(value, _part(array, 0, start, start + rows))}

    def _join(self, parts: Sequence[Any], paged: dict[Value, PagedArray]) -> None:
        [(value, joined)], start = paged.items(), 0
        for part in parts:
            rows = np.asarray(state.in_memory(part)).reshape(-1, *value.aval.shape[1:])
            joined.paste(rows, 0, start)
            start += len(rows)

    def _in_tiles(
        self, given: dict[Value, Any], paged: dict[Value, PagedArray]
    ) -> dict[Value, Any]:
        operation, axes = self._operation, self._operation.streamed
        length, totals = max(starts.stop for starts, *_ in self._tiles), None
        for starts, tile, reads, executable in self._tiles:
            position, *parts = tile.reads[: 1 + len(operation.reads)]
            sums = tile.reads[1 + len(parts) :]
            totals = totals or [self._array(v, np.zeros(v.aval.shape, v.aval.dtype)) for v in sums]
            for start in starts:
                known = given | {position: np.uint32(start)} | dict(zip(sums, totals, strict=True))
                for whole, part in zip(operation.reads, parts, strict=True):
                    if whole in axes:
                        unit = whole.aval.shape[axes[whole]] // length
                        rows = start * unit, (start + starts.step) * unit
                        known[part] = self._array(part, _part(given[whole], axes[whole], *rows))
                results = executable(*map(known.__getitem__, reads))
                del known
                totals = self._pasted(results, paged, start, length)
                del results
        rest = [value for value in operation.makes if value not in paged]
        pairs = zip(rest, jax.block_until_ready(totals) or (), strict=True)
        return {v: self._array(v, np.asarray(x, v.aval.dtype)) for v, x in pairs}

    def _pasted(
        self, results: Sequence[Any], paged: dict[Value, PagedArray], start: int, length: int
    ) -> list[Any]:
        """Write out a tile's streamed results. Returns the others, which are running totals."""
        pairs = list(zip(self._operation.makes, results, strict=True))
        for value, result in pairs:
            if value in paged:
                axis = self._operation.streamed[value]
                paged[value].paste(
                    np.asarray(result), axis, start * value.aval.shape[axis] // length
                )
        return [result for value, result in pairs if value not in paged]
