"""The private names that a host limit relies on. tests/tensorflow/test_private.py uses each."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import tensorflow as tf

from membridge.backend import Handler, Patch, find_private

_eager = find_private("tensorflow.python.pywrap_tfe")
_sessions = find_private("tensorflow.python.client.pywrap_tf_session")
_constants = find_private("tensorflow.python.framework.constant_op")
_registry = find_private("tensorflow.python.framework.op_def_registry")

# The position of the op's name among the arguments of each function that runs one.
_RUN_AN_OP = {"TFE_Py_FastPathExecute": 1, "TFE_Py_Execute": 2, "TFE_Py_ExecuteCancelable": 2}
_RUN_A_SESSION = ("TF_SessionRun_wrapper", "TF_SessionPRun_wrapper", "TF_SessionRunCallable")
_PREPARE_A_SESSION = ("TF_NewSessionRef", "ExtendSession", "TF_SessionMakeCallable")


def _patches(module: Any, handlers: dict[str, Handler]) -> list[Patch]:
    found = [name for name in handlers if hasattr(module, name)]
    return [Patch(module, name, handlers[name], every_thread=True) for name in found]


def patch_runtime(on_op: Handler, on_session: Handler, on_setup: Handler) -> list[Patch]:
    """`on_op(name, original, ...)` runs each eager op and function, on every thread.

    `on_session(original, ...)` runs a session's graph. `on_setup(original, ...)` starts thread
    pools, or copies a graph into the runtime.
    """

    def named_at(position: int) -> Handler:
        return lambda original, *arguments: on_op(arguments[position], original, *arguments)

    eager = {name: named_at(position) for name, position in _RUN_AN_OP.items()}
    eager |= dict.fromkeys(("TFE_NewContext", "TFE_ContextAddFunction"), on_setup)
    sessions = dict.fromkeys(_RUN_A_SESSION, on_session)
    sessions |= dict.fromkeys(_PREPARE_A_SESSION, on_setup)
    return _patches(_eager, eager) + _patches(_sessions, sessions)


def patch_constants(handler: Handler) -> list[Patch]:
    """`handler(original, value, ...)` makes each eager tensor from a Python or numpy value."""
    return _patches(_constants, {"convert_to_eager_tensor": handler})


def elements_in(arguments: Iterable[Any]) -> int:
    """The elements of the tensors, variables and arrays among an op's arguments."""
    total = 0
    for value in arguments:
        if isinstance(value, tf.Tensor):
            total += value._num_elements() if hasattr(value, "_num_elements") else 0
        elif isinstance(value, list):
            total += elements_in(value)
        elif isinstance(value, np.ndarray):
            total += value.size
        elif isinstance(value, tf.Variable):
            total += value.shape.num_elements() or 0
    return total


def op_definition(name: str) -> Any:
    """None if the name is a function's."""
    return _registry.get(name)
