"""Loops: finding their lengths, and driving those over steps from Python.

A loop over steps is a `while_loop` that has effects, or `for batch in dataset`, which autograph
turns into a scan of the dataset, a take-while if it has a `break`, and a reduce. Each of its turns
is planned for as a step of its own.
"""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import tensorflow as tf

from membridge.backend import opening_policy
from membridge_tensorflow.reader.bodies import Op
from membridge_tensorflow.reader.nodes import Node, Value, dims_of
from membridge_tensorflow.reader.operators import LOOPS, PRODUCTS

Run = Callable[..., Sequence[Any]]
"""`run(context, *inputs)` runs a body on real tensors."""


def bounds_of(loop: Op, values: Sequence[Any]) -> list[int]:
    """The positions of the integers that a loop's condition compares, and that are not known."""
    condition = loop.bodies[0]
    read = {*condition.outputs, *(name for op in condition.ops for name in op.inputs)}
    return [
        position
        for position, (name, value) in enumerate(zip(condition.inputs, values, strict=True))
        if name in read and isinstance(value, Value) and value.known is None
        if value.dims == () and value.dtype.is_integer
    ]


def ancestors(values: Sequence[Value], earlier: Sequence[Node]) -> list[Node] | None:
    """The nodes that make these values, if they can be run ahead at little cost."""
    found: dict[Node, None] = {}
    pending = list(values)
    while pending:
        if (node := pending.pop().node) is not None and node not in found:
            if node.role == "effect" or node.python or node.setting.branches:
                return None
            if PRODUCTS.search(node.type) or not opening_policy.can_run_ahead(len(found)):
                return None
            found[node] = None
            pending += node.inputs
    read = {value for node in found if node.role == "read" for value in node.inputs}
    if any(node.role == "effect" and not read.isdisjoint(node.inputs) for node in earlier):
        return None
    return [node for node in earlier if node in found]


def turns(loop: Any) -> int | None:
    """How many turns one of TensorFlow's loop ops takes at most, if its graph shows that."""
    # The second input is `maximum_iterations`. A backward loop gets that of its forward loop.
    if (most := tf.get_static_value(loop.inputs[1])) is not None and most >= 0:
        return int(most)
    for source in (tensor.op for tensor in loop.inputs):
        if source.type in LOOPS:
            return turns(source)
        if source.type == "TensorListFromTensor" and (dims := dims_of(source.inputs[0].shape)):
            return dims[0]
        if source.type == "TensorListReserve" and (n := tf.get_static_value(source.inputs[1])):
            return int(n)
    return None


def while_loop(condition: Run, body: Run) -> Run:
    def drive(context: Any, *values: Any) -> Sequence[Any]:
        while condition(context, *values)[0]:
            values = tuple(body(context, *values))
        return values

    return drive


class Stage(NamedTuple):
    """An op that calls a function on each element of a dataset."""

    op: Op
    run: Run
    inputs: Sequence[Value]
    """The dataset, the first state, and what the function captures."""
    restart: Callable[[], None]
    """TensorFlow makes the function's kernels anew for each pass, and so restarts their draws."""

    @property
    def state_size(self) -> int:
        return 0 if self.op.type == "TakeWhileDataset" else len(self.op.source.get_attr("Tstate"))

    def apply(self, context: Any, elements: Iterable[Any], given: Sequence[Any]) -> Iterator[Any]:
        """The elements that this stage gives. A reduce gives its states."""
        self.restart()
        count = self.state_size
        state, captured = given[:count], given[count:]
        for element in elements:
            results = self.run(context, *state, *element, *captured)
            state = results[:count]
            if self.op.type != "TakeWhileDataset":
                yield results[count:] if self.op.type == "ScanDataset" else state
            elif results[0]:
                yield element
            else:
                return


def dataset_loop(last: Stage) -> tuple[Run, list[Value]]:
    """What runs a reduce with the stages before it, and the values that it takes."""
    stages = [last]
    while isinstance(stages[0].inputs[0].contents, Stage):
        stages.insert(0, stages[0].inputs[0].contents)
    first = stages[0]
    types = first.op.bodies[0].input_types[first.state_size :]
    types = types[: len(types) - (len(first.inputs) - 1 - first.state_size)]
    structure = tuple(tf.TensorSpec(dims, dtype) for dtype, dims in types)

    def drive(context: Any, dataset: Any, *rest: Any) -> Sequence[Any]:
        elements, remaining = tf.data.experimental.from_variant(dataset, structure), iter(rest)
        for stage in stages:
            given = list(itertools.islice(remaining, len(stage.inputs) - 1))
            elements = stage.apply(context, elements, given)
        state = given[: last.state_size]
        for state in elements:  # noqa: B007
            pass
        return state

    return drive, [first.inputs[0], *(value for stage in stages for value in stage.inputs[1:])]
