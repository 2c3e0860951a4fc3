"""How much memory a graph needs when it runs whole."""

import math
from collections import Counter, deque
from collections.abc import Sequence
from typing import Any

import tensorflow as tf

from membridge.backend import liveness, opening_policy
from membridge_tensorflow.reader import operators
from membridge_tensorflow.reader.bodies import Body
from membridge_tensorflow.reader.nodes import OPAQUE, Dims, Node, Value, dims_of, sources


class Ceiling:
    """A quick upper bound: as if nothing were ever freed. It spares most calls the opening."""

    def __init__(self, body: Body) -> None:
        self._bytes: Counter[int] = Counter()  # By the number of lengths that are not known.
        self._add(body, 1, 0)

    def _add(self, body: Body, turns: int, unknown: int) -> None:
        for op in body.ops:
            for dtype, dims in zip(op.dtypes, op.dims, strict=True):
                if dtype not in OPAQUE:
                    lengths = (None, None) if dims is None else dims
                    size = turns * dtype.size * math.prod(n for n in lengths if n is not None)
                    self._bytes[unknown + lengths.count(None)] += size
            if operators.CONVOLUTIONS.fullmatch(op.type) and "BackpropFilter" in op.type:
                self._add_patches(op.dims[0], dims_of(op.source.inputs[2].shape))
            elif operators.CONVOLUTIONS.fullmatch(op.type) and "Backprop" in op.type:
                self._add_patches(*(dims_of(x.shape) for x in op.source.inputs[1:]))
            repeats: Any = 1
            if op.type in operators.LOOPS and op.bodies[1].accumulates:
                repeats = tf.get_static_value(op.source.inputs[1])  # Its `maximum_iterations`.
            for inner in op.bodies:
                if repeats is None or repeats < 0:
                    self._add(inner, turns, unknown + 1)
                else:
                    self._add(inner, turns * int(repeats), unknown)

    def _add_patches(self, weights: Dims, gradient: Dims) -> None:
        """A convolution's gradient unfolds one image, or several up to a fixed size."""
        lengths = (*weights[:-1], *gradient[1:-1]) if weights and gradient else (None,) * 3
        self._bytes[lengths.count(None)] += 8 * math.prod(n for n in lengths if n is not None)
        self._bytes[0] += operators.IMAGE_PATCHES

    def of(self, shapes: Sequence[Sequence[int]]) -> int:
        """The bound for a call in which the inputs that vary have these shapes."""
        rows = (math.prod(shape[:-1] if len(shape) > 2 else shape) for shape in shapes)
        length = max(opening_policy.LEAST_UNKNOWN_LENGTH, *rows, 0)
        return sum(size * length**unknown for unknown, size in self._bytes.items())


def peak(nodes: Sequence[Node], outputs: Sequence[Value]) -> int:
    """The most bytes that the nodes hold at once, when TensorFlow runs them as one graph."""
    return liveness.peak(operations(nodes, outputs), list(sources(outputs)))


def operations(nodes: Sequence[Node], outputs: Sequence[Value]) -> list[liveness.Operation]:
    """What the nodes read and allocate, in the order that the runtime is likely to take."""
    needs = {node: list(node.needs()) for node in nodes}
    if not any(node.setting.turns or node.setting.xla for node in nodes):
        _push_constants_down(needs, outputs)
        nodes = _as_soon_as_ready(needs)
    fused, found = _fused(needs, outputs), []
    for node in (node for node in nodes if node not in fused):
        reads = list(needs[node])
        for value in reads:  # The operands of a fused node are read when its reader runs.
            reads += needs[value.node] if value.node and value.node in fused else ()
        makes: dict[Any, int] = {value: value.size for value in node.outputs}
        found.append(liveness.Operation(reads, makes, node.scratch, operators.works_in_place(node)))
    return found


def _push_constants_down(needs: dict[Node, list[Value]], outputs: Sequence[Value]) -> None:
    """TensorFlow turns `(a * b) * 2` into `a * (b * 2)`, and `b * 2` then runs early.

    In attention's backward pass, that is a second copy of the scores.
    """
    readers = Counter(value for values in (*needs.values(), outputs) for value in values)
    for node in (node for node in needs if node.type == "Mul"):
        for product, factor in (node.inputs, node.inputs[::-1]):
            inner = product.node
            if inner is None or inner.type != "Mul" or readers[product] != 1:
                continue
            is_plain = len(needs[inner]) == 2 and all(x.dims == product.dims for x in inner.inputs)
            if is_plain and product.dims and factor.dims == () and factor.known is not None:
                needs[node].append(needs[inner].pop(0))


def _as_soon_as_ready(needs: dict[Node, list[Value]]) -> list[Node]:
    """The executor starts each op as soon as its inputs are ready."""
    waiting = {node: {v.node for v in own if v.node in needs} for node, own in needs.items()}
    readers: dict[Any, list[Node]] = {node: [] for node in needs}
    for node, makers in waiting.items():
        for maker in makers:
            readers[maker].append(node)
    ready, order = deque(node for node in needs if not waiting[node]), []
    while ready:
        order.append(node := ready.popleft())
        for reader in readers[node]:
            waiting[reader].discard(node)
            if not waiting[reader]:
                ready.append(reader)
    return order


def _fused(needs: dict[Node, list[Value]], outputs: Sequence[Value]) -> set[Any]:
    """XLA never stores the result of an elementwise op that only one such op or a sum reads."""
    readers = Counter(value for values in (*needs.values(), outputs) for value in set(values))
    return {
        value.node
        for node, values in needs.items()
        if operators.is_fused_by_xla(node)
        for value in values
        if readers[value] == 1 and value.node and operators.is_fused_by_xla(value.node)
    }
