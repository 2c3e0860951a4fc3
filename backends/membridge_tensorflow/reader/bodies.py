"""The ops of a graph that really run, in order, and what each one does."""

import functools
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import tensorflow as tf

from membridge_tensorflow.private import paging as private
from membridge_tensorflow.reader import operators
from membridge_tensorflow.reader.nodes import CannotOpen, Dims, Kernel, Role, dims_of, place_of
from membridge_tensorflow.reader.operators import CALLS, CONDITIONALS, LOOPS, OVER_DATASETS

Type = tuple[Any, Dims]

_PASS_THE_FIRST_ON = {"Identity", "Enter", "RefEnter", "Switch", "RefSwitch", "RefIdentity"}
# These attributes name other ops, or the shapes of a trace that had fewer of them known.
_DROPPED = ("_class", "_output_shapes", "_read_only_resource_inputs")


class Op:
    """One of TensorFlow's ops, read once. Its tensors go by their names."""

    def __init__(self, source: Any) -> None:
        self.source, self.name, self.type = source, source.name, source.type
        self.inputs = [tensor.name for tensor in source.inputs]
        self.outputs = [tensor.name for tensor in source.outputs]
        self.dtypes = [tensor.dtype.base_dtype for tensor in source.outputs]
        self.dims: list[Dims] = [dims_of(tensor.shape) for tensor in source.outputs]

    @functools.cached_property
    def kernel(self) -> Kernel:
        definition = self.source.node_def
        definition.ClearField("name")
        definition.ClearField("input")
        for name in _DROPPED:
            definition.attr.pop(name, None)
        return Kernel(definition, self._role(), self.source)

    def _role(self) -> Role:
        if self.bodies:
            roles = {op.kernel.role for body in self.bodies for op in body.ops}
            return "effect" if "effect" in roles else "read" if "read" in roles else "pure"
        if (role := operators.role(self.type)) is None:
            raise CannotOpen(f"the function `{self.type}`{place_of(self.source)}")
        return role

    @functools.cached_property
    def bodies(self) -> list["Body"]:
        """What it calls. Branches are in the order of the values that choose them."""
        if self.type not in (*CALLS, *CONDITIONALS, *LOOPS, *OVER_DATASETS):
            return []
        definition = self.source.node_def
        names = [each.name for each in called_by(definition)]
        return [of_function(*private.called_function(self.source, name)) for name in names]

    @functools.cached_property
    def is_seeded(self) -> bool:
        """Whether it is a stateful random op whose draws are the same in every run of a script."""
        get = self.source.get_attr
        return operators.takes_seeds(self.type) and bool(get("seed") or get("seed2"))

    @property
    def draws(self) -> bool:
        """Whether it has seeded ops that go on from call to call. A dataset's start afresh."""
        inner = () if self.type in OVER_DATASETS else self.bodies
        return self.is_seeded or any(body.draws for body in inner)


def called_by(definition: Any) -> list[Any]:
    """The attributes of a node's definition that name the functions in `Op.bodies`."""
    kind, attributes = definition.op, definition.attr
    if kind.endswith("Case"):
        return list(attributes["branches"].list.func)
    names = ["cond", "body"] if kind in LOOPS else [OVER_DATASETS.get(kind, "f")]
    names = ["else_branch", "then_branch"] if kind in CONDITIONALS else names
    return [attributes[name].func for name in names]


def type_of(tensor: Any) -> Type:
    return tensor.dtype.base_dtype, dims_of(tensor.shape)


class Body:
    def __init__(
        self,
        ops: Sequence[Op],
        inputs: Sequence[str],
        input_types: Sequence[Type],
        outputs: Sequence[str],
        xla: bool = False,
        definition: Any = None,
    ) -> None:
        self.ops, self.inputs, self.input_types = ops, inputs, input_types
        self.outputs, self.xla, self.definition = outputs, xla, definition

    def walk(self) -> Iterator[Op]:
        """Its ops, and those of all that it calls."""
        for op in self.ops:
            yield op
            for body in op.bodies:
                yield from body.walk()

    @functools.cached_property
    def draws(self) -> bool:
        """Whether it has seeded random ops. XLA ignores their seeds."""
        return not self.xla and any(op.draws for op in self.ops)

    @functools.cached_property
    def written(self) -> dict[str, Any]:
        """The variables that it or its callees write, by the names of their handles, with types."""
        origins: dict[str, str] = {}
        found = {}
        for op in self.ops:
            inputs = [origins.get(name, name) for name in op.inputs]
            if op.type in _PASS_THE_FIRST_ON:
                origins.update(dict.fromkeys(op.outputs, inputs[0]))
            elif op.type in ("IdentityN", *LOOPS):
                origins.update(zip(op.outputs, inputs, strict=True))
            if operators.WRITERS.match(op.type):
                attributes = op.kernel.definition.attr
                types = [attributes[key].type for key in ("dtype", "T") if key in attributes]
                is_counter = op.type.startswith(("Rng", "Stateful")) or not types
                found[inputs[0]] = tf.int64 if is_counter else tf.as_dtype(types[0])
            for body in op.bodies:  # What a function captures is last among the inputs of both.
                pairs = zip(reversed(body.inputs), reversed(inputs), strict=False)
                found |= {
                    outer: body.written[name] for name, outer in pairs if name in body.written
                }
        return found

    @functools.cached_property
    def accumulates(self) -> bool:
        """Whether it is the body of a loop that is differentiated, or of that loop's gradient."""
        return any(op.type in ("TensorListPushBack", "TensorListPopBack") for op in self.ops)

    @functools.cached_property
    def last_product(self) -> int:
        """The position of the last op that does a layer's work."""
        is_product = operators.PRODUCTS.search
        found = (i for i, op in enumerate(self.ops) if op.bodies or is_product(op.type))
        return max(found, default=-1)

    def rest(self, start: int) -> "Body":
        """The ops from `start` on, as a body of their own, with the outputs that they make."""
        ops = self.ops[start:]
        made = {name for op in ops for name in op.outputs}
        read = {x.name: type_of(x) for op in ops for x in op.source.inputs if x.name not in made}
        outputs = [name for name in dict.fromkeys(self.outputs) if name in made]
        return Body(ops, list(read), list(read.values()), outputs, self.xla)


def of_function(function: Any, graph: Any) -> Body:
    # A graph gains inputs and outputs when it is differentiated. The function keeps those it had.
    definition = private.definition_of(function)
    takes, gives = len(definition.signature.input_arg), len(definition.signature.output_arg)
    inputs, outputs = [tensor.name for tensor in graph.inputs[:takes]], graph.outputs[:gives]
    types = [type_of(tensor) for tensor in graph.inputs[:takes]]
    ops = in_order([*(x.op for x in outputs), *graph.control_outputs], inputs)
    xla = "_XlaMustCompile" in definition.attr and definition.attr["_XlaMustCompile"].b
    return Body(ops, inputs, types, [x.name for x in outputs], xla, definition)


def of_ops(targets: Iterable[Any], inputs: Sequence[Any], outputs: Sequence[Any]) -> Body:
    """The part of any graph that leads from these tensors to those, and to the `targets` ops."""
    given = [tensor.name for tensor in inputs]
    ops = in_order([*targets, *(x.op for x in outputs if x.name not in given)], given)
    return Body(ops, given, [*map(type_of, inputs)], [tensor.name for tensor in outputs])


def in_order(targets: Iterable[Any], given: Collection[str]) -> list[Op]:
    """What the targets depend on, short of the tensors that are given, in the order of creation.

    That order keeps the reads and writes of variables right. The exception is a loop that has been
    differentiated, which reads ops that were made after it.
    """
    given = set(given)
    before: dict[Any, list[Any]] = {}
    pending = list(targets)
    while pending:
        op = pending.pop()
        if op not in before and not (op.type == "Placeholder" and op.outputs[0].name in given):
            before[op] = [*(x.op for x in op.inputs if x.name not in given), *op.control_inputs]
            pending += before[op]
    order: dict[Any, None] = {}
    pending = sorted(before, key=private.creation_order, reverse=True)
    while pending:
        if missing := [op for op in before.pop(pending[-1], ()) if op in before]:
            pending += missing
        else:
            order[pending.pop()] = None
    return [Op(op) for op in order if op.type != "NoOp"]
