"""A TensorFlow step in one graph, which writes no variable until all else has succeeded."""

from collections.abc import Callable
from typing import Any

import keras
import tensorflow as tf

from membridge.integrations.ample import Unsuitable
from membridge.integrations.keras import private
from membridge.integrations.keras.graphs import Graphs

_READERS = {"ReadVariableOp", "ResourceGather", "ResourceGatherNd", "VariableShape", "Assert"}
_READERS |= {"LookupTableFindV2", "LookupTableSizeV2", "CheckNumerics"}
_CALLERS = {"If", "Case", "While", "StatefulPartitionedCall"}


class OneGraph:
    """`first(data)` gives the outputs, `Steps.warning_sign`, the update and what that reads."""

    def __init__(self, first: Callable[[Any], Any], jit_compile: bool) -> None:
        self._first, self._graphs = first, Graphs(self.step, jit_compile)
        # The graph counts the runs that begin to write, and Python counts those that end.
        self._begun, self._ended = tf.Variable(0, trainable=False, dtype=tf.int64), 0

    def __call__(self, data: Any) -> Any:
        if tf.config.functions_run_eagerly():
            raise Unsuitable
        outputs, has_written = self._graphs(data)
        if not has_written.numpy():
            return None
        self._ended += 1
        return (outputs,)

    def is_untouched(self) -> bool:
        return int(self._begun.numpy()) == self._ended

    def step(self, data: Any) -> Any:
        with _Held() as held:
            outputs, sign, update, operands = self._first(data)
        if _has_effects(held.graph):
            raise Unsuitable

        def write() -> None:
            for variable, value in held.values.values():
                variable.assign(value)
            update()

        goes_on = tf.constant(True) if sign is None else tf.math.is_finite(sign)
        made = [outputs, operands, [value for _, value in held.values.values()]]
        tensors = filter(tf.is_tensor, tf.nest.flatten(made, expand_composites=True))
        with tf.control_dependencies(list(tensors)):
            begun = self._begun.assign_add(tf.cast(goes_on, tf.int64), read_value=False)
        with tf.control_dependencies([begun]):
            goes_on = tf.identity(goes_on)
            write() if sign is None else tf.cond(goes_on, write, lambda: None)
        return outputs, goes_on


class _Held(keras.StatelessScope):
    """In this block, what is assigned to a Keras variable is only noted, and read from the note."""

    def __init__(self) -> None:
        super().__init__(collect_losses=True)
        self.graph = tf.compat.v1.get_default_graph()
        self.values: dict[int, tuple[Any, Any]] = {}

    def add_update(self, update: tuple[Any, Any]) -> None:
        variable, value = update
        if variable.trainable:  # Its gradient is that of the variable, and not of the note.
            raise Unsuitable
        self._check_graph()
        self.values[id(variable)] = variable, tf.stop_gradient(value)

    def get_current_value(self, variable: Any) -> Any:
        if id(variable) not in self.values:
            return private.tf_variable(variable)
        self._check_graph()
        return self.values[id(variable)][1]

    def _check_graph(self) -> None:
        """A layer's own `tf.function` would keep its trace, which has no write, for later calls."""
        if tf.compat.v1.get_default_graph() is not self.graph:
            raise Unsuitable


def _has_effects(graph: Any) -> bool:
    """Does it write, call Python, or draw from a seeded op, whose stream belongs to one graph?"""
    definition = graph.as_graph_def()
    inner = [node for function in definition.library.function for node in function.node_def]
    for node in (*definition.node, *inner):
        if "seed2" in node.attr:
            if node.attr["seed"].i or node.attr["seed2"].i:
                return True
        elif node.op not in _READERS | _CALLERS and graph.op_def_for_type(node.op).is_stateful:
            return True
    return False
