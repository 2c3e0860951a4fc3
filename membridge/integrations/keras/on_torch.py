"""Keras on torch: slices add their gradients up in `.grad`."""

import functools
from collections.abc import Callable
from typing import Any

import torch

from membridge.integrations.attached import AttachedGuard
from membridge.integrations.keras import private, steps
from membridge.integrations.stage import is_trial


class Keras(torch.nn.Module):
    """Variables that torch does not know of. As parameters, large ones would pass for weights."""

    def __init__(self) -> None:
        super().__init__()
        self._known: set[int] = set()

    def add(self, variable: Any) -> None:
        if id(variable) not in self._known:
            self._known.add(id(variable))
            name = variable.path.replace(".", "_")
            while hasattr(self, name):
                name += "_"
            self.register_buffer(name, variable.value.detach())


class Steps(steps.Steps):
    def __init__(self, model: Any, guard: AttachedGuard) -> None:
        super().__init__(model, guard)
        self._buffers = Keras()
        self._call: Callable[..., Any] = functools.partial(private.call, model)
        if model.jit_compile and not model.run_eagerly:
            self._call = torch.compile(self._call)

    @staticmethod
    def obstacle(model: Any) -> str | None:
        is_distributed = torch.distributed.is_available() and torch.distributed.is_initialized()
        return "Keras under torch.distributed" if is_distributed else None

    def state(self) -> list[Any]:
        for variable in (*self.model.metrics_variables, *steps.seeds(self.model)):
            self._buffers.add(variable)
        return [self.model, self._buffers]

    def predictions(self, x: Any, training: bool) -> Any:
        if is_trial():  # The guard puts seeds back after each trial, where chance has to show.
            for seed in steps.seeds(self.model):
                seed.assign(steps.another_seed(seed.value))
        return self._call(x, training)

    def _gradients(self, data: Any, batch_rows: Any) -> dict[str, Any]:
        tally, loss, y_pred = self.forward(data, batch_rows, training=True)
        if loss.requires_grad:
            self.model.optimizer.scale_loss(tally.weighted(loss)).backward()
        with torch.no_grad():
            return tally.results(loss.detach(), y_pred)

    def per_batch(self, gradient: Any, results: dict[str, Any]) -> Any:
        whole = gradient is None or results["density"] is None
        return gradient if whole else gradient.div_(results["density"])

    def _train(self, data: Any) -> Any:
        self.model.zero_grad()
        results, weights = self.run("training", self._gradients, data), self.model.trainable_weights
        if not self.guard.latest.was_skipped:
            results["gradients"] = [weight.value.grad for weight in weights]
        with torch.no_grad():
            return self.guard.cover("update", self.update, data, results, weights)

    def train_function(self) -> Callable[[Any], Any]:
        return lambda batches: [self._train(data) for data in batches][-1]

    def test_function(self) -> Callable[[Any], Any]:
        @torch.no_grad()
        def function(batches: list[Any]) -> Any:
            return [self.record(x, self.run("validation", self.evaluate, x)) for x in batches][-1]

        return function

    def predict_function(self) -> Callable[[Any], Any]:
        predict = self.model.predict_step
        if self.model.jit_compile and not self.model.run_eagerly:
            predict = torch.compile(predict)

        @torch.no_grad()
        def function(batches: list[Any]) -> Any:
            outputs = [self.run("prediction", lambda part, _: predict(part), x) for x in batches]
            return steps.concatenate(outputs)

        return function
