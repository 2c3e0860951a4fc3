"""Running TensorFlow code into a graph that is never run, with variables that hold nothing."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any

import tensorflow as tf

from membridge.backend import CannotEstimate, Patch
from membridge_tensorflow.private import estimate as private
from membridge_tensorflow.private.guard import VARIABLE_WRITERS

_SMALL_VARIABLE = 256  # A script reads its counters, rates, seeds and metrics.

inside_function = ContextVar("inside_function", default=False)
"""Whether the code being traced would run in a `tf.function`, and not eagerly."""


def _empty_variable(keeps_small: bool, next_creator: Any, **options: Any) -> Any:
    with private.FuncGraph("initial_value").as_default():
        value = options["initial_value"]
        value = value() if callable(value) else value
        if not tf.is_tensor(value):
            value = tf.convert_to_tensor(value, options.get("dtype"))
    is_symbolic = tf.is_symbolic_tensor(options["initial_value"])
    if keeps_small and not is_symbolic and (value.shape.num_elements() or 0) <= _SMALL_VARIABLE:
        with tf.init_scope():
            return next_creator(**options)
    variable = private.UninitializedVariable(
        shape=value.shape,
        dtype=value.dtype,
        name=options.get("name"),
        trainable=options.get("trainable"),
        constraint=options.get("constraint"),
        synchronization=options.get("synchronization"),
        aggregation=options.get("aggregation"),
    )
    variable.handle.membridge_is_empty = True
    return variable


def reads_empty_variables(graph: Any) -> bool:
    return any(hasattr(handle, "membridge_is_empty") for handle in graph.external_captures)


class NeedsValues(Exception):
    """The code reads an empty variable eagerly."""


def _read(read: Callable[..., Any], variable: Any, *args: Any, **kwargs: Any) -> Any:
    """TensorFlow would give a tensor with no elements, which a checkpoint would save."""
    if tf.executing_eagerly():
        raise NeedsValues(f"{variable.name} is read outside a tf.function, Keras layer or tape")
    return read(variable, *args, **kwargs)


def _inline(returned: list[Any], call: Any, function: Any, /, *args: Any, **kwargs: Any) -> Any:
    """A trace over empty variables must not stay in the cache of the user's `tf.function`."""
    token = inside_function.set(True)
    try:
        result = private.with_autograph(function.python_function)(*args, **kwargs)
    finally:
        inside_function.reset(token)
    if not inside_function.get():
        returned.append(result)
    return result


def _write(may_write_real: bool, write: Any, variable: Any, *args: Any, **more: Any) -> Any:
    if tf.executing_eagerly() and isinstance(variable, private.UninitializedVariable):
        return variable
    if tf.executing_eagerly() and not may_write_real:
        raise CannotEstimate(
            f"The step writes to the real variable {variable.name} under tf.init_scope(). "
            "Make that variable inside `build`. It was not changed."
        )
    return write(variable, *args, **more)


@contextlib.contextmanager
def empty_variables(keeps_small: bool) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        for kind, name in VARIABLE_WRITERS:
            stack.enter_context(Patch(kind, name, functools.partial(_write, keeps_small)))
        for name in private.VARIABLE_READERS:
            stack.enter_context(Patch(private.UninitializedVariable, name, _read))
        creator = functools.partial(_empty_variable, keeps_small)
        stack.enter_context(tf.variable_creator_scope(creator))
        yield


@contextlib.contextmanager
def placeholders(graph: Any, returned: list[Any], keeps_small: bool) -> Iterator[None]:
    """Inside, TensorFlow allocates nothing, and `graph` collects the operations.

    What each outermost `tf.function` gives back is added to `returned`.
    """
    with (
        # `keras.backend.clear_session()` calls it, and it refuses inside a graph.
        Patch(tf.compat.v1, "reset_default_graph", lambda _: None),
        Patch(private.Function, "__call__", functools.partial(_inline, returned)),
        # Variables that are made under init_scope() look for their creator outside the graph.
        empty_variables(keeps_small),
        graph.as_default(),
    ):
        yield
