"""Adding nodes, with their shapes inferred and all that is small and constant worked out."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import tensorflow as tf

from membridge_tensorflow.private import paging as private
from membridge_tensorflow.reader import operators
from membridge_tensorflow.reader.nodes import (
    OPAQUE,
    Dims,
    Kernel,
    Node,
    Setting,
    Value,
    constant,
    dims_of,
    kernel,
    plain,
)

_MOST_FOLDED = 64  # Elements. It is enough for any shape.
_MOST_FOLDED_BEFORE_XLA = 10 << 20  # Bytes. It is TensorFlow's own bound.
_OF_SHAPES: dict[str, Callable[[Any], Any]] = {
    "Shape": tuple,
    "ShapeN": tuple,
    "Size": math.prod,
    "Rank": len,
}


class Builder:
    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.setting = Setting()
        self._graph: Any = None
        self._inferred: dict[Any, list[Dims]] = {}
        self._folded: dict[Any, Any] = {}
        self._literals: dict[Value, object] = {}
        """The values under XLA that come from constants alone, each with its loop's turns."""

    def add(self, kernel: Kernel, inputs: Sequence[Value], outputs: Sequence[Value]) -> Node:
        self.nodes.append(node := Node(kernel, inputs, outputs, self.setting))
        return node

    def add_python(
        self,
        kernel: Kernel,
        python: Callable[..., Sequence[Any]],
        inputs: Sequence[Value],
        outputs: Sequence[Value],
    ) -> Sequence[Value]:
        self.add(kernel, [self.solid(value) for value in inputs], outputs).python = python
        return outputs

    def solid(self, value: Value) -> Value:
        """A value that exists outside of any segment's function, as a view does not."""
        if value.node is None or not value.node.floats:
            return value
        return self.copy(value)

    def copy(self, value: Value) -> Value:
        same = Value(value.dtype, value.dims, value.size)
        self.add(kernel("Identity", T=value.dtype), [value], [same])
        return same

    def make(self, kind: str, inputs: Sequence[Value], like: Value, **attributes: Any) -> Value:
        """The result of one of our own ops, which has the type and shape of `like`."""
        made = kernel(kind, **attributes)
        return self.apply(made, inputs, [like.dtype], [like.dims], infer=False)[0]

    def filled(self, number: int, dtype: Any, dims: Any) -> Value:
        inputs = [constant(dims, tf.int32), constant(number, dtype)]
        return self.make("Fill", inputs, Value(dtype, dims), T=dtype, index_type=tf.int32)

    def reshaped(self, value: Value, dims: Any) -> Value:
        inputs, like = [value, constant(dims, tf.int64)], Value(value.dtype, tuple(dims))
        return self.make("Reshape", inputs, like, T=value.dtype, Tshape=tf.int64)

    def apply(
        self,
        kernel: Kernel,
        inputs: Sequence[Value],
        dtypes: Sequence[Any],
        traced: Sequence[Dims],
        infer: bool = True,
    ) -> Sequence[Value]:
        """The outputs of an op, whose shapes were `traced` with perhaps less known."""
        kind = kernel.type
        if kind in _OF_SHAPES and all(value.has_dims for value in inputs):
            return [constant(_OF_SHAPES[kind](value.dims), dtypes[0]) for value in inputs]
        if kind in ("ZerosLike", "OnesLike") and inputs[0].is_sized:
            return [self.filled(kind == "OnesLike", dtypes[0], inputs[0].dims)]
        if kind == "Assert" and inputs[0].known is not None and inputs[0].known.all():
            return []
        outputs = self.results(kernel, inputs, dtypes, traced, infer)
        folded = self._fold(kernel, inputs, outputs)
        is_literal = self._note_literals(kernel, inputs, folded or outputs)
        if folded:
            return folded
        node = self.add(kernel, inputs, outputs)
        if is_literal and kind.startswith("Stateless"):
            node.setting = node.setting._replace(xla=False)
        if kernel.role == "pure" and len(outputs) == 1 and operators.is_view(node):
            node.floats = outputs[0].dtype not in OPAQUE
        elif kernel.source is not None and all(v.has_dims for v in (*inputs, *outputs)):
            node.scratch = operators.scratch(node)
        return outputs

    def _note_literals(
        self, kernel: Kernel, inputs: Sequence[Value], made: Sequence[Value]
    ) -> bool:
        """Whether TensorFlow works these out with its plain kernels, before XLA sees the graph.

        A random op then gives the plain kernel's numbers, which are not XLA's.
        """
        turns = self.setting.turns
        is_literal = (
            self.setting.xla
            and kernel.role == "pure"
            and not kernel.type.startswith("StatelessRandomGet")  # These depend on the device.
            and all(self._literals.get(value, self) is turns for value in inputs)
            and all(value.size <= _MOST_FOLDED_BEFORE_XLA for value in made)
        )
        self._literals |= dict.fromkeys(made if is_literal else (), turns)
        return is_literal

    def results(
        self,
        kernel: Kernel,
        inputs: Sequence[Value],
        dtypes: Sequence[Any],
        traced: Sequence[Dims],
        infer: bool = True,
    ) -> list[Value]:
        """Values for an op's outputs, with their shapes and sizes. No node makes them yet."""
        outputs = [Value(dtype, dims) for dtype, dims in zip(dtypes, traced, strict=True)]
        if infer and not all(value.has_dims for value in outputs):
            found = zip(dtypes, traced, self._infer(kernel, inputs, traced), strict=True)
            outputs = [Value(dtype, _most_known(old, new)) for dtype, old, new in found]
        for value in outputs:
            if not value.is_sized:
                value.size = _likely_size(value, inputs)
        return outputs

    def _infer(self, kernel: Kernel, inputs: Sequence[Value], traced: Sequence[Dims]) -> list[Dims]:
        if kernel.type == "ResourceGather" and None not in (inputs[1].dims, traced[0]):
            rows: Any = inputs[1].dims  # The variable's shape is not at hand, but was when traced.
            return [(*rows, *traced[0][len(rows) :])]  # type: ignore[index]
        key = (kernel.key, *((value.dims, _bytes(value)) for value in inputs))
        if key not in self._inferred:
            self._graph = self._graph or private.scratch_graph()
            try:
                with self._graph.as_default():
                    op = private.add_op(self._graph, kernel.definition, [*map(_stand_in, inputs)])
                self._inferred[key] = [dims_of(tensor.shape) for tensor in op.outputs]
            except (ValueError, tf.errors.OpError):  # If the op runs, it raises this itself.
                self._inferred[key] = [None] * len(traced)
        return self._inferred[key]

    def _fold(self, kernel: Kernel, inputs: Sequence[Value], outputs: list[Value]) -> list[Value]:
        # XLA and the plain kernels turn the same seed into different numbers.
        if kernel.role != "pure" or kernel.type.startswith(("Stateless", "Xla", "FakeParam")):
            return []
        if any(value.known is None for value in inputs):
            return []
        # The lengths of a broadcast's axes, alone, are not inferred.
        if kernel.type != "BroadcastGradientArgs" and not all(
            value.is_sized and value.size <= _MOST_FOLDED * value.dtype.size for value in outputs
        ):
            return []
        key = (kernel.key, *((value.dims, _bytes(value)) for value in inputs))
        if key not in self._folded:
            self._folded[key] = _evaluate(kernel, [value.known for value in inputs], len(outputs))
        varies = any(value.varies for value in inputs)
        pairs = zip(self._folded[key], outputs, strict=False)
        return [constant(array, value.dtype, varies) for array, value in pairs]


def _evaluate(kernel: Kernel, arrays: Sequence[Any], count: int) -> list[Any]:
    attributes = kernel.definition.attr
    if kernel.type == "Const":
        return [tf.make_ndarray(attributes["value"].tensor)]
    named = {name: plain(value) for name, value in attributes.items() if name[0] != "_"}
    try:
        with tf.device("CPU:0"):
            results = private.run_op(kernel.type, named, [*map(tf.constant, arrays)], count)
    except (tf.errors.OpError, TypeError, ValueError):  # The op is left for the step to run.
        return []
    return [result.numpy() for result in results]


def _bytes(value: Value) -> Any:
    return None if value.known is None else value.known.tobytes()


def _stand_in(value: Value) -> Any:
    if value.known is not None:
        return tf.constant(value.known)
    return tf.compat.v1.placeholder(value.dtype, value.dims)


def _most_known(old: Dims, new: Dims) -> Dims:
    if old is None or new is None or len(old) != len(new):
        return new if old is None else old
    return tuple(b if a is None else a for a, b in zip(old, new, strict=True))


def _likely_size(value: Value, inputs: Sequence[Value]) -> int:
    """The bytes of a tensor whose shape depends on the data, if a mask or index drops nothing."""
    if value.dtype == tf.variant:
        return sum(each.size for each in inputs)
    if value.dtype in OPAQUE:
        return 0
    if value.dims is not None and value.dims.count(None) == 1:
        rows = [_rows(x) for x in inputs if x.dims and x.dims.count(None) == 1]
        rows = rows or [_rows(x) for x in inputs if x.dims and not x.dtype.is_floating]
        if rows:
            return max(rows) * _row_bytes(value)
    return max((each.size for each in inputs), default=0)


def _row_bytes(value: Value) -> int:
    known = [n for n in value.dims or () if n is not None] if not value.has_dims else []
    return 1 if value.dtype in OPAQUE else int(np.prod(known)) * value.dtype.size


def _rows(value: Value) -> int:
    return value.size // (_row_bytes(value) or 1)
