"""Tensors to and from numpy."""

from typing import Any

import numpy as np
import tensorflow as tf

from membridge.backend import UsageError
from membridge_tensorflow.private import checkpoint as private


def owns(value: Any) -> bool:
    return bool(tf.is_tensor(value))


def to_numpy(value: Any) -> Any:
    if isinstance(value, tf.SparseTensor | tf.IndexedSlices):
        call = "sparse.to_dense" if isinstance(value, tf.SparseTensor) else "convert_to_tensor"
        raise UsageError(f"numpy has no sparse arrays. Call tf.{call}() on the tensor first.")
    is_tensor = isinstance(value, tf.Tensor)
    if tf.is_symbolic_tensor(value) or not (is_tensor or tf.executing_eagerly()):
        raise UsageError(
            "A tensor in a graph has no value yet. Convert what the tf.function or "
            "session.run() returns instead."
        )
    if isinstance(value, tf.RaggedTensor):
        return [to_numpy(row) for row in value]
    if not is_tensor:
        return np.asarray(tf.convert_to_tensor(value).numpy())  # Variables change, so this copies.
    if value.dtype == tf.string:
        return np.asarray(value.numpy(), dtype=object)
    try:
        array = np.asarray(memoryview(value))
    except (BufferError, ValueError):  # It is on a device, or its dtype has no buffer format.
        return np.asarray(value.numpy())
    array.flags.writeable = False
    return array


def from_numpy(array: np.ndarray) -> Any:
    if not tf.executing_eagerly() and not tf.inside_function():
        raise UsageError(
            "In a TensorFlow 1 graph each conversion would add a constant to the graph for good. "
            "Pass the numpy array to a placeholder through feed_dict instead."
        )
    return tf.convert_to_tensor(array)


def draw_seed() -> int | None:
    generator = private.op_seed_generator()
    return None if generator is None else generator.getrandbits(62)
