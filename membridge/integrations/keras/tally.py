"""Making a slice's loss and trackers add up to the batch's, on any of Keras's backends.

The guard takes a mean over rows. Keras divides a loss by its rows, by its unmasked positions, by
its sample weights or by nothing, and a mask is known only once the model has run. So a slice
multiplies its results by the density of its divisor, and the merged results are divided by the
merged density. A summed loss is scaled up to the batch's size, which leaves regularizers whole.
"""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import keras
from keras import ops

from membridge._patch import Patch
from membridge.integrations.keras import private
from membridge.integrations.names import unused

MERGE = {"tracker weights": "sum", "metric inputs": "concat"}
NO_TRACKERS: dict[str, Any] = {"density": None, "trackers": {}, "metric inputs": {}, "logs": {}}

_LEAST_DENSITY = 1e-9  # A batch that is all masked still has its regularizers.


def first_input(data: Any) -> Any:
    x = keras.utils.unpack_x_y_sample_weight(data)[0]
    return next(leaf for leaf in keras.tree.flatten(x) if leaf is not None)


class Trackers:
    """What the steps of one compiled model learn while they are traced."""

    def __init__(self, model: Any) -> None:
        self.model = model
        self.trackers: dict[str, Any] = {}
        self.logged: list[str] | None = None

    def record(self, data: Any, results: dict[str, Any]) -> dict[str, Any]:
        """Update the loss and the other trackers once for the batch, and return its logs."""
        model, x = self.model, first_input(data)
        loss = per_batch(results["loss"], results)
        private.loss_tracker(model).update_state(loss, sample_weight=ops.shape(x)[0])
        for key, value in results["trackers"].items():
            tracker, weight = self.trackers[key], results["tracker weights"].get(key)
            if any(tracker is own for own in private.output_loss_trackers(model)):
                weight = x.shape[0]
            tracker.update_state(per_batch(value, results), sample_weight=weight)
        for key, inputs in results["metric inputs"].items():
            keras.metrics.MeanMetricWrapper.update_state(self.trackers[key], **inputs)
        return self.logs() | results["logs"]

    def logs(self) -> dict[str, Any]:
        results = self.model.get_metrics_result()
        return {name: x for name, x in results.items() if name in (self.logged or results)}


def per_batch(value: Any, results: dict[str, Any]) -> Any:
    """A merged loss or gradient, as the whole batch would have given it."""
    density = results["density"]
    return value if density is None or value is None else value / ops.cast(density, value.dtype)


class Tally:
    """One run of a step. `batch_rows` is None unless the run is on a slice."""

    def __init__(self, tracked: Trackers, data: Any, batch_rows: Any) -> None:
        self._tracked, self._data, self._batch_rows = tracked, data, batch_rows
        self._reduced = False
        self._metric_inputs: dict[str, Any] | None = None
        self.seen: dict[str, Any] = {"density": None}
        self.seen |= {"trackers": {}, "tracker weights": {}, "metric inputs": {}}

    @contextlib.contextmanager
    def losses(self) -> Iterator[None]:
        with self._holding_trackers(), private.patch_reductions(self._reduce):
            yield

    def weighted(self, value: Any) -> Any:
        density = self.seen["density"]
        return value if density is None else value * ops.cast(density, value.dtype)

    def results(self, loss: Any, y_pred: Any) -> dict[str, Any]:
        """Update the metrics, whose states add up over slices, and return what is to be merged."""
        model = self._tracked.model
        x, y, sample_weight = keras.utils.unpack_x_y_sample_weight(self._data)
        with self._holding_trackers():
            logs = model.compute_metrics(x, y, y_pred, sample_weight=sample_weight)
        own = {}
        if self._tracked.logged != list(logs):  # The guard would take a new list for an effect.
            self._tracked.logged = list(logs)
        if type(model).compute_metrics is not keras.Model.compute_metrics:
            known = model.get_metrics_result()
            own = {name: value for name, value in logs.items() if name not in known}
        trackers = {key: self.weighted(value) for key, value in self.seen["trackers"].items()}
        seen = {**self.seen, "trackers": trackers}
        return {"loss": self.weighted(loss), **seen, "logs": own}

    def _reduce(self, original: Callable[..., Any], values: Any, **given: Any) -> Any:
        loss = original(values, **given)
        if self._batch_rows is None:
            return loss
        rows = ops.cast(ops.shape(first_input(self._data))[0], "float32")
        if given["reduction"] == "sum":
            return loss * ops.cast(self._batch_rows / rows, loss.dtype)
        # Losses whose divisors are out of proportion have no one density. The guard's check tells.
        if not self._reduced and (divisors := _divisors(**given)) is not None:
            density = ops.mean(ops.cast(divisors, "float32"))
            self.seen["density"] = ops.stop_gradient(ops.maximum(density, _LEAST_DENSITY))
            self._reduced = True
        return loss

    @contextlib.contextmanager
    def _holding_trackers(self) -> Iterator[None]:
        with (
            Patch(keras.metrics.Mean, "update_state", self._hold),
            Patch(keras.metrics.MeanMetricWrapper, "update_state", self._note_inputs),
        ):
            yield

    def _note_inputs(
        self, update: Any, metric: Any, y_true: Any, y_pred: Any, sample_weight: Any = None
    ) -> Any:
        self._metric_inputs = {"y_true": y_true, "y_pred": y_pred}
        try:
            return update(metric, y_true, y_pred, sample_weight)
        finally:
            self._metric_inputs = None

    def _hold(
        self, update: Callable[..., Any], metric: Any, values: Any, sample_weight: Any = None
    ) -> Any:
        """A `Mean` that is given one number for the batch must not get one for each slice."""
        inputs = self._metric_inputs if sample_weight is None else None
        if len(getattr(values, "shape", [0])) or not (inputs or type(metric) is keras.metrics.Mean):
            return update(metric, values, sample_weight)
        key = unused(metric.name, {*self.seen["trackers"], *self.seen["metric inputs"]})
        self._tracked.trackers[key] = metric
        if inputs:  # A function of the whole batch, such as a Dice score, need not average.
            self.seen["metric inputs"][key] = inputs
            return None
        self.seen["trackers"][key] = ops.stop_gradient(ops.cast(values, metric.dtype))
        outputs = private.output_loss_trackers(self._tracked.model)
        if sample_weight is not None and not any(metric is tracker for tracker in outputs):
            self.seen["tracker weights"][key] = ops.cast(sample_weight, metric.dtype)
        return None


def _divisors(sample_weight: Any, mask: Any, reduction: str | None, dtype: Any) -> Any:
    """What each position adds to a loss's divisor, or None if each adds one."""
    if reduction == "mean_with_sample_weight":
        return private.masked_weights(sample_weight, mask, reduction)
    return mask if reduction in ("mean", "sum_over_batch_size") else None
