"""Each axis rule, against the whole op: its tiles must give the op's result, and its gradients'."""

import numpy as np
import pytest
import tensorflow as tf

from membridge.backend import Reduction
from membridge_tensorflow.paging import philox
from membridge_tensorflow.paging.functions import Functions
from membridge_tensorflow.paging.running import tiles
from membridge_tensorflow.reader import axes, bodies
from membridge_tensorflow.reader.nodes import Value
from membridge_tensorflow.reader.opener import read

nn = tf.nn
CUBE, IMAGE, VOLUME = (5, 6, 4), (5, 6, 6, 3), (3, 4, 4, 4, 2)


def indices(x, count):
    return tf.cast(tf.abs(x) * 100, tf.int32) % count


OPS = {
    "broadcasts": (lambda x, y, z: tf.tanh(x * y) - tf.maximum(z, x), CUBE, (6, 1), (5, 1, 4)),
    "square operands": (lambda x, y: x * y + tf.transpose(x), (6, 6), (6,)),
    "selects": (lambda x, y: tf.compat.v1.where(y > 0, x, tf.where(x > 0, x, 1.0)), (5, 5), (5,)),
    "bias": (lambda x, b: nn.bias_add(nn.bias_add(x, b), b, "NCHW"), (5, 4, 3, 4), (4,)),
    "sums": (lambda x: tf.reduce_sum(x, [0, -1]) + tf.reduce_mean(x, [0, 2], True), CUBE),
    "extremes": (lambda x: [tf.reduce_max(x, 1), tf.reduce_min(x), tf.argmax(x, 1)], CUBE),
    "other reductions": (lambda x: [tf.reduce_prod(x, 0), tf.reduce_any(x > 1, 2)], CUBE),
    "mean of integers": (lambda x: tf.reduce_mean(indices(x, 9), 0), CUBE),
    "softmax": (lambda x: [nn.softmax(x), nn.log_softmax(x, 1), tf.math.top_k(x, 2)[0]], CUBE),
    "losses": (
        lambda x, y: (
            nn.sparse_softmax_cross_entropy_with_logits(indices(y[..., 0], 4), x)
            + nn.softmax_cross_entropy_with_logits(nn.softmax(y), x)
        ),
        CUBE,
        CUBE,
    ),
    "scans": (lambda x: tf.cumsum(x, 1) + tf.reverse(x, [-1]) + tf.roll(x, 1, 0), CUBE),
    "products": (lambda x, y: tf.matmul(x, y, True, True) @ y, (6, 5), (4, 6)),
    "batched products": (lambda x, y: tf.matmul(x, y, adjoint_b=True), (3, *CUBE), (5, 2, 4)),
    "einsum": (lambda x, y: tf.einsum("...td,...sd->...st", x, y), CUBE, (1, 3, 4)),
    "diagonal": (lambda x, y: tf.einsum("iij,jk->ik", x, y), (4, 4, 3), (3, 2)),
    "convolution": (lambda x, w: nn.conv2d(x, w, 2, "SAME"), IMAGE, (3, 3, 3, 4)),
    "3-d convolution": (lambda x, w: nn.conv3d(x, w, [1] * 5, "SAME"), VOLUME, (3, 3, 3, 2, 3)),
    "depthwise": (lambda x, w: nn.depthwise_conv2d(x, w, [1] * 4, "VALID"), IMAGE, (2, 2, 3, 2)),
    "pools": (lambda x: nn.max_pool(x, 2, 2, "SAME") + nn.avg_pool(x, 3, 2, "SAME"), IMAGE),
    "3-d pools": (lambda x: nn.max_pool(x, 2, 2, "SAME") + nn.avg_pool(x, 2, 2, "SAME"), VOLUME),
    "resize": (lambda x: [tf.image.resize(x, [9, 4], m) for m in ("bilinear", "nearest")], IMAGE),
    "reshapes": (lambda x: tf.reshape(tf.reshape(x, [30, 4]) ** 2, [10, 1, 3, 2, 2]), CUBE),
    "joins": (lambda x, y: tf.stack(tf.split(tf.concat([x, y], 1), 3, 1), -2), CUBE, CUBE),
    "splits": (lambda x: [*tf.split(x, [2, 4], 1), *tf.unstack(x, axis=-1)], CUBE),
    "pads": (lambda x: tf.pad(x, [[0, 0], [1, 2], [0, 0]], "REFLECT")[:, 1:], CUBE),
    "tiles": (lambda x: tf.tile(x, [1, 3, 2]) + tf.broadcast_to(x[..., :1], [5, 3, 8]), (5, 1, 4)),
    "slices": (
        lambda x: [x[::-1, None, ..., 1], x[1, :, :9], tf.slice(x, [0, 1, 0], [-1, 2, 4])],
        CUBE,
    ),
    "gathers": (lambda x, i: tf.gather(x, indices(i, 6), axis=1), CUBE, (3, 2)),
    "batched gathers": (lambda x, i: tf.gather(x, indices(i, 6), batch_dims=1), CUBE, (5, 3)),
    "coordinates": (lambda x, i: tf.gather_nd(x, indices(i, 5)), CUBE, (3, 7, 2)),
    "scatters": (
        lambda x, i, u: tf.tensor_scatter_nd_add(x, indices(i, 5), u),
        CUBE,
        (7, 2),
        (7, 4),
    ),
    "segments": (lambda x, i: tf.math.unsorted_segment_sum(x, indices(i, 3), 3), CUBE, (5, 6)),
    "one hot": (lambda i: tf.one_hot(indices(i, 4), 4, axis=1), (5, 6)),
    "draws": (
        lambda x: [
            draw([7, 3, 4], indices(x, 99))
            for draw in (tf.random.stateless_uniform, tf.random.stateless_normal)
        ],
        (2,),
    ),
}


def with_gradients(function):
    def both(*operands):
        results = tf.nest.flatten(function(*operands))
        floats = [tf.sin(result) for result in results if result.dtype.is_floating]
        gradients = tf.gradients(floats, operands) if floats else []
        return [*results, *(tf.convert_to_tensor(g) for g in gradients if g is not None)]

    return both


def run(nodes, known, outputs):
    inputs = list(known)
    results = Functions().get(nodes, inputs, outputs)([known[value] for value in inputs])
    return dict(zip(outputs, results, strict=True))


def in_two_tiles(node, rule, tensors):
    """The first tile has two units if it can, and the second has the rest."""
    cut = zip((*node.inputs, *node.outputs), (*rule.inputs, *rule.outputs), strict=True)
    lengths = [value.lengths[axis] for value, axis in cut if isinstance(axis, int)]
    length = int(np.gcd.reduce([rule.parts, *lengths])) or 2
    first, parts = min(2, length - 1), []
    for start, size in ((0, first), (first, length - first)):
        tiler, known, operands = tiles._Tiler([node], size, length), {}, []
        for value, form in zip(node.inputs, rule.inputs, strict=True):
            if value.known is None:
                tensor, value = tensors[value], Value(value.dtype, value.dims)
                known[value] = tensor
            is_cut = isinstance(form, int)
            operands.append(
                tiler.cut(value, form) if is_cut else tiler.term(value) if form else value
            )
        outputs = [*map(tiler.build.copy, tiler.apply(0, rule, operands))]
        known[tiler.start] = tf.constant(start, tf.int64)
        stored = [each for each in tiler.build.nodes if not each.floats]
        parts.append([x.numpy() for x in run(stored, known, outputs).values()])
    combine = {Reduction.SUM: np.add, Reduction.MAX: np.maximum, Reduction.MIN: np.minimum}
    return [
        np.concatenate(pair, form) if isinstance(form, int) else combine[form](*pair)
        for form, *pair in zip(rule.outputs, *parts, strict=True)
    ]


@pytest.mark.parametrize("name", OPS)
def test_the_tiles_of_each_rule_give_the_whole_result(name):
    function, *shapes = OPS[name]
    rng = np.random.default_rng(0)
    operands = [tf.constant(rng.normal(size=shape), tf.float32) for shape in shapes]
    concrete = tf.function(with_gradients(function), autograph=False).get_concrete_function(
        *operands
    )
    opened = read(bodies.of_function(concrete.inference_fn, concrete.graph))
    tensors = dict(zip(opened.inputs, operands, strict=True))
    tensors |= run(opened.nodes, tensors, [v for node in opened.nodes for v in node.outputs])
    seen = set()
    for node in opened.nodes:
        for rule in axes.rules(node) or philox.rules(node):
            if (key := (node.kernel.key, rule, *(v.dims for v in node.inputs))) not in seen:
                seen.add(key)
                for value, got in zip(node.outputs, in_two_tiles(node, rule, tensors), strict=True):
                    message = f"{node.type} under {rule}"
                    np.testing.assert_allclose(got, tensors[value], 1e-4, 1e-5, err_msg=message)
    assert seen


def test_a_sum_over_no_axes_keeps_every_axis_apart():
    function = tf.function(lambda x: tf.reduce_sum(x, []), autograph=False)
    concrete = function.get_concrete_function(tf.TensorSpec(CUBE))
    nodes = read(bodies.of_function(concrete.inference_fn, concrete.graph)).nodes
    (node,) = (node for node in nodes if node.type == "Sum")
    assert [rule.outputs for rule in axes.rules(node)] == [(0,), (1,), (2,)]
