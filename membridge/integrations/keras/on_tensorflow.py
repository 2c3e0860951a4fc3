"""Keras on TensorFlow. The guard runs one graph for a slice's gradients, and one for the update."""

import contextlib
import functools
import itertools
from collections.abc import Callable
from typing import Any

import keras
import optree
import tensorflow as tf

from membridge.integrations.ample import Ample, Unsuitable
from membridge.integrations.attached import AttachedGuard
from membridge.integrations.keras import private, steps
from membridge.integrations.keras.graphs import Graphs
from membridge.integrations.keras.one_graph import OneGraph
from membridge.integrations.keras.tally import per_batch
from membridge.integrations.stage import StageName


class Steps(steps.Steps):
    def __init__(self, model: Any, guard: AttachedGuard) -> None:
        private.check_tensorflow(model)
        super().__init__(model, guard)
        self._built = False

    @staticmethod
    def obstacle(model: Any) -> str | None:
        replicas = model.distribute_strategy.num_replicas_in_sync
        return f"a tf.distribute strategy of {replicas} replicas" if replicas > 1 else None

    def _compiled(self, function: Callable[..., Any]) -> Callable[..., Any]:
        return function if self.model.run_eagerly else Graphs(function, self.model.jit_compile)

    def _gradients(self, data: Any, batch_rows: Any) -> dict[str, Any]:
        with tf.GradientTape() as tape:
            tally, loss, y_pred = self.forward(data, batch_rows, training=True)
            scaled = self.model.optimizer.scale_loss(tally.weighted(loss))
        gradients = tape.gradient(scaled, self.model.trainable_weights)
        return {**tally.results(loss, y_pred), "gradients": gradients}

    def per_batch(self, gradient: Any, results: dict[str, Any]) -> Any:
        if isinstance(gradient, tf.IndexedSlices):
            values = per_batch(gradient.values, results)
            return tf.IndexedSlices(values, gradient.indices, gradient.dense_shape)
        return per_batch(gradient, results)

    def ample(self, stage: StageName, state: int) -> Ample:
        model = self.model

        def first(data: Any) -> Any:
            if model.run_eagerly:
                raise Unsuitable
            if stage != "training":
                step = model.test_step if stage == "validation" else model.predict_step
                return step(data), None, lambda: None, []
            with tf.GradientTape() as tape:
                loss, logs = self.plain_forward(data)
                scaled = model.optimizer.scale_loss(loss)
            gradients = tape.gradient(scaled, model.trainable_weights)
            update = functools.partial(self.apply, gradients, model.trainable_weights)
            return logs(), self.warning_sign(loss, gradients), update, gradients

        graph = OneGraph(first, model.jit_compile)
        return Ample(graph, state, graph.is_untouched)

    def _batch(self, stage: StageName, data: Any, step: Any, finish: Any) -> Any:
        done = self.unguarded(stage, data := _without_optionals(data))
        return done[0] if done else finish(data, self.run(stage, step, data))

    def train_function(self) -> Callable[[Any], Any]:
        update = self._compiled(
            lambda data, results: self.update(data, results, self.model.trainable_weights)
        )
        finish = functools.partial(self.guard.cover, "update", update)
        return self._over_iterator("training", self._compiled(self._gradients), finish)

    def test_function(self) -> Callable[[Any], Any]:
        return self._over_iterator("validation", *map(self._compiled, (self.evaluate, self.record)))

    def predict_function(self) -> Callable[[Any], Any]:
        predict = self._compiled(lambda data: self.model.predict_step(data))
        parts = (lambda part, _: predict(part)), (lambda _, outputs: outputs)

        def function(batches: list[Any]) -> Any:
            outputs = [self._batch("prediction", data, *parts) for data in batches]
            if len(outputs) == 1:
                return outputs[0]
            return keras.tree.map_structure(lambda *x: private.concat_on_tensorflow([*x]), *outputs)

        return function

    def _over_iterator(self, stage: StageName, step: Any, finish: Any) -> Callable[[Any], Any]:
        def function(iterator: Any) -> Any:
            logs = None
            for data in itertools.islice(iterator, self.model.steps_per_execution):
                self._build(data)
                logs = self._batch(stage, data, step, finish)
            if logs is None:
                raise StopIteration
            return logs

        return function

    def _build(self, data: Any) -> None:
        """Before the first run, which is undone. A model that cannot be is built by that run."""
        if not self._built:
            self._built = True
            with contextlib.suppress(Exception):
                private.build(self.model, _without_optionals(data))


def _without_optionals(data: Any) -> Any:
    return optree.tree_map(lambda x: None if isinstance(x, tf.experimental.Optional) else x, data)
