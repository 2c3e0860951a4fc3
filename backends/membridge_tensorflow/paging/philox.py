"""Drawing one tile's random numbers, the same as those of its rows in the whole draw.

Philox turns each value of its counter into four numbers, which fill the result in order. So a tile
along the first axis needs only the counter at its first element.
"""

import functools
import math
from typing import Any

import numpy as np
import tensorflow as tf

from membridge.backend import AxisRule
from membridge_tensorflow.paging.functions import Functions
from membridge_tensorflow.reader.builder import Builder
from membridge_tensorflow.reader.nodes import Kernel, Node, Setting, Value, constant, kernel

DRAWS = ("StatelessRandomUniformV2", "StatelessRandomNormalV2")
_PER_COUNT = 4


def rules(node: Node) -> list[AxisRule]:
    if node.type not in DRAWS or not (result := node.outputs[0]).is_sized or result.count < 2:
        return []
    algorithm = node.inputs[3].known
    if algorithm is None or node.inputs[2].dims != (2,) or result.count % _PER_COUNT:
        return []
    if not _skips_ahead(node.type, result.dtype, int(algorithm), node.setting.xla):
        return []
    axis = next(axis for axis, length in enumerate(result.lengths) if length > 1)
    return [AxisRule((None,) * 4, (axis,), result.count // _PER_COUNT)]


def counter_at(build: Builder, node: Node, counter: Value, start: Value, length: int) -> Value:
    """The counter, which has 128 bits in two words, `start` out of `length` parts into a draw."""
    stride = constant([node.outputs[0].count // _PER_COUNT // length, 0], tf.int64)
    flags = Value(tf.bool, (2,))

    def words(value: Value) -> Value:
        return build.make("Cast", [value], counter, SrcT=value.dtype, DstT=tf.uint64)

    offset = words(build.make("Mul", [start, stride], stride, T=tf.int64))
    low = build.make("AddV2", [counter, offset], counter, T=tf.uint64)
    wrapped = build.make("Less", [low, counter], flags, T=tf.uint64)
    carry = build.make("ReverseV2", [wrapped, constant([0], tf.int32)], flags, T=tf.bool)
    return build.make("AddV2", [low, words(carry)], counter, T=tf.uint64)


@functools.cache
def _skips_ahead(kind: str, dtype: Any, algorithm: int, xla: bool) -> bool:
    """Whether a trial shows it. The generator and its order depend on the device and on XLA."""
    draw = Kernel(kernel(kind, dtype=dtype, Tshape=tf.int32).definition)

    def drawn(shape: tuple[int, ...], skipped: int) -> Any:
        counter, result = Value(tf.uint64, (2,)), Value(dtype, shape)
        inputs = [constant(shape, tf.int32), constant([7], tf.uint64), counter]
        node = Node(draw, [*inputs, constant(algorithm, tf.int32)], [result], Setting(xla=xla))
        function = Functions().get([node], [counter], [result])
        return function([tf.constant([3 + skipped, 5], tf.uint64)])[0].numpy()

    part = (3, 2, 6)
    try:
        whole = drawn((7, *part[1:]), 0)
        return np.array_equal(whole[2:5], drawn(part, 2 * math.prod(part[1:]) // _PER_COUNT))
    except (tf.errors.InvalidArgumentError, tf.errors.UnimplementedError):
        return False
