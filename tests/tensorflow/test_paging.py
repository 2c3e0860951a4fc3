"""Unchanged TensorFlow steps in a fraction of their memory, against the same steps with no guard.

Here the budget is only what the pager is told. test_paging_capped.py has real limits.
"""

import gc
import logging
import weakref

import keras
import numpy as np
import pytest
import tensorflow as tf

import membridge
from membridge.backend import compiled_policy as policy
from membridge_tensorflow.paging.running import tensors
from tests.conformance.guard_jobs import distance
from tests.tensorflow import paging_steps as steps
from tests.tensorflow.paging_steps import ROWS, WIDTH, batch, chain, cross_entropy, weights

tf1 = tf.compat.v1
LAYER = ROWS * WIDTH * 4
AMPLE = 1 << 50


@pytest.fixture(autouse=True)
def no_tiles(monkeypatch):
    """Tiles would leave nothing to page. test_tiles.py has them."""
    monkeypatch.setattr(policy, "is_worth_tiling", lambda operators: False)


def train(build, budgets, free=None, options=None, rows=None, **compiling):
    """The losses and variables after a step for each budget, and the bytes that left memory."""
    keras.utils.set_random_seed(0)
    step, variables = build()
    step = tf.function(step, **compiling)
    step = membridge.guard(**options or {})(step) if free else step
    losses, moved = [], []
    for seed, budget in enumerate(budgets):
        free and free(budget)
        losses.append(step(*batch(seed, rows=rows[seed] if rows else ROWS)))
        moved.append(free and step.last.paged + step.last.recomputed)
    return [x.numpy() for x in (*losses, *variables())], moved


def assert_same_training(build, budgets, free, **options):
    expected, _ = train(build, budgets, **options)
    got, moved = train(build, budgets, free, **options)
    assert distance(got, expected) < 1e-5
    assert [size > 0 for size in moved] == [budget < AMPLE for budget in budgets]


CASES = {
    steps.dense: 9,
    steps.keras_layers: 70,
    steps.lstm: 32,
    steps.conditional: 11,
    steps.loop: 9,
    steps.loop_as_long_as_the_batch_says: 9,
    steps.loop_that_the_data_ends: 18,
    steps.sparse_gradients: 9,
    steps.stateful_draws: 10,
    steps.nested_functions: 9,
    steps.loss_scaling: 9,
}


@pytest.mark.parametrize("build", CASES, ids=lambda build: build.__name__)
def test_a_step_learns_the_same_as_memory_comes_and_goes(build, free):
    short = CASES[build] * LAYER
    assert_same_training(build, [short, AMPLE, short], free)


@pytest.mark.parametrize(
    "build", [steps.keras_layers, steps.conditional, steps.lstm], ids=lambda build: build.__name__
)
def test_under_xla_too(build, free):
    assert_same_training(build, [CASES[build] * LAYER * 3 // 4] * 2, free, jit_compile=True)


def test_with_no_spill_it_recomputes(free):
    assert_same_training(steps.stateful_draws, [15 * LAYER] * 2, free, options={"spill": False})


@pytest.mark.parametrize("build", [steps.lstm, steps.stateful_draws])
def test_shapes_that_the_trace_leaves_open_are_taken_from_each_call(build, free):
    signature = [tf.TensorSpec([None, WIDTH]), tf.TensorSpec([None], tf.int64)]
    budgets, rows = [AMPLE, AMPLE, CASES[build] * LAYER, CASES[build] * LAYER], [7, 31, ROWS, 199]
    assert_same_training(build, budgets, free, rows=rows, input_signature=signature)


def test_with_ample_memory_only_the_users_own_executable_runs(free, compiled):
    assert_same_training(steps.keras_layers, [AMPLE] * 2, free)
    assert not compiled


def test_equal_layers_compile_once_and_are_no_growth(free, compiled):
    step = membridge.guard(tf.function(steps.of_layers(chain, 48)[0]))
    free(AMPLE), step(*batch(0))
    with membridge.finalize():
        free(16 * LAYER), step(*batch(1))
        count = len(compiled)
        free(15 * LAYER), step(*batch(2))
    assert 0 < count == len(compiled) < 24


def test_callbacks_run_once_and_in_order_among_the_writes(free):
    count, seen = tf.Variable(0), []

    def forward(x, ws):
        for w in ws:
            x = tf.tanh(x @ w)
            tf.py_function(lambda n: seen.append(int(n)), [count.assign_add(1)], [])
        return x

    step = membridge.guard(spill=False)(tf.function(steps.of_layers(forward, 12)[0]))
    free(11 * LAYER), step(*batch(0))
    assert (seen, bool(step.last.recomputed)) == (list(range(1, 13)), True)


def test_a_failed_assertion_stops_the_step_before_its_update(free):
    def forward(x, ws):
        tf.debugging.assert_less(tf.reduce_max(x), 100.0)
        return chain(x, ws)

    step, variables = steps.of_layers(forward, 12)
    step, (x, y) = membridge.guard(tf.function(step)), batch(0)
    free(9 * LAYER), step(x, y)
    before = [variable.numpy() for variable in variables()]
    with pytest.raises(tf.errors.InvalidArgumentError):
        step(x + 1000, y)
    assert distance([variable.numpy() for variable in variables()], before) == 0


def test_scalars_that_are_paged_keep_their_values(free):
    def build():
        scales = tf.Variable(tf.linspace(0.5, 1.5, 24))

        def forward(x):
            for scale in tf.unstack(scales):
                x = tf.sin(x * scale)
            return x[:, :3]

        return steps.training(forward, lambda: [scales])

    assert_same_training(build, [6 * LAYER] * 2, free)


def test_a_function_under_an_eager_tape_passes_its_gradients_on(free, compiled):
    ws, x = weights(4), tf.constant(batch(0)[0])
    model = tf.function(lambda x: [x, *[chain(x, ws)] * 2])

    def step(x):
        with tf.GradientTape() as tape:
            tape.watch(x)
            loss = tf.reduce_mean(tf.add_n(model(x)) ** 2)
        return tape.gradient(loss, [x, *ws])

    free(5 * LAYER)
    assert distance(membridge.guard(step)(x), step(x)) < 1e-6
    assert compiled


def test_a_loop_over_steps_that_takes_its_batches_from_an_iterator(free):
    def run(wrap):
        keras.utils.set_random_seed(0)
        step, variables = steps.stateful_draws()
        data = tf.data.Dataset.from_tensor_slices(batch(0, rows=5 * ROWS - 12)).batch(ROWS)

        @wrap
        @tf.function
        def epoch(batches, count):
            loss = step(*next(batches))
            for _ in tf.range(count):
                loss += step(*next(batches))
            return loss

        return [epoch(iter(data), tf.constant(4)), *(v.numpy() for v in variables())], epoch

    free(10 * LAYER)
    (expected, _), (got, epoch) = run(lambda f: f), run(membridge.guard)
    assert distance(got, expected) < 1e-5
    assert epoch.last.paged + epoch.last.recomputed > 5 * LAYER


def test_a_function_that_loops_over_a_dataset(free):
    def run(wrap):
        step, variables = steps.dense()

        @wrap
        @tf.function
        def epoch(data):
            total = 0.0
            for x, y in data:
                total += step(x, y)
            return total

        data = tf.data.Dataset.from_tensor_slices(batch(0, rows=3 * ROWS - 12)).batch(ROWS)
        return [epoch(data), *(v.numpy() for v in variables())], epoch

    free(9 * LAYER)
    (expected, _), (got, epoch) = run(lambda f: f), run(membridge.guard)
    assert distance(got, expected) < 1e-5
    assert epoch.last.paged + epoch.last.recomputed > 3 * LAYER


@pytest.mark.parametrize("steps_per_execution", [1, 2])
def test_the_train_function_of_keras(steps_per_execution, free):
    def fit(wrap):
        keras.utils.set_random_seed(0)
        hidden = [keras.layers.Dense(WIDTH, "tanh") for _ in range(12)]
        model = keras.Sequential([keras.Input([WIDTH]), *hidden, keras.layers.Dense(3, "softmax")])
        model.compile(
            "sgd", "sparse_categorical_crossentropy", steps_per_execution=steps_per_execution
        )
        model.make_train_function()
        model.train_function = function = wrap(model.train_function)
        history = model.fit(*batch(0, rows=4 * ROWS), ROWS, shuffle=False, verbose=0).history
        return [np.array(history["loss"]), *model.get_weights()], function

    def counting(function):
        def call(batches):
            result = guarded(batches)
            call.moved += guarded.last.paged + guarded.last.recomputed
            return result

        guarded, call.moved = membridge.guard(function), 0
        return call

    free(10 * LAYER)
    (expected, _), (got, function) = fit(lambda f: f), fit(counting)
    assert distance(got, expected) < 1e-5
    assert function.moved > 4 * LAYER


@pytest.mark.parametrize("dtype", ["bool", "int8", "bfloat16", "float64", "complex64"])
@pytest.mark.parametrize("shape", [[], [1], [0, 3], [5, 1, 6]], ids=str)
def test_a_tensor_comes_back_as_it_was(dtype, shape):
    tensor = tf.cast(tf.random.stateless_uniform(shape, [0, 1], 1, 99, tf.int32) % 7 + 37, dtype)
    tensor = tensor if dtype != "bool" else tf.random.stateless_normal(shape, [0, 1]) > -1
    back = tensors.page(tensor, membridge.backend.Tiers(True))()
    assert (back.dtype, back.shape, back.device) == (tensor.dtype, tensor.shape, tensor.device)
    assert np.array_equal(back.numpy(), tensor.numpy())


def test_an_op_that_cannot_fit_is_named_with_its_line_before_anything_is_written(free):
    step, variables = steps.of_layers(lambda x, ws: tf.exp(x @ tf.tile(ws[0], [1, 400])), 1)
    step = membridge.guard(tf.function(step))
    free(AMPLE), step(*batch(0, rows=3))
    before = [variable.numpy() for variable in variables()]
    free(20 * LAYER)
    with pytest.raises(membridge.OutOfMemory, match=r"at \S+\.py:\d+, which reads .* MB") as error:
        step(*batch(0))
    assert "may have begun" not in str(error.value)
    assert distance([variable.numpy() for variable in variables()], before) == 0


def test_a_function_that_was_paged_can_still_be_freed(free):
    step = tf.function(steps.dense()[0])
    free(9 * LAYER), membridge.guard(step)(*batch(0))
    graph = weakref.ref(step.get_concrete_function(*batch(0)).graph)
    del step
    gc.collect(), gc.collect()
    assert graph() is None


def v1_training(wrap, budgets, free, references, from_iterator, rows=ROWS):
    """Dropout, a conditional, a moving average that the update waits for, and sparse gradients."""
    with tf.Graph().as_default() as graph, tf1.Session() as session:
        tf1.set_random_seed(1)
        variable = lambda value, **more: tf1.Variable(value, use_resource=not references, **more)  # noqa: E731
        x, y = tf1.placeholder(tf.float32, [None, WIDTH]), tf1.placeholder(tf.int64, [None])
        if from_iterator:
            data = tf.data.Dataset.from_tensor_slices(batch(0, rows=4 * ROWS)).batch(ROWS)
            x, y = tf1.data.make_one_shot_iterator(data).get_next()
        first = tf.random.stateless_normal([WIDTH, WIDTH], [0, 1]) / 8
        ws, table = [variable(first) for _ in range(12)], variable(first)
        is_training = tf1.placeholder_with_default(False, [])
        hidden = tf.nn.dropout(chain(x + tf.gather(table, y), ws[:6]), 0.2)
        hidden = tf.cond(is_training, lambda: chain(hidden, ws[6:]), lambda: hidden)
        mean = variable(tf.zeros(WIDTH), trainable=False)
        loss = cross_entropy(y, hidden[:, :3])
        with tf.control_dependencies([mean.assign_add(tf.reduce_mean(hidden, 0))]):
            optimizer = tf1.train.AdamOptimizer(epsilon=1e-3)
            update = optimizer.minimize(loss, tf1.train.get_or_create_global_step())
        session.run(tf1.global_variables_initializer())
        graph.finalize()
        definition, results, moved = graph.as_graph_def(), [], []
        step = wrap(lambda feeds: session.run({"loss": loss, "update": update}, feeds))
        for seed, budget in enumerate(budgets):
            free(budget)
            feeds = {} if from_iterator else dict(zip((x, y), batch(seed, rows=rows), strict=True))
            results.append(step(feeds | {is_training: seed != 2})["loss"])
            moved.append(hasattr(step, "last") and step.last.paged + step.last.recomputed > 0)
        assert graph.finalized
        assert graph.as_graph_def() == definition
        return [*results, *session.run(tf1.global_variables())], moved


@pytest.mark.parametrize("from_iterator", [False, True], ids=["fed", "iterator"])
@pytest.mark.parametrize("old", [False, True], ids=["resources", "references and Switch"])
def test_a_v1_train_op_on_a_finalized_graph(old, from_iterator, free):
    budgets = [AMPLE, 11 * LAYER, 11 * LAYER, AMPLE]
    old and tf1.disable_control_flow_v2()
    try:
        expected, _ = v1_training(lambda f: f, budgets, free, old, from_iterator)
        got, moved = v1_training(membridge.guard, budgets, free, old, from_iterator)
    finally:
        tf1.enable_control_flow_v2()
    assert distance(got, expected) < 1e-5
    assert moved == [False, True, True, False]


def test_a_v1_graph_that_was_imported(free):
    with tf.Graph().as_default():
        x, ws = tf1.placeholder(tf.float32, [None, WIDTH], "x"), weights(12)
        loss = tf.reduce_mean(tf.cond(x[0, 0] > -9, lambda: chain(x, ws), lambda: x) ** 2)
        tf.group(tf1.train.MomentumOptimizer(0.1, 0.9).minimize(loss), name="train")
        saved, results = tf1.train.export_meta_graph(), []
    free(11 * LAYER)
    for wrap in (lambda f: f, membridge.guard):
        with tf.Graph().as_default(), tf1.Session() as session:
            tf1.train.import_meta_graph(saved)
            session.run(tf1.global_variables_initializer())
            step = wrap(lambda x, session=session: session.run("train", {"x:0": x}))
            step(batch(0)[0])
            results.append(session.run(tf1.global_variables()))
    assert distance(*results) < 1e-6
    assert step.last.paged + step.last.recomputed


def test_a_v1_while_loop_runs_whole_and_says_so(free, caplog):
    tf1.disable_control_flow_v2()
    try:
        with tf.Graph().as_default(), tf1.Session() as session, caplog.at_level(logging.INFO):
            x = tf1.placeholder(tf.float32, [None, WIDTH])
            _, total = tf.while_loop(lambda i, _: i < 3, lambda i, h: (i + 1, h + 1), (0, x))
            free(LAYER)
            got = membridge.guard(lambda rows: session.run(total, {x: rows}))(batch(0)[0])
    finally:
        tf1.enable_control_flow_v2()
    assert distance([got], [batch(0)[0] + 3]) < 1e-6
    assert "while_loop at" in caplog.text
