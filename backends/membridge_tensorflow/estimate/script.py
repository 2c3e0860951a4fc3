"""Finding the step of a TensorFlow script whose large variables hold nothing.

The script runs eagerly, so its data is real. Its step is the first `tf.function` that takes a
gradient, or all from its first eager tape to the next. From there on it is only traced.
"""

import contextlib
import dataclasses
import functools
import sys
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

import numpy as np
import tensorflow as tf

from membridge.backend import Footprint, Patch, caller
from membridge_tensorflow.estimate.placeholders import empty_variables, reads_empty_variables
from membridge_tensorflow.estimate.step import TracedStep, tensors_in
from membridge_tensorflow.private import estimate as private

_FILE_METHODS = ("save", "save_weights", "load_weights", "export")


@contextlib.contextmanager
def dry_script(finish: Callable[[], NoReturn]) -> Iterator[Callable[[], Footprint | None]]:
    with contextlib.ExitStack() as stack:
        script = _Script(stack, finish)
        stack.enter_context(empty_variables(keeps_small=True))
        stack.enter_context(Patch(private.Function, "__call__", script.call))
        stack.enter_context(Patch(tf.GradientTape, "__enter__", script.enter_tape))
        if (keras := sys.modules.get("keras")) and keras.backend.backend() == "tensorflow":
            stack.enter_context(Patch(keras.Layer, "__call__", script.call))
            for name in _FILE_METHODS:  # A save would empty its file, and then fail.
                stack.enter_context(Patch(keras.Model, name, lambda *args, **kwargs: None))
        yield lambda: script.footprint()


class _Script:
    def __init__(self, stack: contextlib.ExitStack, finish: Callable[[], NoReturn]) -> None:
        self._stack, self._finish = stack, finish
        self.footprint: Callable[[], Footprint | None] = lambda: None
        self._taped: TracedStep | None = None
        self._is_running = False
        self._most_operations = 0

    def call(self, call: Callable[..., Any], function: Any, /, *args: Any, **kwargs: Any) -> Any:
        """A function or a layer that needs an empty variable is traced, and gives zeros."""
        given = tf.nest.flatten((args, kwargs))
        is_symbolic = any(type(x).__name__ == "KerasTensor" for x in given)
        if self._is_running or is_symbolic or not tf.executing_eagerly():
            return call(function, *args, **kwargs)
        inputs = tf.nest.map_structure(_as_tensor, (args, kwargs))
        with (step := TracedStep(keeps_small=True)).tracing():
            results = function(*inputs[0], **inputs[1])
        describe = functools.partial(_footprint, step, [function, args, kwargs], results)
        if step.gradients:
            self.footprint = describe
            self._finish()
        if reads_empty_variables(step.graph):
            if len(step.graph.get_operations()) > self._most_operations:
                self._most_operations, self.footprint = len(step.graph.get_operations()), describe
            return tf.nest.map_structure(_as_zeros, results)
        self._is_running = True
        try:
            return call(function, *args, **kwargs)
        finally:
            self._is_running = False

    def enter_tape(self, enter: Callable[[Any], Any], tape: Any) -> Any:
        if self._taped is not None and self._taped.has_update():
            self._finish()
        if tf.executing_eagerly():
            frame = caller()
            roots = [*frame.f_locals.values(), *frame.f_globals.values()]
            self._taped = step = TracedStep(keeps_small=True)
            self._stack.enter_context(step.tracing())
            self.footprint = functools.partial(_footprint, step, roots, ())
        return enter(tape)


def _footprint(step: TracedStep, roots: list[Any], results: Any) -> Footprint:
    batch = [x for x in step.graph.internal_captures if x.dtype not in (tf.resource, tf.variant)]
    found = step.footprint(None, roots, batch, tensors_in(results))
    return dataclasses.replace(found, has_update=step.has_update())


def _as_tensor(value: Any) -> Any:
    if isinstance(value, tf.data.Iterator):  # Its own batches have no fixed number of rows.
        return iter(tf.data.Dataset.from_tensors(next(value)).repeat())
    return tf.convert_to_tensor(value) if isinstance(value, np.ndarray) else value


def _as_zeros(value: Any) -> Any:
    if not tf.is_symbolic_tensor(value):
        return value
    return tf.zeros([1 if length is None else length for length in value.shape], value.dtype)
