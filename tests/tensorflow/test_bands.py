"""Ops with windows in bands, against the whole op, and a step on an image that does not fit."""

import numpy as np
import pytest
import tensorflow as tf

import membridge
from membridge._paging.context import TOTAL
from membridge_tensorflow.paging.functions import Functions
from membridge_tensorflow.paging.running import bands
from membridge_tensorflow.reader import bodies
from membridge_tensorflow.reader.nodes import unviewed
from membridge_tensorflow.reader.opener import read
from tests.conformance.guard_jobs import distance
from tests.tensorflow.test_axes import run, with_gradients

nn = tf.nn
IMAGE, FILTER = (2, 53, 7, 3), (4, 3, 3, 2)
PADS = [[0, 0], [5, 7], [1, 0], [0, 0]]
OPS = {
    "same": (lambda x, w: nn.conv2d(x, w, 1, "SAME"), IMAGE, FILTER),
    "reversed": (lambda x, w: nn.conv2d(x[..., ::-1], w, 1, "SAME"), IMAGE, FILTER),
    "strided": (lambda x, w: nn.conv2d(x, w, 3, "SAME"), IMAGE, FILTER),
    "valid": (lambda x, w: nn.conv2d(x, w, 3, "VALID"), IMAGE, FILTER),
    "gaps": (lambda x, w: nn.conv2d(x, w, 4, "VALID"), IMAGE, (1, 1, 3, 2)),
    "explicit": (lambda x, w: nn.conv2d(x, w, 2, PADS), IMAGE, FILTER),
    # The plain kernels for a CPU have no gradient for a dilation.
    "dilated": (lambda x, w: nn.conv2d(x, w, 1, "SAME", dilations=[3, 1]) > 0, IMAGE, FILTER),
    "1-d": (lambda x, w: nn.conv1d(x, w, 2, "SAME"), (2, 53, 3), (5, 3, 2)),
    "3-d": (lambda x, w: nn.conv3d(x, w, [1] * 5, "SAME"), (1, 4, 23, 3, 2), (2, 3, 2, 2, 3)),
    "depthwise": (lambda x, w: nn.depthwise_conv2d(x, w, [1, 2, 2, 1], "SAME"), IMAGE, FILTER),
    "pools": (lambda x: [nn.max_pool(x, 5, 2, "SAME"), nn.avg_pool(x, 5, 2, "SAME")], IMAGE),
    "3-d pools": (
        lambda x: [f(x, 3, 2, "VALID") for f in (nn.max_pool, nn.avg_pool)],
        (1, 29, 5, 3, 2),
    ),
}


class Context:
    """Stands for a grain in which nothing fits, and for the context of a run."""

    def __init__(self, segment):
        self.segment, self.streams, self.count = segment, lambda size: True, lambda **sizes: None


@pytest.mark.parametrize("name", OPS)
def test_the_bands_of_an_op_and_of_its_gradients_give_the_whole_result(name):
    function, *shapes = OPS[name]
    rng = np.random.default_rng(0)
    operands = [tf.constant(rng.normal(size=shape), tf.float32) for shape in shapes]
    traced = tf.function(with_gradients(function), autograph=False).get_concrete_function(*operands)
    opened = read(bodies.of_function(traced.inference_fn, traced.graph))
    tensors = dict(zip(opened.inputs, operands, strict=True))
    tensors |= run(opened.nodes, tensors, [v for node in opened.nodes for v in node.outputs])
    windowed = [node for node in opened.nodes if "Conv" in node.type or "Pool" in node.type]
    assert windowed
    for node in windowed:
        banded = bands.banded(node, Context(0), lambda value: False, Functions())
        inputs = (tensors.get(unviewed(value), value.known) for value in banded.inputs)
        (got,) = banded.python(Context(0), *inputs)
        np.testing.assert_allclose(got, tensors[node.outputs[0]], 1e-4, 1e-4, err_msg=node.type)


def test_an_image_whose_every_activation_is_larger_than_the_memory_is_trained_on(free):
    rng = np.random.default_rng(0)
    x = tf.constant(rng.normal(size=(1, 509, 127, 1)), tf.float32)
    shapes = (3, 3, 1, 5), (3, 3, 5, 5)
    ws = [tf.Variable(rng.normal(size=shape) / 3, dtype=tf.float32) for shape in shapes]

    @tf.function
    def step(x):
        hidden = tf.tanh(nn.conv2d(x, ws[0], 1, "VALID"))
        hidden = nn.conv2d(nn.max_pool(hidden, 3, 1, "SAME"), ws[1], 1, "SAME")
        return tf.gradients(tf.reduce_mean(hidden**2), ws)

    before = TOTAL.tiled
    free(1_200_000)
    assert distance(membridge.guard(step)(x), step(x)) < 1e-4
    assert TOTAL.tiled > before
