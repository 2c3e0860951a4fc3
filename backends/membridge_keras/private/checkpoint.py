"""Keras's private names that checkpoints and resets rely on."""

import contextlib
import functools
import sys
from collections.abc import Callable
from typing import Any


def _find(module: str, name: str) -> Any:
    return getattr(sys.modules.get(f"keras.src.{module}"), name, None)


def layers(model: Any) -> list[Any]:
    """The model and all the layers in it, each before its own sublayers."""
    flatten = getattr(model, "_flatten_layers", None)
    return [model] if flatten is None else list(flatten())


def _look_at_data(model: Any) -> str:
    """The method through which `fit` and `evaluate` build a model's loss and metrics."""
    return "_maybe_symbolic_build" if hasattr(model, "_maybe_symbolic_build") else "_symbolic_build"


def has_looked_at_data(model: Any) -> bool:
    """False also on TensorFlow with no strategy, where `fit` never does."""
    if _look_at_data(model) in vars(model):
        return True
    unbuilt = getattr(model, "_get_unbuilt_components", None)
    if unbuilt is None or not model.compiled or getattr(model, "_distribute_strategy", 1) is None:
        return False
    return not any(unbuilt())


def replace_look_at_data(model: Any, instead: Callable[[Callable[..., None], Any], None]) -> None:
    """For one call. `instead` gets the look, and the data that it would start, if any."""
    name, loss = _look_at_data(model), getattr(model, "_compile_loss", None)

    def once(iterator: Any = None, data_batch: Any = None) -> None:
        del vars(model)[name]
        look = functools.partial(getattr(model, name), iterator=iterator, data_batch=data_batch)
        if getattr(model, "_compile_loss", None) is not loss:
            look()  # It was compiled again, so an undisturbed run would look too.
        else:
            instead(look, _data_in(getattr(iterator, "data_adapter", None)))

    if hasattr(model, name):
        vars(model)[name] = once


def _data_in(adapter: Any) -> Any:
    names = ("_dataset", "_dataloader", "py_dataset")
    return next((getattr(adapter, name) for name in names if hasattr(adapter, name)), adapter)


def symbolic_batch(dataset: Any) -> Any:
    """The shapes and types that a `tf.data` dataset gives, on one replica if it is distributed."""

    def symbolic(spec: Any) -> Any:
        spec = getattr(spec, "_value_specs", [spec])[0]
        return sys.modules["keras"].KerasTensor(tuple(spec.shape), spec.dtype.name)

    return sys.modules["tensorflow"].nest.map_structure(symbolic, dataset.element_spec)


def trained_variables(optimizer: Any) -> list[Any]:
    return list(getattr(optimizer, "_trainable_variables", ()))


def strategy_scope(made: Any) -> Any:
    """The scope that a Keras model or optimizer was made in, where its variables belong too."""
    strategy = getattr(made, "_distribution_strategy", getattr(made, "_distribute_strategy", None))
    if strategy is None or strategy is sys.modules["tensorflow"].distribute.get_strategy():
        return contextlib.nullcontext()
    return strategy.scope()


def global_generator(make: bool) -> Any:
    if make:
        maker = _find("random.seed_generator", "global_seed_generator")
        return maker and maker()
    return _globals().get(_find("random.seed_generator", "GLOBAL_SEED_GENERATOR"))


def forget_global_generator() -> None:
    _globals().pop(_find("random.seed_generator", "GLOBAL_SEED_GENERATOR"), None)


def _globals() -> dict[str, Any]:
    return getattr(_find("backend.common.global_state", "GLOBAL_STATE_TRACKER"), "__dict__", {})


def forget_models() -> None:
    """The part of `clear_session` that concerns old models. It would also forget the settings."""
    for name in ("object_name_uids", "uninitialized_variables"):
        _globals().pop(name, None)
