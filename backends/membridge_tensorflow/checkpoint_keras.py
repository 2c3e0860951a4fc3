"""Keras 3 objects as checkpoint state, on whichever backend Keras runs."""

import dataclasses
from typing import Any

import keras
import numpy as np

from membridge._checkpoint import values
from membridge._checkpoint.protocol import Array, Code, Link, Opaque, Opened, Parts, Stored
from membridge_tensorflow import checkpoint
from membridge_tensorflow.private import checkpoint as private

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

    def get() -> Any:
        generator = private.keras_generator(make=False)
        return None if generator is None else np.array(generator.state.numpy())

    def put(read: Any) -> None:
        if (state := read()) is None:
            private.forget_keras_generator()
        elif (generator := private.keras_generator(make=True)) is not None:
            generator.state.assign(state)

    return {"keras": Opaque("keras.random.SeedGenerator", get, put)}


def _by_position(variables: list[Any]) -> dict[str, Any]:
    # A variable's path has counters in it, such as dense_3, which differ from build to build.
    return {str(position): variable for position, variable in enumerate(variables)}


def _open_variable(variable: Any) -> Opened | None:
    array = values.open_value(variable.value)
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
    layers = private.keras_layers(model)
    # `variables` has the dropout seeds, which `weights` leaves out.
    parts = _by_position(model.variables)
    known = {id(each) for each in (*layers, *parts.values())}
    for position, layer in enumerate(layers):
        for name, value in vars(layer).items():
            # Optimizers, and TensorFlow's own variables and generators, which Keras does not track.
            is_extra = checkpoint.is_state(value) and id(value) not in known
            if is_extra and not isinstance(value, keras.Metric | keras.random.SeedGenerator):
                parts[name if layer is model else f"layer{position}.{name}"] = value

    def build(config: Any) -> None:
        with private.strategy_scope(model):
            model.build_from_config(config)

    def set_trainable(read: Any) -> None:
        for layer, trainable in zip(layers, read(), strict=False):
            if layer.trainable != trainable:  # It spreads to the sublayers, which come later.
                layer.trainable = trainable

    return Parts(
        "keras.Layer",
        parts,
        recipe=_build_config(model),
        build=None if model.built else build,
        transient=Opaque("keras.Layer", lambda: [each.trainable for each in layers], set_trainable),
        caveat=_caveat(model),
    )


def _caveat(model: Any) -> str | None:
    if keras.backend.backend() == "torch" and getattr(model, "compiled", False):
        return (
            "runs on Keras's torch backend, where the first fit() of a rebuilt model draws from "
            "torch's generator, so that shuffling and unseeded dropout differ after a reload. For "
            "an unchanged result use train_on_batch()."
        )
    traced = private.traced_operations(getattr(model, "train_function", None))
    return checkpoint.caveat_for(traced)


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
