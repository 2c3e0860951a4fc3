"""Turning a step's large variables into values, so that the planner can page and tile them.

A read becomes the variable's latest value, and a write becomes an op that makes the next one. The
variables themselves are assigned once the step has ended.
"""

import functools
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

import tensorflow as tf

from membridge_tensorflow.paging.functions import Functions
from membridge_tensorflow.private import paging as private
from membridge_tensorflow.reader import operators
from membridge_tensorflow.reader.builder import Builder
from membridge_tensorflow.reader.nodes import Kernel, Node, Opened, Value, constant, kernel
from membridge_tensorflow.reader.opener import the_one_made

_ARITHMETIC = {"AssignAddVariableOp": "AddV2", "AssignSubVariableOp": "Sub"}
_SCATTERS = ("ResourceScatterAdd", "ResourceScatterSub")
_SHOW_THE_SHAPE = ("AssignVariableOp", *_ARITHMETIC)


class Versions(NamedTuple):
    """Each variable goes by the position of its handle among the step's inputs."""

    first: dict[int, Value]
    last: dict[int, Value]
    """The final value of each variable that the step writes."""


def candidates(opened: Opened, nodes: Sequence[Node]) -> dict[int, Value]:
    """The variables that a step only reads and writes, each with a value of its type and shape."""
    if any("PyFunc" in node.type for node in nodes):  # A callback can use any variable at any time.
        return {}
    positions = {value: at for at, value in enumerate(opened.inputs) if value.dtype == tf.resource}
    kinds: dict[Value, Value] = {}
    others = set(opened.outputs)
    for node in nodes:
        if not (handles := [value for value in node.inputs if value in positions]):
            continue
        is_known = node.type in ("ReadVariableOp", "ResourceGather")
        if node.python or not (is_known or operators.WRITERS.match(node.type)):
            others.update(handles)
        for handle, like in _kinds(node):
            known = kinds.setdefault(handle, like)
            if not like.is_sized or (like.dtype, like.dims) != (known.dtype, known.dims):
                others.add(handle)
    return {positions[h]: like for h, like in kinds.items() if h in positions and h not in others}


def _kinds(node: Node) -> list[tuple[Value, Value]]:
    """The handles of a node, each with a value that is like its variable's, where that shows."""
    if node.type == "ReadVariableOp":
        return [(node.inputs[0], node.outputs[0])]
    if node.type in _SHOW_THE_SHAPE:
        return [(node.inputs[0], node.inputs[1])]
    if node.python or node.kernel.source is None:
        return []
    pairs = zip(node.inputs, map(private.variable_type, node.kernel.source.inputs), strict=False)
    return [(value, Value(*found)) for value, found in pairs if found]


def rewrite(opened: Opened, kinds: dict[int, Value]) -> tuple[Opened, Versions]:
    """The step with these variables as values. It uses up `opened`."""
    first = {position: Value(like.dtype, like.dims) for position, like in kinds.items()}
    latest = {opened.inputs[position]: value for position, value in first.items()}
    # Python's operands, outputs and selectors exist outside any function, so none can be a view.
    solid = {value for node in opened.nodes if node.python for value in node.inputs}
    solid.update(opened.outputs, (w.selector for n in opened.nodes for w in n.setting.branches))
    build, needed = Builder(), set(opened.needed())
    for node in opened.nodes:
        build.setting = node.setting
        if latest.keys().isdisjoint(node.inputs):
            build.nodes.append(node)
        elif node in needed and node.role == "read":
            _read(build, node, latest[node.inputs[0]], solid)
        elif node in needed:
            made = _write(build, node, latest)
            build.setting = node.setting._replace(branches=())
            for handle, value in made.items():
                if node.setting.branches:
                    options, like = [value, latest[handle]], Value(value.dtype, value.dims)
                    (value,) = build.add_python(
                        kernel(operators.CHOICE), the_one_made, options, [like]
                    )
                latest[handle] = value
    last = {at: latest[opened.inputs[at]] for at in first if latest[opened.inputs[at]].node}
    outputs = [*opened.outputs, *last.values()]
    return Opened(opened.inputs, build.nodes, outputs), Versions(first, last)


def _read(build: Builder, node: Node, value: Value, solid: Collection[Value]) -> None:
    (result,) = node.outputs
    if node.type == "ReadVariableOp":
        result.size = value.size
        same = build.add(kernel("Identity", T=value.dtype), [value], [result])
        same.floats = result not in solid
        return
    indices, shared = node.inputs[1], node.get_attr("batch_dims")
    types = {"Tparams": value.dtype, "Tindices": indices.dtype, "Taxis": tf.int32}
    gather = Kernel(
        kernel("GatherV2", batch_dims=shared, **types).definition, source=node.kernel.source
    )
    build.add(gather, [value, indices, constant(shared, tf.int32)], [result])


def _write(build: Builder, node: Node, latest: dict[Value, Value]) -> dict[Value, Value]:
    """The next value of each variable that a node writes."""
    handle, operand = node.inputs[0], node.inputs[-1]
    if node.type == "AssignVariableOp":
        is_own = operand.node is not None and not node.setting.branches
        return {handle: build.solid(operand) if is_own else build.copy(operand)}
    if node.type in _ARITHMETIC:
        operands = [latest[handle], operand]
        return {handle: build.make(_ARITHMETIC[node.type], operands, operand, T=operand.dtype)}
    if node.type in _SCATTERS and node.inputs[1].has_dims and operand.lengths:
        old, indices = latest[handle], node.inputs[1]
        if node.type == "ResourceScatterSub":
            operand = build.make("Neg", [operand], operand, T=operand.dtype)
        operands = [old, build.reshaped(indices, (*indices.lengths, 1)), operand]
        types = {"T": old.dtype, "Tindices": indices.dtype}
        return {handle: build.make("TensorScatterAdd", operands, old, **types)}
    made = {
        each: Value(latest[each].dtype, latest[each].dims) for each in node.inputs if each in latest
    }
    # Slots that are not among the values are still written in place.
    stays = any(each.dtype == tf.resource and each not in latest for each in node.inputs)
    own = Kernel(node.kernel.definition, "effect" if stays else "pure", node.kernel.source)
    inputs = [latest.get(each, each) for each in node.inputs]
    build.add_python(own, _on_copies(node, made), inputs, [*node.outputs, *made.values()])
    return made


def _on_copies(node: Node, made: dict[Value, Value]) -> Callable[..., list[Any]]:
    """What runs a write with no twin on values, such as a fused optimizer's, on new variables."""
    # The shapes are left open, since a tile's are not the whole op's.
    inputs = [Value(value.dtype, None) for value in node.inputs]
    outputs = [Value(value.dtype, None) for value in node.outputs]
    alone = Node(node.kernel, inputs, outputs, node.setting._replace(xla=False))
    function = functools.cache(lambda: Functions().get([alone], inputs, outputs))

    def run(context: Any, *tensors: Any) -> list[Any]:
        pairs = list(zip(node.inputs, tensors, strict=True))
        copies = {value: private.variable(tensor) for value, tensor in pairs if value in made}
        results = function()([copies.get(value, tensor) for value, tensor in pairs])
        for value, handle in copies.items():
            tf.raw_ops.DisableCopyOnRead(resource=handle)
            results.append(tf.raw_ops.ReadVariableOp(resource=handle, dtype=made[value].dtype))
        return list(results)

    return run
