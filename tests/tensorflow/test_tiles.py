"""Unchanged TensorFlow steps in tiles, against the same steps with no guard."""

import keras
import numpy as np
import pytest
import tensorflow as tf

import membridge
from membridge._paging.context import TOTAL
from membridge._planner.tiles import choice
from tests.conformance.guard_jobs import distance
from tests.tensorflow import paging_steps as steps
from tests.tensorflow.paging_steps import ROWS, WIDTH, batch, chain, layers, weights
from tests.tensorflow.test_paging import AMPLE, LAYER, train, v1_training


@pytest.fixture(autouse=True)
def slow_paging(monkeypatch):
    """For steps as small as these, the core would often find paging quicker than tiles."""
    monkeypatch.setattr(choice, "paging_seconds", lambda size, on_host: size)


def transformer():
    x = keras.Input([WIDTH])
    tokens = layers.Dense(16)(layers.Reshape((16, 4))(x))
    normal = layers.LayerNormalization()(tokens)
    tokens += layers.MultiHeadAttention(2, 8, dropout=0.1)(normal, normal, use_causal_mask=True)
    tokens += layers.Dropout(0.1)(layers.Dense(16)(layers.Dense(32, "gelu")(tokens)))
    return steps.of_model(keras.Model(x, layers.Dense(3)(layers.GlobalAveragePooling1D()(tokens))))


def contrastive():
    def forward(x, ws):
        queries, answers = chain(x, ws[:5]), chain(x[::-1], ws[5:])
        return tf.nn.softmax(queries @ tf.transpose(answers)) @ answers

    return steps.of_layers(forward, 10)


def masked_mean():
    def forward(x, ws):
        mask = tf.cast(x[:, :1] > 0, x.dtype)
        hidden = chain(x, ws[:6])
        hidden -= tf.reduce_sum(hidden * mask, 0) / tf.reduce_sum(mask) + tf.reduce_max(hidden)
        return chain(hidden, ws[6:])

    return steps.of_layers(forward, 12)


CASES = {
    transformer: 30,
    contrastive: 8,
    masked_mean: 8,
    steps.keras_layers: 50,
    steps.loop: 6,
    steps.conditional: 11,
    steps.sparse_gradients: 8,
    steps.stateful_draws: 8,
    steps.loss_scaling: 9,
}


def assert_same_in_tiles(build, free, **options):
    # With few rows, the gradients' totals would leave tiles no room.
    budgets, options["rows"] = [4 * CASES[build] * LAYER] * 2, [1009] * 2
    (expected, _), before = train(build, budgets, **options), TOTAL.tiled
    got, _ = train(build, budgets, free, **options)
    assert distance(got, expected) < 1e-5
    assert TOTAL.tiled - before > LAYER


@pytest.mark.parametrize("build", CASES, ids=lambda build: build.__name__)
def test_a_step_learns_the_same_in_tiles(build, free):
    assert_same_in_tiles(build, free)


def test_under_xla_too(free):
    assert_same_in_tiles(transformer, free, jit_compile=True)


def test_a_part_under_xla_draws_xlas_numbers(free):
    ws, x = weights(8), batch(0)[0]
    noisy = tf.function(lambda h: tf.nn.experimental.stateless_dropout(h, 0.5, [1, 2]))
    inner = tf.function(lambda h: noisy(chain(h, ws[3:6])), jit_compile=True)

    @tf.function
    def step(x):
        return tf.gradients(tf.reduce_mean(chain(inner(noisy(chain(x, ws[:3]))), ws[6:])), ws)

    before = TOTAL.tiled
    free(6 * LAYER)
    assert distance(membridge.guard(step)(x), step(x)) < 1e-6
    assert TOTAL.tiled > before


def test_one_example_is_tiled_along_its_tokens_and_compiles_two_shapes(free, compiled):
    head, x = tf.Variable(tf.random.stateless_normal([WIDTH, 1009], [0, 1]) / 8), batch(0)[0][None]

    @tf.function
    def step(x):
        return tf.gradients(steps.cross_entropy(tf.range(ROWS)[None], x @ head), head)

    before = TOTAL.tiled
    free(20 * LAYER)
    assert distance(membridge.guard(step)(x), step(x)) < 1e-6
    assert TOTAL.tiled - before > 20 * LAYER
    losses = [f for f in compiled if any("CrossEntropy" in node.op for node in f.node_def)]
    assert len(losses) == 2


def test_sums_of_half_floats_are_kept_in_float32(free):
    @tf.function
    def total(x):
        return tf.reduce_sum(tf.exp(x * 0 * tf.ones([1, 512], x.dtype)), 0)

    free(1 << 16)
    got = membridge.guard(total)(tf.ones([4096, 1], tf.bfloat16))
    assert got.dtype == tf.bfloat16
    assert (got.numpy() == 4096).all()


@pytest.mark.parametrize("old", [False, True], ids=["resources", "references and Switch"])
def test_a_v1_train_op(old, free):
    budgets, before = [30 * LAYER, AMPLE, 30 * LAYER], TOTAL.tiled
    old and tf.compat.v1.disable_control_flow_v2()
    try:
        expected, _ = v1_training(lambda f: f, budgets, free, old, False, 1009)
        got, _ = v1_training(membridge.guard, budgets, free, old, False, 1009)
    finally:
        tf.compat.v1.enable_control_flow_v2()
    assert distance(got, expected) < 1e-5
    assert TOTAL.tiled > before


def test_fit_evaluate_and_predict_of_keras(free):
    x, y = batch(0, rows=2 * ROWS)

    def run():
        keras.utils.set_random_seed(0)
        hidden = [layers.Dense(8 * WIDTH, "tanh"), layers.Dropout(0.1), layers.Dense(3, "softmax")]
        model = keras.Sequential([keras.Input([WIDTH]), *hidden])
        model.compile("sgd", "sparse_categorical_crossentropy", metrics=["accuracy"])
        tiled, results = [TOTAL.tiled], []
        for call in (
            lambda: model.fit(x, y, ROWS, shuffle=False, verbose=0).history["loss"],
            lambda: model.evaluate(x, y, ROWS, verbose=0),
            lambda: model.predict(x, ROWS, verbose=0),
        ):
            results.append(np.array(call()))
            tiled.append(TOTAL.tiled)
        return [*results, *model.get_weights()], np.diff(tiled)

    expected, _ = run()
    free(8 * LAYER)
    with membridge.protect():
        got, tiled = run()
    assert distance(got, expected) < 1e-5
    assert tiled.all()


@pytest.mark.parametrize("rows", [1009, 5147], ids=["folded", "too large to fold"])
def test_a_draw_from_a_constant_seed_under_xla_is_that_of_the_whole_graph(rows, free):
    @tf.function(jit_compile=True, autograph=False)
    def step(x, seed):
        ways = ([1, 2], "philox"), ([1, 2], "auto_select"), (seed, "philox")
        draws = [tf.random.stateless_uniform(x.shape, key, alg=alg) for key, alg in ways]
        draws.append(tf.raw_ops.StatelessRandomUniform(shape=x.shape, seed=[1, 2]))
        return [tf.reduce_sum(tf.tanh(x * draw), 1) for draw in draws]

    x, seed, before = tf.ones([rows, 512]), tf.constant([1, 2]), TOTAL.tiled
    free(rows * 512 * 8)
    pairs = zip(membridge.guard(step)(x, seed), step(x, seed), strict=True)
    assert [np.allclose(got, expected, 1e-5) for got, expected in pairs] == [True] * 4
    assert TOTAL.tiled > before
