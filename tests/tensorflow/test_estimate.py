"""What `estimate` must get right on TensorFlow and Keras in particular."""

import keras
import numpy as np
import pytest
import tensorflow as tf

import membridge

X = np.ones((512, 64), np.float32)
DENSE = 4 * 65 * 64


def gradients(model, x):
    with tf.GradientTape() as tape:
        loss = tf.reduce_sum(tf.cast(model(x, training=True), tf.float32))
    return tape.gradient(loss, model.trainable_variables)


def test_a_layer_that_is_used_twice_counts_once():
    def build():
        layer, x = keras.layers.Dense(64), keras.Input([64])
        return keras.Model(x, layer(layer(x)))

    estimate = membridge.estimate(build, gradients, X)
    assert estimate.parameters == estimate.gradients == DENSE


def test_a_mixed_policy_halves_activations_and_does_not_outlast_the_estimate():
    def estimate(policy):
        def build():
            keras.mixed_precision.set_global_policy(policy)
            return keras.Sequential([keras.layers.Dense(64, "tanh") for _ in range(16)])

        return membridge.estimate(build, gradients, X)

    full, mixed = estimate("float32"), estimate("mixed_float16")
    assert mixed.parameters == mixed.gradients == full.parameters == 16 * DENSE
    assert 0.5 < mixed.activations / full.activations < 0.65
    assert keras.mixed_precision.global_policy().name == "float32"


def test_plain_variables_of_terabytes_are_named_by_their_keys():
    def build():
        return {"table": tf.Variable(tf.random.normal([10**6, 10**6]))}

    estimate = membridge.estimate(build, lambda state, x: state["table"][0, :64] * x, X)
    assert estimate.largest == [("table", 4 * 10**12)]


def test_a_compiled_models_own_train_step_is_estimated():
    def build():
        model = keras.Sequential([keras.Input([64]), keras.layers.Dense(64)])
        model.compile("adam", "mse")
        return model

    estimate = membridge.estimate(build, lambda model, *batch: model.train_step(batch), X, X)
    assert estimate.parameters == pytest.approx(DENSE, abs=64)
    assert estimate.optimizer == pytest.approx(2 * DENSE, abs=64)


def test_a_branch_on_a_tensor_counts_what_runs_inside_it():
    def step(state, x):
        if tf.reduce_sum(x) > 0:
            x = x + tf.reduce_sum(tf.tile(x, [100, 1]))
        return x

    assert membridge.estimate(lambda: tf.Variable(0.0), step, X).peak > 100 * X.nbytes


def test_a_size_that_depends_on_the_data_makes_a_lower_bound():
    estimate = membridge.estimate(lambda: tf.Variable(0.0), lambda v, x: x[x > 0] * v, X)
    assert estimate.lower_bound
    assert "at least" in str(estimate)


def test_an_eager_tape_makes_a_lower_bound():
    assert membridge.estimate(lambda: keras.layers.Dense(64), gradients, X).lower_bound


def test_the_global_seed_variable_is_real_afterwards():
    keras.backend.clear_session()
    membridge.estimate(lambda: tf.Variable(0.0), lambda v, x: x + keras.random.normal([64]), X)
    assert np.isfinite(keras.random.normal([2])).all()


def test_a_write_to_a_real_variable_outside_the_graph_is_stopped():
    real = tf.Variable(1.0)

    def step(state, x):
        with tf.init_scope():
            real.assign(2.0)

    with pytest.raises(membridge.UsageError, match="writes to the real variable"):
        membridge.estimate(lambda: tf.Variable(0.0), step, X)
    assert real.numpy() == 1


def test_the_global_generator_is_real_and_unmoved_afterwards():
    def build():
        tf.random.set_global_generator(tf.random.Generator.from_seed(5))
        return tf.Variable(0.0)

    tf.random.set_global_generator(tf.random.Generator.from_seed(1))
    membridge.estimate(build, lambda v, x: x + tf.random.get_global_generator().normal([64]), X)
    expected = tf.random.Generator.from_seed(1).normal([])
    assert tf.random.get_global_generator().normal([]) == expected


def test_build_may_clear_the_session_and_the_users_settings_stay():
    def build():
        keras.backend.clear_session()
        return keras.layers.Dense(64)

    keras.mixed_precision.set_global_policy("mixed_float16")
    try:
        assert membridge.estimate(build, gradients, X).parameters == DENSE
        assert keras.mixed_precision.global_policy().name == "mixed_float16"
    finally:
        keras.mixed_precision.set_global_policy("float32")


def test_a_modules_unnamed_variables_are_named_by_their_attributes():
    def build():
        model = tf.Module()
        model.blocks = [tf.Variable(tf.ones([64, 64]))]
        return model

    estimate = membridge.estimate(build, lambda model, x: x @ model.blocks[0], X)
    assert estimate.largest == [("blocks.0", 4 * 64 * 64)]


def test_a_sparse_batch_is_not_taken_for_a_dense_one():
    with pytest.raises(membridge.UsageError, match="SparseTensor"):
        membridge.estimate(lambda: tf.Variable(0.0), tf.multiply, tf.sparse.from_dense(X))


@pytest.mark.skipif(bool(tf.config.get_visible_devices("GPU")), reason="is about the CPU's kernel")
def test_a_bfloat16_product_works_on_float32_copies():
    x = tf.TensorSpec([64, 64], tf.bfloat16)
    estimate = membridge.estimate(lambda: tf.Variable(0.0), lambda v, a, b: a @ b, x, x)
    assert estimate.peak == pytest.approx(3 * 64 * 64 * (2 + 4), abs=16)
    assert estimate.lower_bound
