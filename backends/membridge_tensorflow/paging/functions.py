"""Making a TensorFlow function of a segment's nodes. Equal segments get the same one."""

import functools
import weakref
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import tensorflow as tf

from membridge.backend import PagingContext, opening_policy
from membridge_tensorflow.private import paging as private
from membridge_tensorflow.reader.nodes import Node, Value, are_taken
from membridge_tensorflow.reader.operators import is_collective

Function = Callable[[list[Any]], list[Any]]


class Functions:
    """Each lasts as long as somebody uses it."""

    def __init__(self) -> None:
        self._made: weakref.WeakValueDictionary[Any, Function] = weakref.WeakValueDictionary()

    def get(self, nodes: Sequence[Node], inputs: Sequence[Value], outputs: Sequence[Value]) -> Any:
        parts, numbers = _number(nodes, inputs, outputs)
        key = (
            any(node.setting.xla for node in nodes),
            tuple((value.dtype, value.dims) for value in inputs),
            tuple(
                (part.dtype, part.dims, part.known.tobytes())
                if isinstance(part, Value)
                else (part.kernel.key, *(numbers[value] for value in part.inputs))
                for part in parts
            ),
            tuple(numbers[value] for value in outputs),
        )
        if (function := self._made.get(key)) is None:
            function = private.Function(_define(parts, inputs, outputs, key[0]))
            self._made[key] = function = _with_room_to_compile(function) if key[0] else function
        return function


class Piece:
    """Nodes with one setting that run as a unit: one function of TensorFlow's, or Python's calls.

    In a branch that is not taken, it gives None for each result.
    """

    def __init__(
        self, nodes: Sequence[Node], reads: list[Value], makes: list[Value], functions: Functions
    ) -> None:
        self.nodes, self.reads, self.makes, self._functions = nodes, reads, makes, functions

    @functools.cached_property
    def _function(self) -> Function:
        return self._functions.get(self.nodes, self.reads, self.makes)

    def run(self, context: PagingContext, known: Mapping[Value, Any]) -> list[Any]:
        if not are_taken(self.nodes[0].setting.branches, known):
            return [None] * len(self.makes)
        if self.nodes[0].python is None:
            return self._function([or_zeros(known[value], value) for value in self.reads])
        known = dict(known)
        for node in self.nodes:
            results = node.python(context, *(known[value] for value in node.inputs))  # type: ignore[misc]
            known.update(zip(node.outputs, results, strict=True))
        return [known[value] for value in self.makes]


def or_zeros(tensor: Any, value: Value) -> Any:
    """What a branch that was not taken would have kept for its backward pass is never used."""
    return tf.zeros(value.lengths, value.dtype) if tensor is None else tensor


def _with_room_to_compile(function: Function) -> Function:
    compiled: list[bool] = []

    def call(inputs: list[Any]) -> list[Any]:
        if compiled:
            return function(inputs)
        compiled.append(True)
        return private.compiling(lambda: function(inputs))

    return call


def _number(
    nodes: Sequence[Node], inputs: Sequence[Value], outputs: Sequence[Value]
) -> tuple[list[Any], dict[Value, int]]:
    """The nodes with the views and constants that they read, and a number for every value."""
    numbers = {value: number for number, value in enumerate(inputs)}
    parts: list[Node | Value] = []

    def add(node: Node) -> None:
        for value in node.inputs:
            if value not in numbers and value.node is not None:
                add(value.node)
            elif value not in numbers:
                numbers[value] = len(numbers)
                parts.append(value)
        parts.append(node)
        for value in node.outputs:
            numbers[value] = len(numbers)

    for node in nodes:
        add(node)
    return parts, numbers


def _define(parts: list[Any], inputs: Sequence[Value], outputs: Sequence[Value], xla: bool) -> Any:
    function, names = private.FunctionDef(), {}
    signature = function.signature
    if xla:
        function.attr["_XlaMustCompile"].b = True
    for number, value in enumerate(inputs):
        names[value] = f"input_{number}"
        signature.input_arg.add(name=names[value], type=value.dtype.as_datatype_enum)
        if value.dtype not in (tf.resource, tf.variant):
            shapes = function.arg_attr[number].attr["_output_shapes"].list.shape
            shapes.append(tf.TensorShape(value.dims).as_proto())
    last_effect: list[str] = []
    since: list[str] = []
    last_large: list[str] = []
    collects = any(isinstance(part, Node) and is_collective(part) for part in parts)
    unfolded = set() if xla else _large_constants(parts)
    for number, part in enumerate(parts):
        op = function.node_def.add()
        if isinstance(part, Value):
            op.op, op.name = "Const", f"constant_{number}"
            names[part] = f"{op.name}:output:0"
            op.attr["dtype"].type = part.dtype.as_datatype_enum
            op.attr["value"].tensor.CopyFrom(tf.make_tensor_proto(part.known, part.dtype))
            continue
        op.CopyFrom(part.kernel.definition)
        op.name = f"{part.type}_{number}"
        op.input.extend(names[value] for value in part.inputs)
        if part in unfolded:
            _keep_from_folding(function, op, part)
        names.update(zip(part.outputs, output_names(op), strict=True))
        # The executor would start each op as soon as it could, and hold more than was planned.
        if (
            not xla
            and not part.floats
            and any(value.size > opening_policy.LIGHT for value in part.outputs)
        ):
            op.input.extend(last_large if not collects else ())
            last_large = [f"^{op.name}"]
        # Effects keep their order, and reads their place among them. Collectives wait for each
        # other, so one cannot come after another.
        if part.role == "effect" and not is_collective(part):
            op.input.extend(last_effect + since)
            last_effect, since = [f"^{op.name}"], []
        elif part.role != "pure":
            op.input.extend(last_effect)
            since.append(f"^{op.name}")
        op.input[len(part.inputs) :] = dict.fromkeys(op.input[len(part.inputs) :])
        if part.role == "effect":
            signature.control_output.append(op.name)
            function.control_ret[op.name] = op.name
        signature.is_stateful |= part.role != "pure"
    for number, value in enumerate(outputs):
        signature.output_arg.add(name=f"output_{number}", type=value.dtype.as_datatype_enum)
        function.ret[f"output_{number}"] = names[value]
    return function


def _large_constants(parts: list[Any]) -> set[Node]:
    """The nodes that make a large tensor of constants alone, such as a mean's gradient or a mask.

    TensorFlow would fold each at the first call, abort if its copies did not fit, and keep two of
    them for as long as the function. No plan counts those.
    """
    constants = {part for part in parts if isinstance(part, Value)}
    large = set()
    for node in parts:
        if isinstance(node, Node) and node.role == "pure" and constants.issuperset(node.inputs):
            if node.inputs and any(value.size > opening_policy.LIGHT for value in node.outputs):
                large.add(node)
            else:
                constants.update(node.outputs)
    return large


def _keep_from_folding(function: Any, op: Any, node: Node) -> None:
    """Pass an operand through the one identity op that neither Grappler nor the runtime folds."""
    position = int(node.type == "Fill")  # A Fill's shape must stay known to later ops.
    gate = function.node_def.add(op="GuaranteeConst", name=f"{op.name}_operand")
    gate.attr["T"].type = node.inputs[position].dtype.as_datatype_enum
    gate.input.append(op.input[position])
    op.input[position] = f"{gate.name}:output:0"


def output_names(op: Any) -> list[str]:
    """How a function refers to the results of a node, whose default attributes this fills in."""
    registered, names = private.op_definition(op.op), []
    for attribute in registered.attr:
        if attribute.name not in op.attr and attribute.HasField("default_value"):
            op.attr[attribute.name].CopyFrom(attribute.default_value)
    for output in registered.output_arg:
        count = op.attr[output.number_attr].i if output.number_attr else 1
        count = len(op.attr[output.type_list_attr].list.type) if output.type_list_attr else count
        names += [f"{op.name}:{output.name}:{position}" for position in range(count)]
    return names
