"""What the guarded steps of Keras's three backends have in common."""

import itertools
import math
import warnings
from collections.abc import Callable
from typing import Any

import keras
import numpy as np

from membridge._errors import Error, UsageError
from membridge._guard.execution.attempt import running
from membridge.integrations.ample import Ample
from membridge.integrations.attached import AttachedGuard
from membridge.integrations.keras import private
from membridge.integrations.keras.tally import NO_TRACKERS, Tally, Trackers, first_input, per_batch
from membridge.integrations.stage import StageName, is_slice, is_trial

_trials = itertools.count()


class _UnevenMasks(Error):
    """The slices of a batch differ in how much of them is masked, for the first time."""


class Steps:
    """A backend's subclass has `train_function`, `test_function` and `predict_function`, which
    return what Keras's `make_..._function` methods would have assigned."""

    def __init__(self, model: Any, guard: AttachedGuard) -> None:
        self.model, self.guard, self.tracked = model, guard, Trackers(model)
        # Users who say how their loss combines are taken at their word.
        self._adapts = guard.options.get("reduction") != "sum" and not guard.options.get("weight")
        self._has_met_masks = self._has_weights = False
        self._ample: Ample | None = None

    @staticmethod
    def obstacle(model: Any) -> str | None:
        """What in this backend's set-up keeps every step from being run twice."""
        return None

    def own(self, stage: StageName, obstacle: str, function: Any) -> Callable[..., Any]:
        """Guard a function that the model has made itself. Each call of it runs once."""
        options = self.guard.options
        if stage == "training" and (options.get("nonfinite") or options.get("on_oom") == "skip"):
            raise UsageError(
                f"attach() cannot skip a batch with {obstacle}. Leave out nonfinite= and on_oom=."
            )

        def guarded(*arguments: Any) -> Any:
            return self.guard.run_once(
                stage, obstacle, lambda _: function(*arguments), None, self.state(), skips=False
            )

        return guarded

    def unguarded(self, stage: StageName, data: Any, *arguments: Any) -> Any:
        """The results of the step in one piece. None if the batch is left to `run`."""
        if self._ample is None:
            model, updated = self.model, []
            if stage == "training":
                if not (model.optimizer.built and model.trainable_weights):
                    return None
                updated = [*model.trainable_weights, *model.optimizer.variables]
            if not model.built:
                return None
            self._ample = self.ample(stage, sum(4 * math.prod(v.shape) for v in updated))
        return self.guard.run_unguarded(stage, self._ample, data, *arguments)

    def ample(self, stage: StageName, state: int) -> Ample:
        """The backend's all-or-nothing step, which updates about `state` bytes."""
        raise NotImplementedError

    def warning_sign(self, loss: Any, gradients: list[Any]) -> Any:
        """A number that is not finite if the guard might skip this batch. None if it would not."""
        nonfinite = self.guard.options.get("nonfinite", "loss")
        if nonfinite is None or self._scales_loss():
            return None
        looked_at = [x for x in gradients if x is not None] if nonfinite == "gradients" else []
        return sum((keras.ops.cast(keras.ops.sum(x), loss.dtype) for x in looked_at), loss)

    def _scales_loss(self) -> bool:
        return isinstance(self.model.optimizer, keras.optimizers.LossScaleOptimizer)

    def plain_forward(self, data: Any) -> tuple[Any, Callable[[], Any]]:
        """The loss of a whole training batch, and what updates the metrics and gives the logs."""
        model, (x, y, weight) = self.model, keras.utils.unpack_x_y_sample_weight(data)
        y_pred = self.predictions(x, training=True)
        loss = private.compute_loss(model, x, y, y_pred, weight, training=True)

        def logs() -> Any:
            rows = keras.ops.shape(first_input(data))[0]
            private.loss_tracker(model).update_state(loss, sample_weight=rows)
            return model.compute_metrics(x, y, y_pred, sample_weight=weight)

        return loss, logs

    def run(
        self, stage: StageName, step: Callable[[Any, Any], Any], data: Any, weights: Any = None
    ) -> Any:
        """`step(data, batch_rows)`, guarded. `batch_rows` is as `Tally` takes it."""

        def on_part(part: Any) -> Any:
            if running.attempt is not None and stage == "training":
                running.attempt.scales_loss |= self._scales_loss()
            rows = self.guard.rows(data) if is_slice() and self._adapts else None
            results = step(part, None if rows is None else np.array(rows, "float32"))
            if is_slice() and not (is_trial() or self._has_met_masks or stage == "prediction"):
                self._compare_masks(stage, results["density"], densities)
            return results

        if stage == "training" and not self._has_weights:
            self._has_weights = bool(self.model.trainable_weights)
            if not self._has_weights:
                warnings.warn("The model does not have any trainable weights.", stacklevel=1)
        densities: list[float] = []
        try:
            results = self.guard.run(stage, on_part, data, self.state(), weights)
        except _UnevenMasks:
            self.guard.latest.confirm(on_part, data, self.state(), weights)
            results = self.guard.run(stage, on_part, data, self.state(), weights)
        if not self.guard.latest.was_skipped:
            return results
        if stage == "prediction":
            raise Error("A batch was skipped in predict(), whose rows would no longer line up.")
        if self.guard.latest.was_dropped:
            return None
        # The logs and the callbacks see the loss, as they would without a guard.
        loss = keras.ops.convert_to_tensor(np.nan) if results is None else results["loss"]
        return {**NO_TRACKERS, "loss": loss}

    def _compare_masks(self, stage: StageName, density: Any, earlier: list[float]) -> None:
        """Until masks differ, a check cannot show a second loss that does not share them."""
        if density is not None:
            earlier.append(float(density))
            self._has_met_masks = abs(earlier[-1] / earlier[0] - 1) > 1e-4
            # The first batch that is split has just been checked.
            if self._has_met_masks and self.guard.stages[stage].split:
                raise _UnevenMasks

    def state(self) -> list[Any]:
        return [self.model]

    def forward(self, data: Any, batch_rows: Any, training: bool) -> tuple[Tally, Any, Any]:
        """The tally, the loss and the predictions of a model that keeps its own variables."""
        x, y, sample_weight = keras.utils.unpack_x_y_sample_weight(data)
        tally = Tally(self.tracked, data, batch_rows)
        with tally.losses():
            y_pred = self.predictions(x, training)
            loss = private.compute_loss(self.model, x, y, y_pred, sample_weight, training)
        return tally, loss, y_pred

    def predictions(self, x: Any, training: bool) -> Any:
        return private.call(self.model, x, training)

    def evaluate(self, data: Any, batch_rows: Any) -> dict[str, Any]:
        tally, loss, y_pred = self.forward(data, batch_rows, training=False)
        return tally.results(loss, y_pred)

    def update(self, data: Any, results: dict[str, Any] | None, weights: list[Any]) -> Any:
        """Apply a batch's merged gradients, and return its logs. A skipped batch has none."""
        optimizer = self.model.optimizer
        if results is None or "gradients" not in results:
            if getattr(optimizer, "inner_optimizer", optimizer).gradient_accumulation_steps:
                # The batches that share this update still get it.
                self.apply([keras.ops.zeros_like(weight) for weight in weights], weights)
            else:
                private.step_count(optimizer).assign_add(1)
        elif weights:
            gradients = [self.per_batch(x, results) for x in results["gradients"]]
            self.apply(gradients, weights)
        return self.record(data, results)

    def apply(self, gradients: list[Any], weights: list[Any]) -> None:
        self.model.optimizer.apply(gradients, weights)

    def per_batch(self, gradient: Any, results: dict[str, Any]) -> Any:
        return per_batch(gradient, results)

    def record(self, data: Any, results: dict[str, Any] | None) -> Any:
        return self.tracked.logs() if results is None else self.tracked.record(data, results)


def concatenate(outputs: list[Any]) -> Any:
    if len(outputs) == 1:
        return outputs[0]
    return keras.tree.map_structure(lambda *parts: keras.ops.concatenate(parts), *outputs)


def seeds(model: Any) -> list[Any]:
    return [v for v in model.non_trainable_variables if v.name == "seed_generator_state"]


def another_seed(state: Any) -> Any:
    """A generator's state is its seed and a counter. This moves the counter somewhere new."""
    jump = keras.ops.convert_to_tensor([0, 1000 * (next(_trials) % 1000 + 1)], state.dtype)
    return state + jump
