"""Keras 3's `fit`, `evaluate` and `predict`, whose step is cut in two: gradients, and update."""

import functools
import inspect
from collections.abc import Mapping
from importlib import import_module
from typing import Any

import keras

from membridge._errors import UsageError
from membridge.integrations.attached import AttachedGuard, refuse
from membridge.integrations.keras import private
from membridge.integrations.keras.tally import MERGE

_BACKENDS = ("tensorflow", "jax", "torch")
_FUNCTIONS = ("train_function", "test_function", "predict_function")


def attach(model: Any, options: Mapping[str, Any]) -> AttachedGuard:
    if (backend := keras.backend.backend()) not in _BACKENDS:
        raise UsageError(
            f"attach() works on Keras's {', '.join(_BACKENDS)} backends: not {backend}."
        )
    private.check(model)
    _refuse_what_cannot_be_exact(model)
    guard = AttachedGuard({**options, "merge": MERGE})
    guard.stage("prediction", merge=options.get("merge"), weight=None, reduction="mean")
    steps = import_module(f"{__name__}.on_{backend}").Steps
    steps(model, guard)  # It has refusals of its own.

    def make(name: str, force: bool = False) -> Any:
        # compile() forgets the functions, so each is made for the loss and optimizer of the day.
        if force or getattr(model, name) is None:
            if name == "train_function":
                guard.check_again()
            vars(model)[name] = getattr(steps(model, guard), name)()
        return getattr(model, name)

    def forget_functions() -> None:
        vars(model).update(dict.fromkeys(_FUNCTIONS))

    guard.claim(model, forget_functions)
    forget_functions()
    for name in _FUNCTIONS:
        guard.overrides.set(model, f"make_{name}", functools.partial(make, name))
    guard.overrides.set(model, "fit", _reporting(model.fit, guard))
    return guard


def _refuse_what_cannot_be_exact(model: Any) -> None:
    for name in ("train_step", "test_step", *(f"make_{name}" for name in _FUNCTIONS)):
        own = name.endswith("_step") and name in vars(model)
        if own or getattr(type(model), name) is not getattr(keras.Model, name):
            raise refuse(
                f"a custom {type(model).__name__}.{name}",
                "it would update the weights or the metrics once for each slice. Override "
                "compute_loss and compute_metrics instead, or use @membridge.guard in a loop",
            )
    for layer in private.layers(model):
        if getattr(layer, "stateful", False):
            raise refuse(
                f"the stateful layer {layer.name!r}", "it keeps a state for each row of the batch"
            )


class _Report(keras.callbacks.Callback):
    """It goes first, so that the history, the progress bar and loggers all see the totals."""

    def __init__(self, guard: AttachedGuard) -> None:
        super().__init__()
        self._guard = guard

    def on_epoch_end(self, epoch: int, logs: dict[str, Any]) -> None:
        logs.update(self._guard.totals())  # In every epoch, since CSVLogger's columns are fixed.


def _reporting(fit: Any, guard: AttachedGuard) -> Any:
    @functools.wraps(fit)
    def reporting_fit(*args: Any, **kwargs: Any) -> Any:
        given = inspect.signature(fit).bind(*args, **kwargs)
        positional = "callbacks" in given.arguments and "callbacks" not in kwargs
        callbacks = given.arguments["callbacks"] if positional else kwargs.get("callbacks")
        if isinstance(callbacks, keras.callbacks.CallbackList):
            callbacks.callbacks.insert(0, report := _Report(guard))
            try:
                return fit(*args, **kwargs)
            finally:
                callbacks.callbacks.remove(report)
        callbacks = [_Report(guard), *keras.tree.flatten(callbacks or [])]
        if not positional:
            return fit(*args, **{**kwargs, "callbacks": callbacks})
        given.arguments["callbacks"] = callbacks
        return fit(*given.args, **given.kwargs)

    return reporting_fit
