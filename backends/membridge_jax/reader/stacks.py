"""What a `scan` stacks, kept in parts, so that each part can be paged by itself."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from membridge_jax.private import versions
from membridge_jax.reader.graph import Graph, Operation, Region, Value


class Part(NamedTuple):
    start: int
    stop: int
    item: "Item"
    single: bool
    """It is one row, without the leading axis."""


@dataclass(eq=False)
class Stack:
    aval: Any
    region: Region | None
    parts: list[Part]
    equation: Any
    joined: Value | None = None

    @property
    def size(self) -> int:
        return Value(self.aval, self.region).size


Item = Value | Stack


def whole(graph: Graph, item: Item) -> Value:
    """As one array, for whatever is no `scan` over it."""
    if isinstance(item, Value):
        return item
    item.joined = item.joined or _join(graph, item, item.parts)
    return item.joined


def is_join(operation: Operation) -> bool:
    return isinstance(operation.key, tuple) and operation.key[0] == "join"


def _join(graph: Graph, stack: Stack, parts: list[Part]) -> Value:
    singles = tuple(part.single for part in parts)

    def join(*arrays: Any) -> list[Any]:
        pairs = zip(arrays, singles, strict=True)
        return [jnp.concatenate([jnp.expand_dims(x, 0) if single else x for x, single in pairs])]

    reads = [whole(graph, part.item) for part in parts]
    shape = (parts[-1].stop - parts[0].start, *stack.aval.shape[1:])
    operation = Operation(join, ("join", singles), reads, stack.equation, stack.region)
    return graph.add(operation, [stack.aval.update(shape=shape)])[0]


def rows(graph: Graph, item: Item, start: int, stop: int, single: bool, equation: Any) -> Item:
    if isinstance(item, Stack):
        parts = [part for part in item.parts if part.start < stop and start < part.stop]
        first = parts[0]
        if (first.start, first.stop, first.single) == (start, stop, single):
            return first.item
        inside_one = len(parts) == 1 and not first.single
        item = whole(graph, first.item) if inside_one else _join(graph, item, parts)
        start, stop = start - first.start, stop - first.start

    # The position is an argument, so that one compile serves every stretch.
    def take(array: Any, position: Any) -> list[Any]:
        taken = jax.lax.dynamic_slice_in_dim(array, position, stop - start)
        return [jax.lax.squeeze(taken, [0]) if single else taken]

    reads = [item, graph.constant(np.uint32(start), item.region)]
    key = "rows", stop - start, single
    operation = Operation(take, key, reads, equation, item.region, cheap=True, view=True)
    aval = item.aval.update(shape=(stop - start, *item.aval.shape[1:]))
    return graph.add(operation, [versions.mapped_aval(1, 0, aval) if single else aval])[0]
