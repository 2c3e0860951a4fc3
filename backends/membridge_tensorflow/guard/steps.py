"""TensorFlow's and Keras's training state, for the guard."""

import contextlib
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import tensorflow as tf

from membridge.backend import Error, Patch, Role, Weight, is_oom, keras_patches, layers_on
from membridge_tensorflow.guard import state as tf_state
from membridge_tensorflow.guard.draws import vary_draws as vary_draws
from membridge_tensorflow.guard.observer import Observer as Observer
from membridge_tensorflow.guard.recording import record as record
from membridge_tensorflow.private import guard as private

OPTIMIZER_MODULES = ("keras.src.optimizers", "tensorflow.python.training")


def role(value: Any) -> Role | None:
    if isinstance(value, tf.Variable):
        return "model" if value.trainable else "helper"
    if isinstance(value, tf.Module | tf.compat.v1.Session):
        return "model"
    if isinstance(value, tf.random.Generator):
        return "helper"
    return keras.role(value) if (keras := layers_on("tensorflow")) else None


def wrapped(value: Any) -> tuple[str, ...]:
    if isinstance(value, tf.Graph | tf.Operation):
        return ("__class__",)  # Nothing of the user's is inside, and there is a great deal of it.
    return ("python_function",) if isinstance(value, private.Function) else ()


callbacks, CALLBACK_ENTRY = private.python_functions, private.CALLBACK_ENTRY


def weights(state: Sequence[Any]) -> Iterator[Weight]:
    for name, variable in tf_state.variables(state):
        if tf_state.is_weight(variable):
            shape = tuple(variable.shape)
            yield Weight(name, shape, math.prod(shape) * variable.dtype.size, True)


@contextlib.contextmanager
def plain(state: Sequence[Any], found: list[str], series: int) -> Iterator[None]:
    patches = [
        Patch(tf.nn, "dropout", _no_dropout),
        Patch(tf.nn.experimental, "stateless_dropout", _no_dropout),
    ]
    patches += keras_patches("tensorflow", found)
    if hasattr(private.Function, "python_function"):
        patches.append(Patch(private.Function, "__call__", _without_its_graphs))

    @contextlib.contextmanager
    def patched() -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            for patch in patches:
                stack.enter_context(patch)
            yield

    patches += private.patch_replica_threads(patched)
    with patched():
        yield


def _no_dropout(original: Callable[..., Any], x: Any, *args: Any, **kwargs: Any) -> Any:
    return tf.convert_to_tensor(x)


def _without_its_graphs(
    call: Callable[..., Any], function: Any, /, *args: Any, **kwargs: Any
) -> Any:
    """A trace made with batch norm frozen would stay in the cache, and later serve a real slice."""
    module = getattr(function.python_function, "__module__", None) or ""
    if module.startswith("tensorflow.") and "distribute" not in module:
        return call(function, *args, **kwargs)
    tensors = tf.nest.map_structure(_as_tensor, (args, kwargs))
    if function.input_signature is None:
        try:
            return function.python_function(*tensors[0], **tensors[1])
        except Exception as error:
            if isinstance(error, Error) or is_oom(error):
                raise
    # Some code runs only in a graph, such as tf.gradients. It gets one that is thrown away.
    return call(tf.function(function.python_function, function.input_signature), *args, **kwargs)


def _as_tensor(value: Any) -> Any:
    return tf.convert_to_tensor(value) if isinstance(value, np.ndarray | np.generic) else value


def in_lockstep(state: Sequence[Any]) -> str | None:
    strategies = (getattr(v, "distribute_strategy", None) for _, v in tf_state.variables(state))
    across = any(isinstance(s, tf.distribute.MultiWorkerMirroredStrategy) for s in strategies)
    return "MultiWorkerMirroredStrategy" if across else None
