"""Convolutions and pools of an image that is larger than memory, a band of its rows at a time.

Their windows overlap, so they keep no spatial axis apart and have no tiles along one. Instead, the
unchanged op runs on a *slab*: a band with a margin of rows on each side. A slab lacks whole strides
at either end of the image, so it is padded as the image is. Its false edges spoil only the margin,
which is thrown away. The images wait in the page file.
"""

import functools
import math
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import tensorflow as tf

from membridge.backend import PagingContext, compiled_policy, copy_part
from membridge_tensorflow.paging.functions import Functions, Piece, or_zeros
from membridge_tensorflow.paging.running import tensors, tiles
from membridge_tensorflow.private import paging as private
from membridge_tensorflow.reader import axes, operators
from membridge_tensorflow.reader.builder import Builder
from membridge_tensorflow.reader.nodes import Node, Value, constant, unviewed

_CONVOLUTION = "(Conv[23]D|DepthwiseConv2dNative)"
# Each operand, and then the result, is like the op's input (i), like its output (o), or whole (w).
_ROLES = {
    _CONVOLUTION: "iwo",
    f"{_CONVOLUTION}BackpropInput(V2)?": "iwoi",
    f"{_CONVOLUTION}BackpropFilter(V2)?": "iwow",
    "(Max|Avg)Pool(3D)?": "io",
    "MaxPool(3D)?Grad": "iooi",
    "AvgPool(3D)?Grad": "ioi",
}


def banded(
    node: Node, grain: compiled_policy.Grain, can_lie: Callable[[Value], bool], functions: Functions
) -> Node:
    """The node in bands, if it has windows and one of its images is too large. Otherwise itself."""
    roles = next((own for names, own in _ROLES.items() if re.fullmatch(names, node.type)), None)
    values = (*node.inputs, *node.outputs)
    is_plain = all(v.is_sized and v.count and unviewed(v).dtype == v.dtype for v in values)
    if roles is None or not is_plain:
        return node
    images = [value for value, role in zip(values, roles, strict=True) if role != "w"]
    size = sum(value.nbytes for value in images) + node.scratch
    if not grain.streams(size // max(images, key=lambda value: value.count).lengths[0]):
        return node
    bands = Bands(node, roles, can_lie, functions)
    return bands.node(grain.segment) if bands.is_possible else node


class Bands(tiles.InParts):
    """Runs one op in bands, which are counted in rows of the op's output."""

    def __init__(
        self, node: Node, roles: str, can_lie: Callable[[Value], bool], functions: Functions
    ) -> None:
        self._node, self._functions, self.members = node, functions, [node]
        *self._operands, self._result = zip((*node.inputs, *node.outputs), roles, strict=True)
        pairs = [pair for pair in (*self._operands, self._result) if not _is_shape(*pair)]
        lengths = {role: value.lengths for value, role in pairs}
        channel = axes.channel_axis(node, next(value for value, role in pairs if role == "o"))
        spatial = [axis for axis in range(1, len(lengths["o"])) if axis != channel]
        self._axis = axis = max(spatial, key=lengths["o"].__getitem__)
        self._lengths, self._length = lengths, lengths["o"][axis]
        self._stride, self._size = node.get_attr("strides")[axis], self._length
        self._margin = math.ceil(self._reach(spatial.index(axis)) / self._stride) + 1
        ranks = {len(each) for each in lengths.values()}
        self.is_possible = len(ranks) == 1 and self._length > 2 * self._margin
        stored = [unviewed(value) for value, role in pairs if role != "w"]
        self.streamed = {value: axis for value in stored if value.size and can_lie(value)}
        self._given = [pair for pair in self._operands if not _is_shape(*pair)]
        self._slab = functools.cache(self._build)

    def _reach(self, position: int) -> int:
        """The most rows of the input by which a window passes its own first row."""
        node, axis = self._node, self._axis

        def listed(name: str) -> list[int]:
            return node.get_attr(name) if name in node.kernel.definition.attr else []

        convolution = operators.convolution(node)
        window = convolution[1].lengths[position] if convolution else listed("ksize")[axis]
        dilation = max(listed("dilations"), default=1)
        return (window - 1) * dilation + sum(listed("explicit_paddings")[2 * axis : 2 * axis + 2])

    def node(self, most: int) -> Node:
        def needed() -> int:
            """A slab's own bytes, and the copy of its result without the margins."""
            (op,) = self._slab(max(0, self._length - self._size - 2 * self._margin)).nodes
            return op.own_bytes() + 2 * op.outputs[0].size

        while self._size > self._margin and needed() > most:
            self._size = -(-self._size // 2)
        (result,), reads = self._node.outputs, [unviewed(value) for value, _ in self._given]
        node, self._scratch = self._as_node(reads, [result], self._node.setting), needed()
        node.scratch = self._scratch + result.size * (result not in self.streamed)
        return node

    def _rows(self, role: str, front: int, back: int) -> tuple[int, int]:
        """The rows of an image, without those that belong to so many of the output at each end."""
        unit, length = self._stride if role == "i" else 1, self._lengths[role][self._axis]
        return front * unit, length - back * unit

    def _build(self, lacking: int) -> Piece:
        def part(value: Value, role: str) -> Value:
            if role == "w":
                return Value(value.dtype, value.dims) if value.known is None else value
            lengths = list(self._lengths[role])
            lengths[self._axis] = self._rows(role, 0, lacking)[1]
            is_shape = _is_shape(value, role)
            return constant(lengths, value.dtype) if is_shape else Value(value.dtype, (*lengths,))

        build, result = Builder(), part(*self._result)
        build.setting = self._node.setting._replace(branches=())
        operands = [part(*pair) for pair in self._operands]
        makes = build.apply(self._node.kernel, operands, [result.dtype], [result.dims], infer=False)
        pairs = zip(operands, self._operands, strict=True)
        reads = [new for new, old in pairs if not _is_shape(*old)]
        return Piece(build.nodes, reads, list(makes), self._functions)

    def _run(self, context: PagingContext, inputs: Sequence[Any]) -> list[Any]:
        (result, role), axis, total = self._result, self._axis, 0
        join = tiles.Pasted(result, axis, context) if result in self.streamed else tiles.Kept(axis)
        for start in range(0, self._length, self._size):
            band = range(start, min(start + self._size, self._length))
            front = max(0, band.start - self._margin)
            back = max(0, self._length - band.stop - self._margin)
            piece, pairs = self._slab(front + back), zip(self._given, inputs, strict=True)
            slabs = (self._cut(*pair, tensor, band, front, back) for pair, tensor in pairs)
            (made,) = piece.run(context, dict(zip(piece.reads, slabs, strict=True)))
            if role == "w":
                total += tf.cast(made, tiles.wide(result.dtype))
                continue
            first, stop = (self._rows(role, end - front, 0)[0] for end in (band.start, band.stop))
            # An input may have a few rows beyond its last stride, or may end before it.
            rows = range(made.shape[axis])[first : stop if band.stop < self._length else None]
            if rows:
                join.add(tensors.rows(made, axis, rows.start, rows.stop))
        context.count(tiled=self._node.own_bytes() * (self._length - self._size) // self._length)
        return [tf.cast(total, result.dtype) if role == "w" else join.result()]

    def _cut(self, value: Value, role: str, tensor: Any, band: range, front: int, back: int) -> Any:
        tensor = or_zeros(tensor, value)
        if role == "w":
            return tf.reshape(tensor, value.lengths)
        whole, copy = private.buffer_of(tensor).reshape(value.lengths), tensors.copy_under(tensor)
        rows = self._rows(role, front, back)
        slab = copy_part(whole, self._axis, *rows, copy.drop if copy else lambda: None)
        if role == "o" and self._result[1] == "w":  # Each row adds to a filter's gradient once.
            by_rows = np.moveaxis(slab, self._axis, 0)
            by_rows[: band.start - front] = by_rows[band.stop - front :] = 0
        return tensors.from_array(slab, value.dtype)


def _is_shape(value: Value, role: str) -> bool:
    """A gradient is told the shape of the input, if it does not read the input itself."""
    return role == "i" and len(value.lengths) == 1
