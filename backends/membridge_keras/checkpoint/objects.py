"""Keras 3 objects as checkpoint state, on whichever engine Keras runs."""

import dataclasses
import functools
import sys
from collections.abc import Callable
from typing import Any

import keras
import numpy as np

from membridge.backend import (
    Array,
    Code,
    Link,
    Opaque,
    Opened,
    Parts,
    Stored,
    generator_states,
    generators_of,
    stored_values,
)
from membridge_keras.private import checkpoint as private

_STATEFUL = (keras.Variable, keras.Layer, keras.Optimizer, keras.Metric, keras.random.SeedGenerator)
_STATELESS = (keras.Loss, keras.optimizers.schedules.LearningRateSchedule)


def is_state(value: Any) -> bool:
    return isinstance(value, _STATEFUL)


def open_value(value: Any) -> Opened | None:
    if isinstance(value, keras.Variable):
        return _open_variable(value)
    if isinstance(value, keras.Layer):
        return _open_layer(value)
    if isinstance(value, keras.Optimizer):
        return _open_optimizer(value)
    if isinstance(value, keras.Metric):
        return Parts("keras.Metric", _by_position(value.variables))
    if isinstance(value, keras.random.SeedGenerator):
        return Parts("keras.random.SeedGenerator", {"state": value.state})
    return Code() if isinstance(value, _STATELESS) else None


def generators() -> dict[str, Opaque]:
    """The generator behind `keras.random` calls that are given no seed. It is made on first use."""
    is_on_tensorflow = keras.backend.backend() == "tensorflow"
    if is_on_tensorflow and not sys.modules["tensorflow"].executing_eagerly():
        return {}

    def get() -> Any:
        generator = private.global_generator(make=False)
        return None if generator is None else np.array(generator.state.numpy())

    def put(read: Any) -> None:
        if (state := read()) is None:
            private.forget_global_generator()
        elif (generator := private.global_generator(make=True)) is not None:
            generator.state.assign(state)

    return {"keras": Opaque("keras.random.SeedGenerator", get, put)}


def _by_position(variables: list[Any]) -> dict[str, Any]:
    # A variable's path has counters in it, such as dense_3, which differ from build to build.
    return {str(position): variable for position, variable in enumerate(variables)}


def _open_variable(variable: Any) -> Opened | None:
    array = stored_values.open_value(variable.value)
    if not isinstance(array, Array):
        return array
    load, in_place = array.load, array.in_place

    def fill(stored: Stored) -> Any:
        loaded = load(stored)
        if not in_place:
            variable.assign(loaded)
        return variable

    return dataclasses.replace(
        array,
        load=fill,
        in_place=True,
        identity=array.identity if in_place else id(variable),
        handles=[variable, *array.handles],
    )


def _open_layer(model: Any) -> Parts:
    layers = private.layers(model)
    # `variables` has the dropout seeds, which `weights` leaves out.
    parts = _by_position(model.variables)
    known = {id(each) for each in (*layers, *parts.values())}
    for position, layer in enumerate(layers):
        for name, value in vars(layer).items():
            if _is_untracked(value, known):
                parts[name if layer is model else f"layer{position}.{name}"] = value

    def build(config: Any) -> None:
        with private.strategy_scope(model):
            model.build_from_config(config)

    step = stored_values.open_quietly(getattr(model, "train_function", None))
    return Parts(
        "keras.Layer",
        parts,
        recipe=_build_config(model),
        build=None if model.built else build,
        transient=_transient(model),
        layers=lambda: {
            f"layer{position}" if position else "": layer
            for position, layer in enumerate(private.layers(model))
        },
        caveat=getattr(step, "caveat", None),
    )


def _is_untracked(value: Any, known: set[int]) -> bool:
    """An optimizer, or one of TensorFlow's own variables and generators."""
    if id(value) in known or isinstance(value, keras.Metric | keras.random.SeedGenerator):
        return False
    if isinstance(value, keras.Layer) and value.built:  # A Sequential keeps a private twin.
        return not known.issuperset(map(id, value.variables))
    return stored_values.is_state(value)


def _transient(model: Any) -> Opaque:
    def get() -> dict[str, list[bool]]:
        layers = private.layers(model)
        return {
            "trainable": [layer.trainable for layer in layers],
            "fitted": [private.has_looked_at_data(layer) for layer in layers],
        }

    def put(read: Any) -> None:
        saved, layers = read(), private.layers(model)
        for layer, trainable in zip(layers, saved["trainable"], strict=False):
            if layer.trainable != trainable:  # Setting it sets the sublayers, which come later.
                layer.trainable = trainable
        for layer, fitted in zip(layers, saved["fitted"], strict=False):
            if fitted:
                private.replace_look_at_data(layer, functools.partial(_look_again, layer))

    return Opaque("keras.Layer", get, put)


def _look_again(model: Any, look: Callable[..., None], data: Any) -> None:
    """A model's first `fit` starts its data once more, to build its loss and metrics from a batch.

    The run had that behind it, so a rebuilt model must not let it shift the shuffling.
    """
    if data is not None and keras.backend.backend() == "torch" and not model.jit_compile:
        return  # The loss and the metrics build themselves at their first eager call.
    tf = sys.modules.get("tensorflow")
    if tf and isinstance(data, tf.data.Dataset | tf.distribute.DistributedDataset):
        # A tf.data dataset shuffles by counting its starts, so its shapes stand in for a batch.
        look(iterator=None, data_batch=private.symbolic_batch(data))
        return
    with generator_states.kept(generators_of(data)):
        look()


def _build_config(model: Any) -> Any:
    return (model.get_build_config() or None) if model.built else None


def _open_optimizer(optimizer: Any) -> Parts:
    def build(variables: list[Any]) -> None:
        if all(variable is not None for variable in variables):
            with private.strategy_scope(optimizer):
                optimizer.build(variables)

    trained = private.trained_variables(optimizer)
    return Parts(
        f"keras.optimizers.{type(optimizer).__name__}",
        _by_position(optimizer.variables),
        recipe=[Link(variable) for variable in trained] if optimizer.built and trained else None,
        build=None if optimizer.built else build,
    )
