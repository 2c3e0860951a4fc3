"""A TensorFlow step's memory, from a graph of it that is never run."""

from collections.abc import Callable
from typing import Any

import tensorflow as tf

from membridge.backend import CannotEstimate, Footprint, Job, Obstacle, Shape, dtype_name
from membridge_tensorflow.estimate import script
from membridge_tensorflow.estimate.placeholders import NeedsValues
from membridge_tensorflow.estimate.step import TracedStep, tensors_in
from membridge_tensorflow.private import estimate as private

_VALUE_ERRORS = (tf.errors.OperatorNotAllowedInGraphError, NeedsValues)
_VALUE_WORDS = ("attribute 'numpy'", "attribute 'item'", "symbolic tf.Tensor", "SymbolicTensor")


def dry_run(function: Callable[[], None]) -> None:
    with TracedStep().tracing():
        function()


def obstacle(error: BaseException) -> Obstacle | None:
    needs_values = isinstance(error, _VALUE_ERRORS) or any(
        words in str(error) for words in _VALUE_WORDS
    )
    return "values" if needs_values else None


save_globals, dry_script = private.save_globals, script.dry_script


def _stand_in(array: Any, shape: Shape) -> Any:
    if isinstance(array, tf.SparseTensor):
        raise CannotEstimate(
            "The batch holds a SparseTensor, whose size depends on its data. Give estimate() a "
            "step that takes its indices and values."
        )
    dtype = dtype_name(array)
    text = dtype.startswith(("str", "bytes", "object"))
    return tf.compat.v1.placeholder(tf.string if text else dtype, shape)


def trace(job: Job) -> Footprint:
    with (step := TracedStep()).tracing():
        state = job.build()
        # Variables that the first call makes cost nothing here, so one call shows the steady state.
        step.begin()
        batch = job.batch(_stand_in)
        results = private.with_autograph(job.step)(state, *batch)
        return step.footprint(state, job.step, tensors_in(batch), tensors_in(results))
