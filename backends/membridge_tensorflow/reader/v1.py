"""What only TensorFlow 1 graphs have: reference variables, Switch and Merge, and session state."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import Any

import tensorflow as tf

from membridge_tensorflow.private import paging as private
from membridge_tensorflow.reader import bodies
from membridge_tensorflow.reader.bodies import Body, Op
from membridge_tensorflow.reader.nodes import (
    Branch,
    CannotOpen,
    Kernel,
    Opened,
    Setting,
    Value,
    constant,
    dims_of,
    kernel,
    unviewed,
)
from membridge_tensorflow.reader.opener import Opener, Site

VARIABLES = ("VarHandleOp", "VariableV2", "Variable")
in_session: ContextVar[Callable[..., Sequence[Any]]] = ContextVar("in_session")
"""`run(targets, fetches, feeds)` in the session whose step is running."""

_PASS_A_VARIABLE_ON = ("Identity", "RefIdentity", "Switch", "RefSwitch")
_IN_SESSION = Value(tf.resource, ())  # An iterator, a queue or a table.


class SessionOpener(Opener):
    def __init__(self, fed: Sequence[Any], variables: Sequence[Any], *arguments: Any) -> None:
        super().__init__(*arguments)
        self._fed, self._variables = fed, variables
        self._references: dict[Value, Any] = {}
        self._branches: dict[Any, tuple[Branch, ...]] = {}

    def open(self, body: Body, site: Site, inputs: list[Value]) -> Opened:
        pairs = zip(inputs[len(self._fed) :], self._variables, strict=True)
        self._references = {value: v for value, v in pairs if v.dtype != tf.resource}
        self._top, self._fed_names = set(body.ops), {tensor.name for tensor in self._fed}
        opened = super().open(body, site, inputs)
        self.bounds.clear()  # A loop's bound may need variables, which only the session can read.
        opened.outputs[:] = map(self._read, opened.outputs)
        return opened

    def may_wait(self, body: Body, position: int) -> bool:
        """At the top it need not, since a session's batches are taken first and then fed."""
        return body.ops[position] not in self._top and super().may_wait(body, position)

    def outputs_of(self, op: Op, site: Site, inputs: list[Any]) -> Sequence[Any]:
        if op not in self._top:
            return super().outputs_of(op, site, inputs)
        if op.type in ("Enter", "RefEnter"):
            raise CannotOpen(f"the TensorFlow 1 while_loop{op.kernel.place()}")
        if op.type in ("Merge", "RefMerge"):
            return self._merge(op, inputs)
        with self.setting(branches=(branches := self._branches_of(op.source))):
            if op.type in ("Switch", "RefSwitch"):
                selector = unviewed(self._read(inputs[1]))
                for number, name in enumerate(op.outputs):
                    self._branches[name] = (*branches, Branch(selector, number, 2))
                return [inputs[0], inputs[0]]
            if op.type in _PASS_A_VARIABLE_ON and inputs[0] in self._references:
                return inputs
            writes = [each.is_ref for each in private.op_definition(op.type).input_arg]
            if any(writes) and inputs[0] in self._references:
                return self._write(op, inputs, writes)
            inputs = [self._read(value) for value in inputs]
            if op.is_seeded or _IN_SESSION in inputs or (_has_state(op) and not op.bodies):
                return self._by_the_session(op, inputs)
            return super().outputs_of(op, site, inputs)

    def _branches_of(self, source: Any) -> tuple[Branch, ...]:
        """An op runs only if all that it waits for does."""
        if source not in self._branches:
            found = [self._branches_of(op) for op in source.control_inputs]
            for tensor in (x for x in source.inputs if x.name not in self._fed_names):
                found.append(self._branches.get(tensor.name) or self._branches_of(tensor.op))
            self._branches[source] = max(found, key=len, default=())
        return self._branches[source]

    def _merge(self, op: Op, inputs: list[Any]) -> list[Value]:
        settings, options = [], []
        for tensor, value in zip(op.source.inputs, inputs, strict=True):
            branches = self._branches.get(tensor.name) or self._branches_of(tensor.op)
            with self.setting(branches=branches):
                settings.append(Setting(branches))
                options.append(self._read(value))
        self._branches[op.source] = outside = min((s.branches for s in settings), key=len)[:-1]
        with self.setting(branches=outside):
            return [*self.choose(settings, [options]), constant(0, tf.int32)]

    def _read(self, value: Any) -> Any:
        """A reference is the variable's own memory, so it is read at the time of its use."""
        if (variable := self._references.get(value)) is None:
            return value
        dtype = variable.dtype.base_dtype
        read = kernel("ReadVariableOp", role="read", dtype=dtype)
        return self.build.apply(read, [value], [dtype], [dims_of(variable.shape)], infer=False)[0]

    def _write(self, op: Op, inputs: list[Any], is_variable: list[bool]) -> list[Any]:
        """Each op on references has a twin for resource variables."""
        name = f"{op.type}VariableOp" if op.type.startswith("Assign") else f"Resource{op.type}"
        if (twin := private.op_definition(name)) is None:
            raise CannotOpen(f"{op.type}{op.kernel.place()}")
        own, definition = op.kernel.definition.attr, tf.compat.v1.NodeDef(op=name)
        for attribute in twin.attr:
            if (known := "T" if attribute.name == "dtype" else attribute.name) in own:
                definition.attr[attribute.name].CopyFrom(own[known])
        pairs = zip(inputs, is_variable, strict=True)
        inputs = [value if stays else self._read(value) for value, stays in pairs]
        self.build.add(Kernel(definition, "effect", op.source), inputs, [])
        return inputs[:1]

    def _by_the_session(self, op: Op, inputs: list[Any]) -> Sequence[Value]:
        if _has_state(op):  # The session finds it again for each op that uses it.
            return [_IN_SESSION] * len(op.outputs)
        waits_for = bodies.in_order(op.source.control_inputs, self._fed_names)
        if op.bodies or any(changes_something(other) for other in waits_for):
            raise CannotOpen(f"{op.type}{op.kernel.place()}, which only the session can run")
        pairs = zip(op.source.inputs, inputs, strict=True)
        fed = {x.ref(): value for x, value in pairs if value is not _IN_SESSION}
        if any(value.dtype in (tf.resource, tf.variant) for value in fed.values()):
            raise CannotOpen(f"{op.type}{op.kernel.place()}, which only the session can run")

        def run(context: Any, *tensors: Any) -> list[Any]:
            feeds = dict(zip(fed, map(private.buffer_of, tensors), strict=True))
            arrays = in_session.get()([op.source], list(op.source.outputs), feeds)
            return [*map(tf.constant, arrays, op.dtypes)]

        outputs = self.build.results(op.kernel, inputs, op.dtypes, op.dims)
        once = Kernel(op.kernel.definition, "effect", op.source)
        return self.build.add_python(once, run, [*fed.values()], outputs)


def _has_state(op: Op) -> bool:
    """Whether it gives a handle or a reference, and not by passing one on."""
    dtypes = [tensor.dtype for tensor in op.source.outputs]
    is_handle = any(d in (tf.resource, tf.variant) or d != d.base_dtype for d in dtypes)
    return is_handle and op.kernel.role == "effect"


def changes_something(op: Op) -> bool:
    is_write = any(each.is_ref for each in private.op_definition(op.type).input_arg)
    return is_write or (op.kernel.role == "effect" and not _has_state(op))
