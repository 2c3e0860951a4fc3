"""TensorFlow's and Keras's private names that `estimate` relies on.

tests/tensorflow/test_estimate.py uses each.
"""

import contextlib
import copy
import sys
from collections.abc import Callable
from typing import Any

import tensorflow as tf

from membridge.backend import CannotEstimate, Undo
from membridge_tensorflow.private.checkpoint import global_generator

try:
    from tensorflow.python.autograph.impl.api import convert
    from tensorflow.python.eager.polymorphic_function.polymorphic_function import Function
    from tensorflow.python.framework.func_graph import FuncGraph
    from tensorflow.python.ops.resource_variable_ops import UninitializedVariable
except ImportError as error:
    raise CannotEstimate(
        f"estimate() is unavailable with TensorFlow {tf.__version__} ({error}). "
        "The rest of membridge works."
    ) from error

__all__ = ["FuncGraph", "Function", "UninitializedVariable"]

VARIABLE_READERS = ("_read_variable_op", "sparse_read")


def with_autograph(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function` with its control flow rewritten as `tf.function` would, but with no cache."""
    return convert(recursive=True, user_requested=True)(function)


def save_globals() -> Undo:
    undos = contextlib.ExitStack()
    # The generator is made on first use, and one that is made in a trace holds no state.
    undos.callback(tf.random.set_global_generator, global_generator())
    # Keras keeps a dtype policy, counters for names and a seed variable, also made on demand.
    module = sys.modules.get("keras.src.backend.common.global_state")
    if (tracker := getattr(module, "GLOBAL_STATE_TRACKER", None)) is not None:
        settings = vars(tracker)
        undos.callback(setattr, module, "GLOBAL_STATE_TRACKER", tracker)
        undos.callback(settings.update, dict(settings))
        undos.callback(settings.clear)
        settings |= {k: copy.copy(v) for k, v in settings.items() if isinstance(v, dict | list)}
    return undos.close
