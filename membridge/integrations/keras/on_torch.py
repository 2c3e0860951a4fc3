"""Keras on torch: slices add their gradients up in `.grad`."""

import functools
import math
from collections.abc import Callable
from typing import Any

import torch

from membridge._objects.generators import save_global_generators
from membridge._paging.policy import compiled as compiled_policy
from membridge.integrations.ample import Ample, Unsuitable
from membridge.integrations.attached import AttachedGuard
from membridge.integrations.keras import private, steps
from membridge.integrations.stage import StageName, is_trial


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
        vars(self).pop("_statistics", None)  # The guard's run may build more of them.
        return [self.model, self._buffers]

    @functools.cached_property
    def _statistics(self) -> list[torch.Tensor]:
        """All that a step may write before its update. A step with no guard copies them first."""
        model = self.model
        tensors = [*model.parameters(), *model.buffers()]
        tensors += [variable.value for variable in (*model.metrics_variables, *steps.seeds(model))]
        frozen = [*{id(x): x for x in tensors if not x.requires_grad}.values()]
        if model.jit_compile or sum(x.nbytes for x in frozen) > compiled_policy.SMALL:
            raise Unsuitable
        return frozen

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

    def ample(self, stage: StageName, state: int) -> Ample:
        def step(data: Any) -> Any:
            restores, done = [_save(self._statistics), save_global_generators()], None
            try:
                done = self._plain(stage, data)
            finally:
                if done is None:
                    for restore in restores:
                        restore()
            return done

        return Ample(step, state, is_eager=True)

    def _plain(self, stage: StageName, data: Any) -> Any:
        """The outputs, and for training the gradients and their weights. The update comes later."""
        model = self.model
        if stage != "training":
            return ((model.test_step if stage == "validation" else model.predict_step)(data),)
        model.zero_grad()
        (loss, logs), weights = self.plain_forward(data), model.trainable_weights
        model.optimizer.scale_loss(loss).backward()
        with torch.no_grad():
            gradients = [weight.value.grad for weight in weights]
            sign = self.warning_sign(loss, gradients)
            return (logs(), gradients, weights) if sign is None or math.isfinite(sign) else None

    def _train(self, data: Any) -> Any:
        if done := self.unguarded("training", data):
            with torch.no_grad():
                self.guard.cover("update", self.apply, *done[1:])
            return done[0]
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
        def test(data: Any) -> Any:
            done = self.unguarded("validation", data)
            return (
                done[0] if done else self.record(data, self.run("validation", self.evaluate, data))
            )

        return lambda batches: [test(data) for data in batches][-1]

    def predict_function(self) -> Callable[[Any], Any]:
        predict = self.model.predict_step
        if self.model.jit_compile and not self.model.run_eagerly:
            predict = torch.compile(predict)

        @torch.no_grad()
        def outputs(data: Any) -> Any:
            done = self.unguarded("prediction", data)
            return done[0] if done else self.run("prediction", lambda part, _: predict(part), data)

        return lambda batches: steps.concatenate([outputs(data) for data in batches])


def _save(tensors: list[torch.Tensor]) -> Callable[[], None]:
    """Copy these tensors, and the states of the generators that dropout draws from."""
    copies = [x.clone() for x in tensors]
    devices = {x.device for x in tensors if not x.is_cpu}
    generators = [(torch.get_device_module(x), [x]) for x in devices] + [(torch, [])]
    states = [module.get_rng_state(*device) for module, device in generators]

    def restore() -> None:
        for tensor, copy in zip(tensors, copies, strict=True):
            tensor.data.copy_(copy)
        for (module, device), state in zip(generators, states, strict=True):
            module.set_rng_state(state, *device)

    return restore
