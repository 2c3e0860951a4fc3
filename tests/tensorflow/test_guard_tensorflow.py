"""What the guard does with TensorFlow's own features and traps."""

import keras
import numpy as np
import pytest
import tensorflow as tf

import membridge
from tests.conformance import IMPORTS
from tests.conformance.guard_jobs import batches, distance
from tests.scripts import run_code
from tests.unseen import Unseen

SPLIT = ("x", "y")
tf1 = tf.compat.v1


def squeeze(x, room=9):
    """`x` unchanged. With more rows than `room`, it asks the allocator for terabytes."""
    if x.shape[0] <= room:
        return x
    first = tf.stop_gradient(tf.cast(tf.reshape(x, [-1])[0], tf.float32))
    body = lambda i, b: (i + 1, tf.tensor_scatter_nd_add(b, [[i, i]], [1.0]))  # noqa: E731
    rounds = tf.cast(first * 0, tf.int32) + 1
    _, buffer = tf.while_loop(lambda i, _: i < rounds, body, (0, tf.fill([1 << 20] * 2, first)))
    return x + 0 * tf.cast(buffer[0, 0], x.dtype)


def mlp(*middle):
    keras.utils.set_random_seed(0)
    dense = keras.layers.Dense
    return keras.Sequential([keras.Input([6]), dense(11, "tanh"), *middle, dense(3)])


def data(rows=37):
    return tuple(map(tf.constant, batches(1, rows, "float32")[0]))


def gradient_step(model, room=9, metric=None):
    def step(x, y):
        with tf.GradientTape() as tape:
            logits = squeeze(model(x, training=True), room)
            loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(y, logits))
        if metric is not None:
            metric.update_state(y, logits)
        return loss, tape.gradient(loss, model.trainable_variables)

    return step


@pytest.mark.parametrize("xla", [False, True])
def test_a_graph_function_is_split_and_its_metric_counts_each_row_once(xla):
    model, metric = mlp(), keras.metrics.SparseCategoricalAccuracy()
    step = membridge.guard(split=SPLIT)(
        tf.function(gradient_step(model, 9, metric), jit_compile=xla)
    )
    loss, gradients = step(*data())
    expected_loss, expected = gradient_step(model, 99)(*data())
    assert distance([loss, *gradients], [expected_loss, *expected]) < 1e-6
    assert (step.last.slices, float(metric.count)) == ([8, 8, 8, 8, 5], 37)


def test_a_failed_graph_leaves_batch_norm_and_dropout_seeds_as_they_were():
    model = mlp(keras.layers.BatchNormalization(), keras.layers.Dropout(0.5))
    before = [variable.numpy() for variable in model.variables]
    step = membridge.guard(on_oom="skip")(tf.function(gradient_step(model)))
    assert step(*data()) is None
    assert distance([variable.numpy() for variable in model.variables], before) == 0


def training_step(model, optimizer, room):
    @tf.function
    def step(x, y):
        # The size depends on the data, so the failure cannot be foreseen.
        size = tf.cast(tf.reduce_sum(tf.sign(y + 1)) > room, tf.int64) * (1 << 40) + 1
        x += 0 * tf.reduce_max(tf.cumsum(tf.fill([size], x[0, 0])))
        loss, gradients = gradient_step(model, 99)(x, y)
        optimizer.apply_gradients(zip(gradients, model.trainable_variables, strict=True))
        return loss

    return step


def test_a_graph_that_updates_is_refused_before_it_runs_and_never_retried_when_bare():
    model = mlp()
    step, before = training_step(model, keras.optimizers.Adam(), 9), model.get_weights()
    with pytest.raises(membridge.UsageError, match="updates weights"):
        membridge.guard(split=SPLIT)(lambda x, y: step(x, y))(*data(5))
    assert distance(model.get_weights(), before) == 0
    bare = membridge.guard(step)
    bare(*data(5))
    with pytest.raises(membridge.OutOfMemory, match="update may have begun"):
        bare(*data())
    assert bare.stats.ooms == 1
    assert np.isnan(bare(data(5)[0] * np.nan, data(5)[1]))


def test_a_method_whose_model_is_built_by_its_first_call():
    class Learner:
        def __init__(self):
            self.model = keras.Sequential([keras.layers.Dense(3)])

        @membridge.guard(split=SPLIT)
        @tf.function
        def step(self, x, y):
            return gradient_step(self.model)(x, y)

    for learner in (Learner(), Learner()):
        gradients = learner.step(*data())[1]
        assert distance(gradients, gradient_step(learner.model, 99)(*data())[1]) < 1e-6


def test_sparse_and_missing_gradients_and_ragged_and_sparse_batches():
    table, dense = (tf.Variable(tf.random.stateless_normal([n, 4], [n, 0])) for n in (50, 6))
    unused, rng = tf.Variable(1.0), np.random.default_rng(0)
    words = tf.ragged.constant([rng.integers(50, size=1 + row % 5).tolist() for row in range(37)])
    counts = tf.sparse.from_dense(tf.nn.relu(data()[0]))

    def step(batch):
        with tf.GradientTape() as tape:
            hidden = tf.reduce_mean(tf.gather(table, batch["words"]), 1)
            hidden += tf.sparse.sparse_dense_matmul(batch["counts"], dense)
            loss = tf.reduce_mean(hidden**2)
        return loss, tape.gradient(loss, [table, dense, unused]), batch["words"]

    batch = {"words": words, "counts": counts}
    _, got, echo = membridge.guard(split="batch", max_slice=8)(tf.function(step))(batch)
    expected = step(batch)[1]
    assert isinstance(got[0], tf.IndexedSlices)
    assert (got[2], echo.to_list()) == (None, words.to_list())
    assert distance(*(map(tf.convert_to_tensor, g[:2]) for g in (got, expected))) < 1e-6


def test_a_recurrent_layer_is_not_taken_for_an_update():
    keras.utils.set_random_seed(0)
    model = keras.Sequential([keras.layers.Reshape((3, 2)), keras.layers.LSTM(3)])
    model.build([None, 6])
    got = membridge.guard(split=SPLIT, max_slice=20)(tf.function(gradient_step(model, 99)))(*data())
    assert distance(got[1], gradient_step(model, 99)(*data())[1]) < 1e-6


def test_gradients_added_to_variables_inside_a_split_function_are_refused():
    model = mlp()
    totals = [tf.Variable(tf.zeros_like(v), trainable=False) for v in model.trainable_variables]

    @membridge.guard(split=SPLIT, max_slice=8)
    def step(x, y):
        for total, gradient in zip(totals, gradient_step(model)(x, y)[1], strict=True):
            total.assign_add(gradient)

    with pytest.raises(membridge.InexactSplit, match="statistic"):
        step(*data())


def test_a_metric_of_the_slices_mean_loss_is_refused():
    model, tracker = mlp(), keras.metrics.Mean(name="tracker")
    step = membridge.guard(split=SPLIT, max_slice=8)(
        lambda x, y: tracker(gradient_step(model)(x, y)[0]) is None or None
    )
    with pytest.raises(membridge.InexactSplit, match=r"tracker/.* once for each slice"):
        step(*data())


@pytest.mark.parametrize("compile_", [tf.function, lambda function: function])
def test_a_step_that_has_drawn_from_a_seeded_op_is_not_run_again(compile_):
    draw = compile_(lambda: tf.random.uniform([3]))
    step = membridge.guard(lambda: (draw(), np.empty(1 << 42, np.uint8)))
    tf.random.set_seed(1)
    try:
        with pytest.raises(membridge.OutOfMemory, match=r"seeded `tf\.random` op"):
            step()
    finally:
        tf.random.set_seed(None)
    assert step.stats.ooms == 1


def test_a_guard_inside_a_graph_or_a_tape_is_refused():
    model = mlp()
    step = membridge.guard(split="x")(lambda x: model(x))
    with pytest.raises(membridge.UsageError, match=r"inside a tf\.function"):
        tf.function(lambda x: step(x))(data()[0])
    with tf.GradientTape(), pytest.raises(membridge.UsageError, match="leaves backward"):
        step(data()[0])


@pytest.fixture
def v1():
    with tf.Graph().as_default() as graph:
        x = tf1.placeholder(tf.float64, [None, 6])
        weights = tf.Variable(np.linspace(-1, 1, 6))
        seen = tf.Variable(0, trainable=False).assign_add(tf.shape(x)[0])
        with tf.control_dependencies([seen]):
            size = tf.cast(tf.shape(x)[0] > 9, tf.int64) * (1 << 40) + 1
            waste = tf.fill([size], tf.stop_gradient(weights[0]))
        loss = tf.reduce_mean(tf.tanh(tf.linalg.matvec(x, weights)) ** 2) + 0 * tf.reduce_mean(
            waste
        )
        fetches = {"loss": loss, "gradient": tf.gradients(loss, weights)[0]}
        train = tf1.train.AdamOptimizer().minimize(loss)
        with tf1.Session() as session:
            session.run(tf1.global_variables_initializer())
            graph.finalize()
            yield session, x, fetches, train, tf1.global_variables()


def test_a_v1_session_is_split_and_rolled_back_on_a_finalized_graph(v1):
    session, x, fetches, _, (weights, seen, *_) = v1
    rows = batches(1)[0][0]
    step = membridge.guard(split="rows")(lambda rows: session.run(fetches, {x: rows}))
    got = step(rows)
    assert step.last.outcome == "split"
    out = np.tanh(rows @ session.run(weights))
    assert distance([got["gradient"]], [rows.T @ (2 * out * (1 - out**2)) / 37]) < 1e-12
    assert session.run(seen) == 37


def test_a_fetched_train_op_is_refused_in_a_split_function(v1):
    session, x, _, train, (weights, *_) = v1
    before = session.run(weights)
    with pytest.raises(membridge.UsageError, match="fetches an op that trains"):
        membridge.guard(split="rows")(lambda rows: session.run(train, {x: rows}))(np.ones((5, 6)))
    membridge.guard(lambda rows: session.run(train, {x: rows}))(np.ones((5, 6)))
    assert distance([session.run(weights)], [before]) > 0


MIRRORED = """
    import json, tensorflow as tf
    cpu = tf.config.list_physical_devices("CPU")[0]
    tf.config.set_logical_device_configuration(cpu, [tf.config.LogicalDeviceConfiguration()] * 2)
    import keras, membridge
    from tests.tensorflow.test_guard_tensorflow import data, distance, mlp, squeeze

    strategy, report = tf.distribute.MirroredStrategy(["CPU:0", "CPU:1"]), {}
    dataset = tf.data.Dataset.from_tensor_slices(data(37)).batch(38)
    x, y = next(iter(strategy.experimental_distribute_dataset(dataset)))
    with strategy.scope():
        model, metric = mlp(), keras.metrics.SparseCategoricalAccuracy()

    def step(x, y, room):
        def replica(x, y):
            with tf.GradientTape() as tape:
                logits = model(x)
                metric.update_state(y, logits)
                losses = tf.nn.sparse_softmax_cross_entropy_with_logits(y, squeeze(logits, room))
                loss = tf.nn.compute_average_loss(losses, global_batch_size=37)
            return loss, tape.gradient(loss, model.trainable_variables), logits

        loss, gradients, logits = strategy.run(replica, (x, y))
        return strategy.reduce("SUM", loss, None), gradients, logits

    flat = lambda tree: tf.nest.flatten(tree, expand_composites=True)
    expected = flat(step(x, y, 99))
    for name, function in {"eager": step, "graph": tf.function(step)}.items():
        metric.reset_state()
        guarded = membridge.guard(split=("x", "y"), reduction="sum")(function)
        error = distance(flat(guarded(x, y, 9)), expected)
        count = float(metric.count.numpy())
        report[name] = [error < 1e-6, guarded.last.slices, guarded.last.exact, count]
    print(json.dumps(report))
"""


def test_mirrored_strategy_batches_are_sliced_for_each_replica():
    expected = [True, [16, 16, 5], True, 37]
    report = run_code(MIRRORED, imports=IMPORTS["tensorflow"])
    assert report == {"eager": expected, "graph": expected}


@pytest.mark.gpu
@pytest.mark.skipif(not tf.config.list_physical_devices("GPU"), reason="needs a CUDA device")
def test_a_gpu_is_read_and_cannot_be_capped_once_in_use():
    with tf.device("GPU:0"):
        held = tf.ones([1 << 22])
    assert membridge.usage().devices["cuda:0"].used >= held.shape[0] * 4
    with pytest.raises(membridge.UsageError, match="once it has used"):
        membridge.limit("1GB", device="cuda:0")


# The bounds are so wide that nothing is clipped yet, which hides it from the exactness check.
CLIPS = {
    "global norm": lambda gradients: tf.clip_by_global_norm(gradients, 1e3)[0],
    "norm": lambda gradients: [tf.clip_by_norm(g, 1e3) for g in gradients],
    "value": lambda gradients: [tf.clip_by_value(g, -1e3, 1e3) for g in gradients],
}


@pytest.mark.parametrize("wrap", [lambda f: f, tf.function], ids=["eager", "graph"])
@pytest.mark.parametrize("clip", CLIPS)
def test_returning_clipped_gradients_is_refused_on_the_first_call(clip, wrap):
    gradients_of = gradient_step(mlp(), room=99)

    @wrap
    def step(x, y):
        loss, gradients = gradients_of(x, y)
        return loss, CLIPS[clip](gradients)

    with pytest.raises(membridge.UsageError, match="clipped gradients"):
        membridge.guard(split=SPLIT)(step)(*data())
    assert membridge.guard(step)(*data()) is not None


def test_fetching_clipped_gradients_is_refused_on_the_first_call():
    with tf.Graph().as_default(), tf1.Session() as session:
        x, w = tf1.placeholder("float32", [None, 6]), tf1.Variable(tf.ones([6, 1]))
        clipped = CLIPS["value"](tf.gradients(tf.reduce_mean(x @ w), [w]))
        session.run(w.initializer)
        step = membridge.guard(split="rows")(lambda rows: session.run(clipped, {x: rows}))
        with pytest.raises(membridge.UsageError, match="clipped gradients"):
            step(np.ones((7, 6)))


@pytest.mark.parametrize("wrap", [lambda f: f, tf.function], ids=["eager", "graph"])
def test_clipping_each_example_or_a_prediction_is_split_exactly(wrap):
    model = mlp()
    gradients_of = gradient_step(model, room=99)

    @wrap
    def step(x, y):
        rows = range(x.shape[0])
        each = [tf.clip_by_global_norm(gradients_of(x[i, None], y[i, None])[1], 0.1) for i in rows]
        mean = [tf.add_n(parts) / len(rows) for parts in zip(*(g for g, _ in each), strict=True)]
        return mean, tf.clip_by_value(model(x), -0.1, 0.1)

    sliced = membridge.guard(split=SPLIT, max_slice=3)(step)(*data(5))
    assert distance(tf.nest.flatten(sliced), tf.nest.flatten(step(*data(5)))) < 1e-6


@pytest.mark.parametrize("compile_", [tf.function, lambda function: function])
def test_a_fixed_seed_gives_each_slice_its_own_mask(compile_):
    @membridge.guard(split="x", max_slice=4)
    @compile_
    def step(x):
        return tf.nn.experimental.stateless_dropout(x, 0.5, seed=[1, 2])

    assert len(np.unique(step(tf.ones([13, 64])), axis=0)) == 13
    assert step.last.exact is None


def draws_around_a_failure(draw):
    """What a step that fails once has drawn in each run, and the next number after it."""
    drawn, failures = Unseen(), Unseen([True, False])

    def step():
        drawn.append(float(draw()))
        np.empty(failures.pop(0) << 42, np.uint8)

    np.random.seed(0)
    membridge.guard(step)()
    return [*drawn, np.random.rand()]


def test_generators_are_rewound_unless_a_py_function_has_run():
    first, second, third = np.random.RandomState(0).rand(3)
    load = tf.function(lambda: tf.py_function(lambda: np.random.rand(), [], tf.float64))
    load()
    assert draws_around_a_failure(lambda: np.random.rand()) == [first, first, second]
    in_a_thread = tf.data.Dataset.range(1).map(lambda _: load()).prefetch(1)
    assert draws_around_a_failure(in_a_thread.get_single_element) == [first, second, third]
