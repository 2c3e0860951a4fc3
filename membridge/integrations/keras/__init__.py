"""Keras 3's `fit`, `evaluate` and `predict`.

The usual step is cut in two, gradients and update, so that a batch can be sliced or skipped. Any
other step runs as its author wrote it, with paging.
"""

import functools
import inspect
from collections.abc import Mapping
from importlib import import_module
from typing import Any

import keras

from membridge._errors import UsageError
from membridge.integrations.attached import AttachedGuard
from membridge.integrations.keras import private
from membridge.integrations.keras.tally import MERGE
from membridge.integrations.stage import StageName

_BACKENDS = ("tensorflow", "jax", "torch")
_FUNCTIONS: dict[str, StageName] = {
    "train_function": "training",
    "test_function": "validation",
    "predict_function": "prediction",
}


def attach(model: Any, options: Mapping[str, Any]) -> AttachedGuard:
    if (backend := keras.backend.backend()) not in _BACKENDS:
        raise UsageError(
            f"attach() works on Keras's {', '.join(_BACKENDS)} backends: not {backend}."
        )
    private.check(model)
    guard = AttachedGuard({**options, "merge": MERGE})
    guard.stage("prediction", merge=options.get("merge"), weight=None, reduction="mean")
    steps = import_module(f"{__name__}.on_{backend}").Steps
    makers = {name: getattr(model, f"make_{name}") for name in _FUNCTIONS}

    def obstacle(name: str) -> str | None:
        return _obstacle(model, name, makers[name]) or steps.obstacle(model)

    for name in _FUNCTIONS:
        guard.forbid_slices(obstacle(name))
    steps(model, guard)  # It checks the private names that it needs.

    def make(name: str, force: bool = False) -> Any:
        # compile() forgets the functions, so each is made for the loss and optimizer of the day.
        if force or getattr(model, name) is None:
            guard.stage(stage := _FUNCTIONS[name]).start_afresh()
            if (found := obstacle(name)) is None:
                vars(model)[name] = getattr(steps(model, guard), name)()
            else:
                vars(model)[name] = None
                makers[name]()
                vars(model)[name] = steps(model, guard).own(stage, found, getattr(model, name))
        return getattr(model, name)

    def forget_functions() -> None:
        vars(model).update(dict.fromkeys(_FUNCTIONS))

    guard.claim(model, forget_functions)
    forget_functions()
    for name in _FUNCTIONS:
        guard.overrides.set(model, f"make_{name}", functools.partial(make, name))
    guard.overrides.set(model, "fit", guard.looping(is_fit=True)(_reporting(model.fit, guard)))
    for name in ("evaluate", "predict"):
        guard.overrides.set(model, name, guard.looping(is_fit=False)(getattr(model, name)))
    return guard


def _obstacle(model: Any, function: str, maker: Any) -> str | None:
    """What keeps the step of this function from being cut in two, or its batch into slices."""
    step = function.replace("function", "step")
    methods = {f"make_{function}": maker}
    if step != "predict_step":  # Any of those can be run on slices.
        methods[step] = getattr(model, step)
    for name, method in methods.items():
        if getattr(method, "__func__", None) is not getattr(keras.Model, name):
            return f"a custom {type(model).__name__}.{name}"
    stateful = (x for x in private.layers(model) if getattr(x, "stateful", False))
    return next((f"the stateful layer {layer.name!r}" for layer in stateful), None)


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
