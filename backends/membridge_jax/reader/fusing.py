"""Choosing the values that may pass between segments.

A jaxpr keeps every intermediate of an activation or a normalisation for the backward pass, and
leaves it to the compiler to work most of them out again. Across segments that is our job: a cheap
operation is repeated in each segment that needs its result, if what it is made from is no larger.
"""

from typing import NamedTuple

import jax.numpy as jnp

from membridge.backend import opening_policy
from membridge_jax.reader.graph import Graph, Operation, Value, total


class Fused(NamedTuple):
    """An operation whose results are real arrays, with the cheap ones that lead up to it."""

    operation: Operation
    inlined: frozenset[Operation]
    reads: tuple[Value, ...]
    scratch: int


class _Recipe(NamedTuple):
    operations: frozenset[Operation]
    reads: dict[Value, int]
    """Each with the bytes that it keeps in memory for this value's sake."""


def fuse(graph: Graph) -> list[Fused]:
    recipes: dict[Value, _Recipe] = {}
    outputs = set(graph.outputs)
    outputs.update(
        value
        for operation in graph.operations
        for value in (operation.reads if operation.apart else ())
        if operation.driven or operation.streamed or not (value.maker and value.maker.view)
    )
    fused = []
    for operation in graph.operations:
        operands = [value for value in dict.fromkeys(operation.reads) if value.literal is None]
        inlined: frozenset[Operation] = frozenset()
        reads: dict[Value, int] = {}
        for value in operands:
            recipe = recipes.get(value) or _Recipe(frozenset(), {value: value.size})
            inlined |= recipe.operations
            reads |= recipe.reads
        is_short = opening_policy.is_short_run(len(inlined) + 1)
        if operation.cheap and is_short and operation.makes[0] not in outputs:
            [made] = operation.makes
            if operation.view:
                reads = {value: min(size, made.size) for value, size in reads.items()}
            if operation.view or _is_no_larger(reads, made):
                recipes[made] = _Recipe(inlined | {operation}, reads)
                continue
        name = operation.equation.primitive.name if operation.equation else ""
        fuses = operation.cheap or name.startswith("reduce_")
        operands = [] if fuses else [value for value in operands if value in recipes]
        fused.append(Fused(operation, inlined, tuple(reads), operation.scratch + total(operands)))
    return _preamble_first(fused)


def _is_no_larger(reads: dict[Value, int], made: Value) -> bool:
    if made.aval.dtype == bool and all(map(_is_float, reads)):
        # The backward pass nearly always needs the values that such a mask is made from.
        elements = sum(size / value.aval.dtype.itemsize for value, size in reads.items())
        return opening_policy.is_worth_remaking(made.size, elements)
    return opening_policy.is_worth_remaking(made.size, sum(reads.values()))


def _is_tiny(value: Value) -> bool:
    return value.size <= opening_policy.TINY


def _is_float(value: Value) -> bool:
    return jnp.issubdtype(value.aval.dtype, jnp.floating)


def _preamble_first(fused: list[Fused]) -> list[Fused]:
    """Layers that differ only in how they derive their random keys become equal without that."""
    early: dict[Operation, Fused] = {}
    for step in fused:
        operation = step.operation
        if (
            operation.pure
            and not (operation.repeated or operation.apart)
            and all(_is_tiny(value) for value in (*step.reads, *operation.makes))
            and all(value.maker is None or value.maker in early for value in step.reads)
        ):
            early[operation] = step
    return [*early.values(), *(step for step in fused if step.operation not in early)]


def from_nothing(fused: list[Fused]) -> set[Value]:
    """The large values outside any region that come from tiny ones alone, as random masks do."""
    found: set[Value] = set()
    for step in fused:
        if all(_is_tiny(value) or value in found for value in step.reads):
            found.update(v for v in step.operation.makes if not _is_tiny(v) and v.region is None)
    return found
