"""Keras steps that run with no guard while memory is ample, on each backend."""

import types

import keras
import numpy as np
import pytest
from keras import layers, ops

import membridge
from membridge._memory import host
from tests.together.servers import run_tests_on

ENGINE = keras.backend.backend()
ROWS, WIDTH = 7, 3
GUARDED_FIRST = 5 * (ENGINE == "torch")  # After these, the guard's next turn is batch 9.


def only_on(*engines):
    return pytest.mark.skipif(ENGINE not in engines, reason=f"It concerns {engines}.")


@pytest.mark.parametrize("other", ["jax", "torch"])
def test_on_the_other_backends(other):
    run_tests_on(other, __file__)


def build(*inner, optimizer=None, **options):
    keras.utils.set_random_seed(0)
    made = [make() for make in inner]
    model = keras.Sequential([keras.Input([WIDTH]), layers.Dense(5), *made, layers.Dense(1)])
    model.compile(optimizer or keras.optimizers.SGD(0.05, 0.9), "mse", **options)
    return model


def batches(count):
    rng = np.random.default_rng(0)
    return [tuple(rng.normal(size=(ROWS, n)).astype("f") for n in (WIDTH, 1)) for _ in range(count)]


def fit(model, data, guard=None, before=lambda step: None):
    """The logs of each batch, and whether it ran with no guard."""
    seen, unguarded = [], []

    def after(step, logs):
        seen.append([logs[name] for name in sorted(logs)])
        unguarded.append(guard is not None and guard.latest.ran_unguarded)

    watch = keras.callbacks.LambdaCallback(
        on_train_batch_begin=lambda step, logs: before(step), on_train_batch_end=after
    )
    x, y = map(np.concatenate, zip(*data, strict=True))
    keras.utils.set_random_seed(1)
    model.fit(x, y, ROWS, shuffle=False, verbose=0, callbacks=[watch])
    return seen, unguarded


def assert_same_state(ours, theirs):
    for group in ("variables", "metrics_variables"):
        pairs = [*zip(getattr(ours, group), getattr(theirs, group), strict=True)]
        for a, b in [
            *pairs,
            *zip(ours.optimizer.variables, theirs.optimizer.variables, strict=True),
        ]:
            np.testing.assert_allclose(a.numpy(), b.numpy(), 1e-5, 1e-6, err_msg=a.path)


def dropout():
    return layers.Dropout(0.3)


def regularized():
    penalty = keras.regularizers.L2(0.1)
    return layers.Dense(5, kernel_regularizer=penalty, bias_constraint="non_neg")


NOISY = layers.BatchNormalization, dropout


class Around(layers.Layer):
    """`hook(x)` is its output."""

    def __init__(self, hook):
        super().__init__()
        self.hook = hook

    def compute_output_shape(self, shape):
        return shape

    def call(self, x):
        return self.hook(x)


def test_ample_steps_give_what_keras_gives_and_are_counted():
    def make():
        inner = keras.optimizers.Adam(0.05, gradient_accumulation_steps=2)
        optimizer = keras.optimizers.LossScaleOptimizer(inner, 8.0, 2)
        return build(*NOISY, regularized, optimizer=optimizer, metrics=["mae"])

    plain, attached, data = make(), make(), batches(8)
    guard = membridge.attach(attached)

    logs, unguarded = fit(attached, data, guard)

    np.testing.assert_allclose(logs, fit(plain, data)[0], 1e-5)
    assert all(unguarded[GUARDED_FIRST:])
    assert_same_state(attached, plain)
    x, y = map(np.concatenate, zip(*data, strict=True))
    for method, given in (("evaluate", (x, y)), ("predict", (x,))):
        found, expected = (getattr(m, method)(*given, ROWS, 0) for m in (attached, plain))
        np.testing.assert_allclose(found, expected, 1e-5, 1e-6)
        assert guard.latest.ran_unguarded
    assert [stats.calls for stats in guard.stages.values()] == [8, 8, 8]
    assert guard.last == ("whole", [ROWS], 0, True, None)


@pytest.mark.parametrize("nonfinite", ["loss", "gradients"])
def test_a_skipped_batch_leaves_what_it_leaves_under_the_guard(nonfinite):
    def steep(x):  # At zero its value is finite, and its slope is not.
        return ops.sqrt(ops.abs(x))

    data, bad = batches(GUARDED_FIRST + 3), GUARDED_FIRST + 1
    data[bad][0][:] = np.nan if nonfinite == "loss" else 0
    results = []
    for options in ({}, {"finalize_after": 1000}):  # The second has the guard run every batch.
        model = build(lambda: layers.Dense(5, steep, use_bias=False), *NOISY, metrics=["mae"])
        model.layers[0].bias.trainable = False
        guard = membridge.attach(model, nonfinite=nonfinite, **options)
        results.append((model, *fit(model, data, guard)))
        assert (guard.stats.calls, guard.stats.skipped) == (len(data), 1)

    (ours, logs, unguarded), (theirs, expected, never) = results
    assert (unguarded[GUARDED_FIRST:], any(never)) == ([True, False, True], False)
    np.testing.assert_allclose(logs, expected, 1e-5)
    assert_same_state(ours, theirs)


def test_the_guard_takes_over_while_memory_is_low(monkeypatch):
    plain, attached, data = build(*NOISY), build(*NOISY), batches(GUARDED_FIRST + 3)
    guard, free = membridge.attach(attached), host.free
    monkeypatch.setattr("membridge._paging.policy.following.READING_SECONDS", 0)

    def before(step):
        is_low = step == GUARDED_FIRST + 1
        monkeypatch.setattr(host, "free", (lambda *_: 200_000_000) if is_low else free)

    unguarded = fit(attached, data, guard, before)[1]

    fit(plain, data)
    assert unguarded[GUARDED_FIRST:] == [True, False, True]
    assert_same_state(attached, plain)


def test_a_batch_that_needs_much_of_the_memory_is_left_to_the_guard():
    def wide(x):  # 36 MB for each of several tensors, on the large batch.
        scores = ops.matmul(x, ops.transpose(x))
        return ops.matmul(ops.softmax(scores), x)

    model = build(lambda: Around(wide))
    guard = membridge.attach(model)
    assert fit(model, batches(GUARDED_FIRST + 1), guard)[1][-1]

    with membridge.limit(headroom="400MB"):
        model.train_on_batch(np.ones((3001, WIDTH), "f"), np.ones((3001, 1), "f"))

    assert not guard.latest.ran_unguarded
    assert guard.last == ("whole", [3001], 0, True, None)
    assert (guard.stats.ooms, int(model.optimizer.iterations.numpy())) == (0, GUARDED_FIRST + 2)


def sudden_failure(monkeypatch):
    """`strike(x)` is `x`. After `arm()` the step's next run fails there, and no later one does."""
    sudden = type("Sudden", (), {"membridge_holds": (), "is_due": False})()
    if ENGINE != "tensorflow":

        def check():
            if sudden.is_due:
                sudden.is_due = False
                raise MemoryError

        if ENGINE == "jax":  # Its Python code does not run again, so the wait for a result fails.
            from membridge.integrations.keras import on_jax

            reads = types.SimpleNamespace(asarray=lambda x: check() or np.asarray(x))
            monkeypatch.setattr(on_jax, "np", reads)
        return lambda x: check() or x, lambda: setattr(sudden, "is_due", True)
    import tensorflow as tf

    from membridge.integrations.keras.one_graph import OneGraph

    size, is_untouched = tf.Variable(1, False, dtype=tf.int64), OneGraph.is_untouched

    def strike(x):
        with tf.control_dependencies([x]):
            return x + tf.stop_gradient(tf.reduce_min(tf.fill([size], 0 * tf.reduce_sum(x))))

    def after_the_failure(graph):
        size.assign(1)
        return is_untouched(graph)

    monkeypatch.setattr(OneGraph, "is_untouched", after_the_failure)
    monkeypatch.setattr(
        "membridge_tensorflow.paging.steps.Step.surely_fits", lambda *arguments: True
    )
    return strike, lambda: size.assign(2**45)


def test_a_sudden_failure_loses_nothing_and_repeats_nothing(monkeypatch):
    strike, arm = sudden_failure(monkeypatch)
    plain, attached = (build(*NOISY, lambda: Around(strike), metrics=["mae"]) for _ in range(2))
    data, guard = batches(GUARDED_FIRST + 3), membridge.attach(attached)

    logs, unguarded = fit(attached, data, guard, lambda step: step == GUARDED_FIRST + 1 and arm())

    np.testing.assert_allclose(logs, fit(plain, data)[0], 1e-5)
    assert unguarded[GUARDED_FIRST:] == [True, False, False]
    assert (guard.stats.calls, guard.stats.ooms) == (len(data), 1)
    assert_same_state(attached, plain)


@only_on("tensorflow", "torch")
def test_an_update_that_fails_halfway_raises_and_is_not_repeated(monkeypatch):
    strike, arm = sudden_failure(monkeypatch)

    class Failing(keras.optimizers.SGD):
        def _backend_update_step(self, gradients, weights, rate):
            first, last = weights[0], weights[-1]
            first.assign_add(ops.ones_like(first))
            last.assign_sub(strike(ops.sum(first) * ops.zeros_like(last)))

    model = build(optimizer=Failing())
    guard, start = membridge.attach(model), model.get_weights()[0]

    with pytest.raises(membridge.OutOfMemory, match="update"):
        fit(model, batches(8), guard, lambda step: step == GUARDED_FIRST + 1 and arm())

    np.testing.assert_allclose(model.get_weights()[0] - start, GUARDED_FIRST + 2, 1e-5)


class Counting(layers.Layer):
    """It counts its runs where no graph can take that back."""

    def __init__(self):
        super().__init__()
        self.runs = 0

    def compute_output_shape(self, shape):
        return shape

    def count(self):
        self.runs += 1

    def call(self, x):
        if ENGINE == "jax":
            import jax

            jax.debug.callback(self.count)
        elif ENGINE == "tensorflow":
            import tensorflow as tf

            tf.py_function(self.count, [], [])
        else:
            self.count()
        return x * 1


def test_a_step_with_an_effect_runs_once_even_for_a_skipped_batch():
    model, data = build(Counting), batches(GUARDED_FIRST + 2)
    guard, data[-1][0][0] = membridge.attach(model), np.nan
    runs = []

    unguarded = fit(model, data, guard, lambda step: runs.append(model.layers[1].runs))[1]

    assert (model.layers[1].runs - runs[0], guard.stats.skipped) == (len(data), 1)
    assert not any(unguarded)


@only_on("tensorflow")
@pytest.mark.parametrize("kind", ["own function", "own variable", "writes a weight", "seeded"])
def test_layers_whose_writes_cannot_be_put_off_train_as_in_keras(kind):
    import tensorflow as tf

    class Layer(layers.Layer):
        def build(self, shape):
            self.scale = self.add_weight((), "ones", trainable=kind == "writes a weight")
            self.own = tf.Variable(1.0, trainable=False)

        def compute_output_shape(self, shape):
            return shape

        def shrink(self):
            variable = self.own if kind == "own variable" else self.scale
            variable.assign(variable * 0.9)

        traced = tf.function(shrink)

        def call(self, x, training=False):
            if kind == "seeded":
                return x + tf.random.normal(tf.shape(x))
            if training:
                self.traced() if kind == "own function" else self.shrink()
            return x * self.scale * self.own

    plain, attached, data = build(Layer), build(Layer), batches(2)
    unguarded = fit(attached, data, membridge.attach(attached))[1]
    fit(plain, data)
    assert not any(unguarded)
    assert_same_state(attached, plain)


@only_on("jax")
def test_a_distributed_model_runs_in_one_piece():
    with keras.distribution.DataParallel(devices=keras.distribution.list_devices()[:1]).scope():
        plain, attached, data = build(), build(), batches(2)
        logs, unguarded = fit(attached, data, membridge.attach(attached))
        np.testing.assert_allclose(logs, fit(plain, data)[0], 1e-5)
    assert all(unguarded)
    assert_same_state(attached, plain)


@only_on("torch")
@pytest.mark.parametrize("kind", ["its batch", "another model"])
def test_a_step_that_writes_outside_its_model_stays_with_the_guard(kind, monkeypatch):
    import torch

    strike, arm = sudden_failure(monkeypatch)

    def make():
        norm = torch.nn.BatchNorm1d(WIDTH, affine=False)
        writing = Around(lambda x: x.div_(2) if kind == "its batch" else x + 0 * norm(x))
        keras.utils.set_random_seed(0)
        model = keras.Sequential([keras.Input([WIDTH]), writing, layers.Dense(1), Around(strike)])
        model.compile("sgd", "mse")
        return model, norm

    (plain, theirs), (attached, ours), data = make(), make(), batches(7)
    guard = membridge.attach(attached, state=None if kind == "its batch" else ours)
    fit(attached, data, guard, lambda step: step == 6 and arm())
    fit(plain, data)
    assert guard.stats.ooms == 1
    assert_same_state(attached, plain)
    assert torch.equal(ours.running_mean, theirs.running_mean)
