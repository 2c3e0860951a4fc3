"""These run on the backend that Keras has, and in a process each on the other two."""

import csv
import warnings

import keras
import numpy as np
import pytest
from keras import layers, ops

import membridge
from tests.together import attach_keras_models as models
from tests.together.attach_keras_models import LONG, ROOM, SHORT, Batches, tagger
from tests.together.servers import run_tests_on

pytestmark = pytest.mark.filterwarnings("error::membridge.GuardWarning")


def compiled(model, loss=None, optimizer=None, **options):
    model.compile(optimizer or models.optimizer(), loss or models.cross_entropy(), **options)
    return model


def fit(model, data, **options):
    return model.fit(data, shuffle=False, verbose=0, **options).history


def assert_same_training(guarded, plain, tolerance=2e-5):
    pairs = zip(
        guarded.weights + guarded.optimizer.variables,
        plain.weights + plain.optimizer.variables,
        strict=True,
    )
    for ours, theirs in pairs:
        np.testing.assert_allclose(ours.numpy(), theirs.numpy(), atol=tolerance, err_msg=ours.path)
    for name, values in plain.history.history.items():
        assert guarded.history.history[name] == pytest.approx(values, abs=tolerance), name


@pytest.mark.parametrize("other", ["jax", "torch"])
def test_on_the_other_backends(other):
    run_tests_on(other, __file__)


# A masked mean divides by a count of the whole batch, and `waste` takes a value from its rows.
def test_fit_evaluate_and_predict_recover_with_the_results_of_enough_memory(tmp_path):
    def train(model, *callbacks):
        losses = []
        record = keras.callbacks.LambdaCallback(
            on_train_batch_end=lambda step, logs: losses.append((step, float(logs["loss"])))
        )
        compiled(
            model,
            optimizer=models.optimizer(global_clipnorm=0.2),
            metrics=[
                "sparse_categorical_accuracy",
                keras.metrics.MeanIoU(150, "iou", sparse_y_pred=False),
            ],
            weighted_metrics=[keras.metrics.SparseTopKCategoricalAccuracy(2)],
        )
        fit(model, data, epochs=2, validation_data=Batches([LONG]), callbacks=[record, *callbacks])
        return losses

    data = Batches([SHORT, LONG])
    plain, guarded = tagger(masked=True), tagger(ROOM, masked=True)
    # This comes before compile(), which forgets the model's functions.
    guard = membridge.attach(guarded, inexact="allow")
    losses = train(guarded, keras.callbacks.CSVLogger(tmp_path / "log.csv"))

    np.testing.assert_allclose(losses, train(plain), atol=2e-5)
    assert_same_training(guarded, plain)
    assert guarded.evaluate(data, verbose=0) == pytest.approx(plain.evaluate(data, verbose=0), 1e-4)
    x = data[1][0]
    np.testing.assert_allclose(
        guarded.predict(x, verbose=0), plain.predict(x, verbose=0), atol=2e-5
    )
    assert max(guard.last.slices) == 4
    assert all(stats.ooms and stats.split for stats in guard.stages.values())
    assert (guard.stages["training"].calls, guard.stages["training"].split) == (4, 2)
    rows = list(csv.DictReader((tmp_path / "log.csv").read_text().splitlines()))
    assert [row["membridge_split"] for row in rows] == ["2", "4"]


def test_a_failure_in_backward_with_two_outputs_and_a_summed_loss():
    def train(model):
        losses = [models.cross_entropy(), models.cross_entropy(reduction="sum")]
        optimizer = models.optimizer(gradient_accumulation_steps=2)
        compiled(model, losses, optimizer, loss_weights=[1.0, 0.01])
        return fit(model, Batches([SHORT, LONG], heads=2, weighted=False))

    plain, guarded = tagger(heads=2), tagger(ROOM, "backward", heads=2)
    guard = membridge.attach(guarded, inexact="allow")

    assert "head1_loss" in train(plain)
    assert train(guarded)["membridge_ooms"] == [guard.stats.ooms] != [0]
    assert_same_training(guarded, plain, 1e-4)


def test_a_mean_over_sample_weights_with_a_tracker_and_several_steps_per_execution():
    class Penalised(keras.Model):
        def __init__(self, *args):
            super().__init__(*args)
            self.tracker = keras.metrics.Mean(name="doubled")

        def compute_loss(self, x, y, y_pred, sample_weight=None, training=True):
            loss = 2 * super().compute_loss(x, y, y_pred, sample_weight, training)
            self.tracker.update_state(loss)
            return loss

    plain, guarded = tagger(kind=Penalised), tagger(kind=Penalised)
    guard = membridge.attach(guarded, max_slice=8)
    for model in (plain, guarded):
        loss = models.cross_entropy(reduction="mean_with_sample_weight")
        optimizer = keras.optimizers.LossScaleOptimizer(models.optimizer(), 8.0, 2)
        fit(compiled(model, loss, optimizer, steps_per_execution=2), Batches([SHORT] * 3))

    assert guard.stats.split == 3
    assert_same_training(guarded, plain)


def test_a_metric_of_the_whole_batch_is_exact():
    def dice(y, logits):
        found, wanted = ops.softmax(logits)[..., 1], ops.cast(y == 1, "float32")
        return ops.sum(found * wanted) / (ops.sum(found) + ops.sum(wanted))

    plain, guarded = tagger(), tagger()
    membridge.attach(guarded, max_slice=4)
    for model in (plain, guarded):
        fit(compiled(model, metrics=[dice]), Batches([SHORT] * 2))
    assert_same_training(guarded, plain)


def test_a_layer_that_keeps_a_moving_average_refuses_slices():
    class Average(layers.Layer):
        def build(self, shape):
            self.mean = self.add_weight(shape[-1:], "ones", trainable=False, name="mean")

        def call(self, x):
            self.mean.assign((self.mean + ops.stop_gradient(ops.mean(x, (0, 1)))) / 2)
            return x * 1

        def compute_output_shape(self, shape):
            return shape

    membridge.attach(model := compiled(tagger(extra=Average)), max_slice=8)
    with pytest.raises(membridge.InexactSplit, match="mean once for each slice"):
        model.train_on_batch(*Batches()[0])


def test_a_loss_that_ignores_the_mask_is_refused_on_the_first_padded_batch():
    def active():
        return layers.Dense(6, activity_regularizer=keras.regularizers.L2(5.0))

    model, (x, y, _) = compiled(tagger(masked=True, extra=active)), Batches([SHORT])[0]
    membridge.attach(model, max_slice=4)
    for _ in range(2):  # The third split is not due for a check.
        model.train_on_batch(np.maximum(x, 1), y)
    with pytest.raises(membridge.InexactSplit):
        model.train_on_batch(x, y)


def test_an_idle_guard_keeps_dropout_and_batch_norm_and_a_split_warns_of_batch_norm():
    def noisy():
        return keras.Sequential([layers.Dropout(0.3), layers.BatchNormalization()])

    plain, guarded, data = tagger(extra=noisy), tagger(extra=noisy), Batches([SHORT] * 2)
    guard = membridge.attach(guarded)
    for model in (plain, guarded):
        keras.utils.set_random_seed(1)
        fit(compiled(model), data)
    assert_same_training(guarded, plain)

    guard.max_slice = 8
    with pytest.warns(membridge.GuardWarning, match="batch norm"):
        guarded.train_on_batch(*data[0])
    assert guard.last.exact is False


def test_noise_is_not_taken_for_an_inexact_split():
    model = compiled(tagger(extra=lambda: layers.GaussianNoise(0.3)))
    guard = membridge.attach(model, max_slice=8)
    with warnings.catch_warnings(action="ignore", category=membridge.GuardWarning):
        model.train_on_batch(*Batches()[0])
    assert (guard.last.outcome, guard.last.exact) == ("split", None)


def test_a_skipped_batch_changes_no_weight_and_still_counts_as_a_step():
    model, (x, y, weights) = compiled(tagger()), Batches()[0]
    guard = membridge.attach(model, inexact="allow")
    model.train_on_batch(x, y, weights)
    before = model.get_weights()

    loss = model.train_on_batch(x, y, weights * np.nan)

    assert guard.last.outcome == "skipped"
    assert np.isnan(loss)
    assert int(model.optimizer.iterations.numpy()) == 2
    for now, then in zip(model.get_weights(), before, strict=True):
        np.testing.assert_array_equal(now, then)


def test_the_logs_and_callbacks_see_the_loss_of_a_skipped_batch():
    model, data = compiled(tagger()), Batches([SHORT] * 4)
    data[1][2][0, 0] = np.nan
    guard = membridge.attach(model)
    history = fit(model, data, epochs=3, callbacks=[keras.callbacks.TerminateOnNaN()])
    np.testing.assert_array_equal(history["loss"], [np.nan])
    assert (guard.stats.calls, guard.stats.skipped) == (2, 1)
    assert all(np.isfinite(weight).all() for weight in model.get_weights())


def test_a_loss_that_couples_rows_refuses_slices_and_loses_nothing():
    model = compiled(tagger(), lambda y, logits: ops.square(logits - ops.mean(logits, 0) + 0.01))
    before = model.get_weights()
    guard = membridge.attach(model, max_slice=8)

    with pytest.raises(membridge.InexactSplit, match="training_step"):
        fit(model, Batches(weighted=False))

    for now, then in zip(model.get_weights(), before, strict=True):
        np.testing.assert_array_equal(now, then)
    guard.max_slice = None
    fit(model, Batches([SHORT], weighted=False))
    assert (guard.last.outcome, guard.last.slices) == ("whole", [13])


def test_detach_restores_the_model_and_other_models_never_change(tmp_path):
    model = keras.Sequential([keras.Input([2]), layers.Dense(1)])
    model.compile("sgd", "mse")
    guard = membridge.attach(model)
    with pytest.raises(membridge.UsageError, match="already"):
        membridge.attach(model)
    model.save(tmp_path / "model.keras")
    x, y = np.ones((1, 2)), np.ones((1, 1))
    assert list(keras.saving.load_model(tmp_path / "model.keras").fit(x, y).history) == ["loss"]
    assert "membridge_ooms" in model.fit(x, y, 1, 1, 0, []).history

    guard.detach()

    assert list(model.fit(x, y, verbose=0).history) == ["loss"]
    assert guard.stats.calls == 1
    membridge.attach(model).detach()


class Custom(keras.Model):
    def train_step(self, *args):
        return super().train_step(*args)

    def test_step(self, *args):
        return super().test_step(*args)


@pytest.mark.parametrize("at_once", [1, 2])
def test_a_custom_step_runs_as_it_was_written(at_once):
    plain, guarded, data = tagger(kind=Custom), tagger(kind=Custom), Batches([SHORT] * 4)
    guard = membridge.attach(guarded)
    for model in (plain, guarded):
        fit(compiled(model, steps_per_execution=at_once), data, validation_data=data)

    assert_same_training(guarded, plain, 0)
    assert guard.stages["training"].calls == guard.stages["validation"].calls == 4 // at_once


def test_a_custom_step_that_cannot_fit_is_diagnosed_and_keeps_its_weights():
    model = compiled(tagger(ROOM, kind=Custom))
    membridge.attach(model)
    fit(model, Batches([SHORT]))
    before = model.get_weights()

    with pytest.raises(membridge.OutOfMemory, match="training_step"):
        fit(model, Batches([LONG]))

    for now, then in zip(model.get_weights(), before, strict=True):
        np.testing.assert_array_equal(now, then)


def test_validation_during_a_fit_leaves_the_training_step_in_last():
    guard = membridge.attach(model := compiled(tagger()))
    x, y, _ = Batches()[0]
    model.fit(x, y, validation_data=(x[:5], y[:5]), verbose=0)
    assert guard.last.slices == [13]


def test_set_ups_that_cannot_be_sliced_refuse_max_slice():
    with pytest.raises(membridge.UsageError, match=r"Custom\.train_step"):
        membridge.attach(tagger(kind=Custom), max_slice=2)
    patched = keras.Sequential()
    patched.train_step = print
    with pytest.raises(membridge.UsageError, match="train_step"):
        membridge.attach(patched, max_slice=2)
    stateful = keras.Sequential([layers.GRU(2, stateful=True, name="memory")])
    with pytest.raises(membridge.UsageError, match="stateful layer 'memory'"):
        membridge.attach(stateful, max_slice=2)


def test_a_keras_without_its_private_api_is_refused_by_name(monkeypatch):
    monkeypatch.delattr(keras.src.losses.loss, "apply_mask")
    with pytest.raises(membridge.UsageError, match=r"unavailable.*apply_mask"):
        membridge.attach(keras.Sequential())
