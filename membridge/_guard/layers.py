"""Keras's layers, made plain for the exactness check. They are the same on every backend."""

import sys
from collections.abc import Callable
from typing import Any

from membridge._patch import Patch


def keras_patches(framework: str, found: list[str]) -> list[Patch]:
    """Patches that freeze batch norm and turn dropout off, if Keras runs on `framework`."""
    keras: Any = sys.modules.get("keras")
    if not hasattr(keras, "layers") or keras.backend.backend() != framework:
        return []

    def frozen(
        call: Callable[..., Any], layer: Any, inputs: Any, training: Any = None, mask: Any = None
    ) -> Any:
        if training and layer.trainable:
            found.append(layer.name)
        return call(layer, inputs, training=False, mask=mask)

    def kept(call: Callable[..., Any], layer: Any, inputs: Any, training: Any = False) -> Any:
        return inputs

    return [
        Patch(keras.layers.BatchNormalization, "call", frozen),
        Patch(keras.layers.Dropout, "call", kept),
    ]
