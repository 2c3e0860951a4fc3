"""Keras on JAX. The stock step donates its state, which a failure would destroy with it.

Here a slice's gradients donate nothing, and only the update does. The step in one piece donates
nothing either, so the old state is still there for a batch that turns out to need the guard.
"""

import contextlib
import functools
import math
from collections.abc import Callable, Iterator
from typing import Any

import jax
import keras
import numpy as np

from membridge._arrays.values import is_gone
from membridge._errors import Error
from membridge._guard.execution.attempt import running
from membridge._guard.protocol import Named, Observer
from membridge.integrations.ample import Ample, Unsuitable
from membridge.integrations.attached import AttachedGuard
from membridge.integrations.keras import private, steps
from membridge.integrations.keras.norms import average_norms
from membridge.integrations.keras.tally import Tally
from membridge.integrations.stage import StageName, is_trial

Values = dict[str, list[Any]]
"""The values of a model's variables, by the names that Keras has for their groups."""

_GROUPS = _TRAINABLE, _FROZEN, _OPTIMIZER, _METRICS = (
    "trainable_variables",
    "non_trainable_variables",
    "optimizer_variables",
    "metrics_variables",
)
_GROUPS_OF: dict[StageName, tuple[str, ...]] = {
    "training": _GROUPS,
    "validation": (_TRAINABLE, _FROZEN, _METRICS),
    "prediction": (_TRAINABLE, _FROZEN),
}


class Steps(steps.Steps):
    def __init__(self, model: Any, guard: AttachedGuard) -> None:
        private.check_jax(model)
        super().__init__(model, guard)

    @staticmethod
    def obstacle(model: Any) -> str | None:
        if keras.config.is_nnx_enabled():
            return "Keras's NNX mode"
        return "Keras on several hosts" if jax.process_count() > 1 else None

    def own(self, stage: StageName, obstacle: str, function: Any) -> Callable[..., Any]:
        guarded = super().own(stage, obstacle, function)

        def handing_back(state: tuple[Any, ...], iterator: Any) -> Any:
            try:
                return guarded(state, iterator)
            except Error:
                if not any(map(is_gone, jax.tree.leaves(state))):
                    values = dict(zip(_GROUPS_OF[stage], state, strict=True))
                    private.hand_back_on_jax(self.model, values)
                raise

        return handing_back

    def state(self) -> list[Any]:
        return []

    def _compiles(self) -> bool:
        return self.model.jit_compile and not self.model.run_eagerly

    def _compiled(self, function: Callable[..., Any], **options: Any) -> Callable[..., Any]:
        return jax.jit(function, **options) if self._compiles() else function

    def _variables(self, group: str) -> list[Any]:
        return self.model.optimizer.variables if group == _OPTIMIZER else getattr(self.model, group)

    @contextlib.contextmanager
    def _scope(self, values: Values) -> Iterator[None]:
        """In this block the variables read and write `values`."""
        pairs = [p for g in values for p in zip(self._variables(g), values[g], strict=True)]
        with keras.StatelessScope(pairs) as scope:
            yield
        for group in values:
            values[group] = [scope.get_current_value(v) for v in self._variables(group)]

    # Traced functions. Each returns its results, and the values that it changed.

    def _slice(self, training: bool, values: Values, data: Any, batch_rows: Any) -> Any:
        x, y, sample_weight = keras.utils.unpack_x_y_sample_weight(data)
        tally = Tally(self.tracked, data, batch_rows)

        def forward(weights: list[Any]) -> Any:
            with tally.losses():
                scaled, rest = self.model.compute_loss_and_updates(
                    *(weights, values[_FROZEN], values[_METRICS], x, y, sample_weight),
                    training=training,
                    optimizer_variables=values.get(_OPTIMIZER),
                )
            return tally.weighted(scaled), (*rest, tally.seen)

        results = {}
        if training:
            results["gradients"], rest = jax.grad(forward, has_aux=True)(values[_TRAINABLE])
        else:
            _, rest = forward(values[_TRAINABLE])
        loss, y_pred, frozen, metrics, tally.seen = rest
        with self._scope(new := {_METRICS: metrics}):
            results |= tally.results(loss, y_pred)
        return results, _changes(values, {_FROZEN: frozen, **new})

    def _predict(self, values: Values, data: Any, batch_rows: Any) -> Any:
        outputs, frozen = self.model.predict_step((values[_TRAINABLE], values[_FROZEN]), data)
        return outputs, _changes(values, {_FROZEN: frozen})

    def _update(self, values: Values, data: Any, results: Any) -> Any:
        with self._scope(values := dict(values)):
            logs = self.update(data, results, self.model.trainable_variables)
        return logs, values

    def apply(self, gradients: list[Any], weights: list[Any]) -> None:
        optimizer = self.model.optimizer
        # A loss scaler's `apply` assigns inside a condition, which JAX cannot trace.
        new_weights, new_slots = optimizer.stateless_apply(
            [slot.value for slot in optimizer.variables], gradients, [w.value for w in weights]
        )
        variables = [*weights, *optimizer.variables]
        for variable, value in zip(variables, [*new_weights, *new_slots], strict=True):
            variable.assign(value)

    def _record(self, values: Values, data: Any, results: Any) -> Any:
        with self._scope(values := dict(values)):
            logs = self.record(data, results)
        return logs, values

    # Running them.

    def _guarded(
        self, stage: StageName, step: Callable[..., Any], values: Values, data: Any
    ) -> Any:
        """Each slice starts from the statistics, seeds and metrics that the one before it left."""

        def on_part(part: Any, batch_rows: Any) -> Any:
            if running.attempt is not None:
                running.attempt.remember(id(values), _save, values)
            if is_trial() and running.attempt is not None:
                observers = running.attempt.observers
                if not any(isinstance(observer, _Statistics) for observer in observers):
                    running.attempt.observers = [*observers, _Statistics(self.model, values)]
                # Seeds are put back after each trial, where chance has to show.
                seeds = set(map(id, steps.seeds(self.model)))
                pairs = zip(self._variables(_FROZEN), values[_FROZEN], strict=True)
                values[_FROZEN] = [steps.another_seed(x) if id(v) in seeds else x for v, x in pairs]
            elif running.attempt is not None and running.attempt.sliced and stage == "training":
                average_norms(running.attempt, self.model, values, _FROZEN)
            results, changes = step(values, part, batch_rows)
            values.update(_changed(values, changes))
            return results

        return self.run(stage, on_part, data, values[_TRAINABLE])

    def _parts(self, stage: StageName) -> tuple[Any, Any, tuple[str, ...]]:
        """What runs for each slice, what then runs once for the batch, and the groups it writes."""
        if stage == "prediction":
            return self._predict, None, ()
        step = functools.partial(self._slice, stage == "training")
        if stage == "training":
            return step, self._update, (_TRAINABLE, _OPTIMIZER, _METRICS)
        return step, self._record, (_METRICS,)

    def ample(self, stage: StageName, state: int) -> Ample:
        step, finish, finished = self._parts(stage)

        def whole(values: Values, data: Any) -> Any:
            first = jax.jit(step)
            # The guard's run would repeat a callback, and Python code that is not compiled.
            if not self._compiles() or first.trace(values, data, None).jaxpr.effects:
                raise Unsuitable
            outputs, changes = first(values, data, None)
            new, sign = {}, None
            if stage == "training":
                sign = self.warning_sign(outputs["loss"], outputs["gradients"])
            if finish is not None:
                values = values | _changed(values, changes)
                outputs, new = finish({group: values[group] for group in finished}, data, outputs)
            return (outputs, {_FROZEN: changes[_FROZEN]}, 0.0 if sign is None else sign), new

        compiled = jax.jit(whole, **self._shardings)

        def in_one_piece(data: Any, values: Values) -> Any:
            (outputs, changes, sign), new = compiled(values, data)
            # A failure shows only when a result is awaited.
            if not math.isfinite(np.asarray(sign.block_until_ready())):
                return None
            return outputs, tuple((values | _changed(values, changes) | new).values())

        return Ample(in_one_piece, state)

    def _function(self, stage: StageName) -> Callable[..., Any]:
        step, finish, finished = self._parts(stage)
        # The shardings are read now, since `fit` is about to take the values out of the variables.
        step, self._shardings = self._compiled(step), self._keep_shardings(finished)
        if finish is not None:
            finish = self._compiled(finish, donate_argnums=0, **self._shardings)

        def one_batch(state: tuple[Any, ...], data: Any) -> Any:
            values = dict(zip(_GROUPS_OF[stage], state, strict=True))
            try:
                if done := self.unguarded(stage, data, values):
                    return done
                outputs = self._guarded(stage, step, values, data)
            except BaseException:
                private.hand_back_on_jax(self.model, values)
                raise
            if finish is not None:
                old = {group: values[group] for group in finished}
                outputs, new = self.guard.cover("update", finish, old, data, outputs)
                # Unless it is awaited, a failed update lets fit() return with its weights spoiled.
                jax.block_until_ready(new[_METRICS][0])
                values |= new
            return outputs, tuple(values.values())

        if (count := self.model.steps_per_execution) == 1:
            return lambda state, iterator: one_batch(state, next(iterator))
        return private.over_iterator_on_jax(one_batch, count, None if finish else steps.concatenate)

    def _keep_shardings(self, groups: tuple[str, ...]) -> dict[str, Any]:
        if keras.distribution.distribution() is None or not groups:
            return {}
        shardings = dict(zip(_GROUPS, private.shardings_on_jax(self.model), strict=True))
        return {"out_shardings": (None, {group: shardings[group] for group in groups})}

    def train_function(self) -> Callable[..., Any]:
        return self._function("training")

    def test_function(self) -> Callable[..., Any]:
        return self._function("validation")

    def predict_function(self) -> Callable[..., Any]:
        return self._function("prediction")


class _Statistics(Observer):
    """Shows the exactness check what a trial did to the statistics and metrics in `values`."""

    def __init__(self, model: Any, values: Values) -> None:
        self._model, self._values, self._before = model, values, dict(values)

    def results(self) -> tuple[Named, Named]:
        groups = {group: self._values.get(group, []) for group in (_FROZEN, _METRICS)}
        return [], [
            (getattr(self._model, group)[index].path, value)
            for group, changed in _changes(self._before, groups).items()
            for index, value in changed.items()
        ]


def _changes(before: Values, after: Values) -> dict[str, dict[int, Any]]:
    """A compiled function would return a copy of every frozen weight that it was handed back."""
    return {
        group: {i: x for i, x in enumerate(new) if x is not before[group][i]}
        for group, new in after.items()
    }


def _changed(values: Values, changes: dict[str, dict[int, Any]]) -> Values:
    return {
        group: [new.get(i, x) for i, x in enumerate(values[group])]
        for group, new in changes.items()
        if new
    }


def _save(values: Values) -> Callable[[], None]:
    return functools.partial(values.update, dict(values))
