"""What a tensor or a variable keeps alive. Only a tape keeps a graph."""

import contextlib
import math
import os
from typing import Any

import numpy as np
import tensorflow as tf

from membridge.backend import Advice, Details, Held
from membridge_tensorflow.private import growth as private

_GRAPH_PARTS = (tf.Graph, tf.Operation, tf.Tensor, tf.TensorShape, tf.DType, tf.TypeSpec)
_ONEDNN = Advice(
    "TensorFlow's oneDNN kernels keep code and buffers for each new shape",
    "pad to a few lengths with `membridge.pad`, or set TF_ENABLE_ONEDNN_OPTS=0",
)


def is_tensor(kind: type) -> bool:
    return private.is_eager_tensor(kind) or issubclass(kind, tf.Variable)


def is_opaque(kind: type) -> bool:
    functions = "tensorflow.python.eager.polymorphic_function"
    return issubclass(kind, _GRAPH_PARTS) or str(kind.__module__).startswith(functions)


def measure(tensor: Any) -> Held | None:
    if tensor.dtype in (tf.resource, tf.variant) or not tensor.shape.is_fully_defined():
        return None
    shape = tensor.shape.as_list()
    size = math.prod(shape) * (8 if tensor.dtype == tf.string else tensor.dtype.size)
    is_weight = isinstance(tensor, tf.Variable)
    return Held(id(tensor), size, math.prod(shape) if shape else 0, is_weight=is_weight)


def details(tensor: Any) -> Details:
    is_variable, address = isinstance(tensor, tf.Variable), None
    is_trained, device = is_variable and tensor.trainable, tf.DeviceSpec.from_string(tensor.device)
    if device.device_type == "GPU":
        return Details(f"cuda:{device.device_index or 0}", None, is_trained)
    with contextlib.suppress(Exception):  # Text, and a v1 graph's variables, show no memory.
        address = np.asarray(memoryview(tensor.value() if is_variable else tensor)).ctypes.data
    return Details("host", address, is_trained)


def shape_cache() -> Advice | None:
    return None if os.environ.get("TF_ENABLE_ONEDNN_OPTS") == "0" else _ONEDNN
