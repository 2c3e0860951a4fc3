"""Putting a slice's operations on a tape: eager ones as they run, and a graph's from its nodes."""

import contextlib
import functools
import re
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import tensorflow as tf

from membridge.backend import AxisRule, OperatorKind, Patch, Tape, caller, module_of, opening_policy
from membridge_tensorflow.guard import writes
from membridge_tensorflow.private import guard as private
from membridge_tensorflow.reader import axes
from membridge_tensorflow.reader.nodes import Kernel, Node, Setting, Value, define

_KINDS: dict[OperatorKind, str] = {
    "shape": r"ShapeN?|Size|Rank|(Zeros|Ones)Like|BroadcastGradientArgs",
    "move": r"Identity\w*|Reshape|Squeeze|ExpandDims|Transpose|Cast|Select(V2)?|Neg|Concat(V2)?"
    r"|Pack|Unpack|SplitV?|Pad(V2)?|(Strided)?Slice|(Resource)?Gather\w*|Tile|Fill|BroadcastTo"
    r"|ReverseV2|Roll|StopGradient|EnsureShape|PreventGradient|CheckNumerics\w*|Snapshot",
    "add": r"Add(V2|N)?|Sub|BiasAdd",
    "sum": r"Sum|BiasAddGrad|UnsortedSegmentSum|\w*Bincount|(Tensor)?Scatter(Nd|Add)",
    "multiply": r"Mul(NoNan)?|\w*MatMul\w*|Einsum|\w+Grad(V\d)?|\w+Backprop\w+",
    "divide": r"(Real)?Div(NoNan)?",
    "compare": r"(Greater|Less)(Equal)?|(Not)?Equal",
    "mean": r"Mean",
    "extreme": r"Max|Min|All|Any",
    "filter": r"Where|Unique\w*|DynamicPartition",
    "random": r"(?!\w+Get)\w*(Random|Multinomial|TruncatedNormal)\w*|Stateful(Uni|Sta)\w+",
}
_ARRANGES = re.compile(
    r"Reshape|ExpandDims|Transpose|Tile|BroadcastTo|(Strided)?Slice|Pad|Sum|Mean|Max|Min|All|Any"
)
"""Their other inputs are axes and sizes."""


@functools.cache
def _kind(name: str) -> OperatorKind:
    return next((kind for kind, names in _KINDS.items() if re.fullmatch(names, name)), "other")


class _Summary(NamedTuple):
    digest: int
    draws: int
    branches: bool
    fixed_seeds: bool
    """It makes stateless draws, and changes no state that their seeds could come from."""


_summaries = weakref.WeakKeyDictionary[Any, _Summary]()


def _summary(graph: Any) -> _Summary:
    if (found := _summaries.get(graph)) is None:
        definition = graph.as_graph_def()
        inner = [node.op for function in definition.library.function for node in function.node_def]
        names = [node.op for node in definition.node] + sorted(inner)
        draws = [name for name in names if _kind(name) == "random"]
        has_state = any(not dtype.is_floating for dtype in writes.of_function(graph).values())
        found = _summaries[graph] = _Summary(
            hash(tuple(name for name in names if name != "Const")),
            len(draws),
            any(name.endswith(("If", "Case")) for name in names),
            not has_state and any(name.startswith("Stateless") for name in draws),
        )
    return found


class _TapeWriter:
    def __init__(self, tape: Tape) -> None:
        self._tape = tape

    def operation(self, name: Any, inputs: Any, attributes: Any, outputs: Any) -> None:
        tape, name = self._tape, tf.compat.as_str(name)
        if tape.paused:
            return
        tape.names.append(name)
        if _kind(name) == "random":
            tape.draws += 1
            tape.may_repeat_draws |= name.startswith("Stateless")
        if tape.thorough:
            flat, definition = tf.nest.flatten(list(inputs)), lambda: _defined(name, attributes)
            with tape.pause():
                makes = self._add(name, flat, outputs or (), self._number, definition)
            for output, number in zip(outputs or (), makes, strict=True):
                tape.bind(output, number)

    def _add(
        self,
        name: str,
        inputs: list[Any],
        outputs: Sequence[Any],
        number: Callable[[Any], int],
        definition: Callable[[], Any],
    ) -> list[int]:
        tape, kind = self._tape, _kind(name)
        data = inputs[:1] if _ARRANGES.fullmatch(name) else inputs[1:] if name == "Fill" else inputs
        reads = [number(x) for x in data]
        if name == "Reciprocal":
            kind, reads = "divide", [tape.new(constant=1.0), *reads]

        def rules() -> list[AxisRule] | None:
            if not all(isinstance(x, tf.Tensor) for x in inputs) or (found := definition()) is None:
                return None
            operands = [self._value(x, is_setting=at > 0) for at, x in enumerate(inputs)]
            results = [self._value(x, is_setting=False) for x in outputs]
            return axes.rules_if_known(Node(Kernel(found), operands, results, Setting()))

        return tape.add(name, kind, reads, map(self._shape, outputs), rules)

    def _value(self, tensor: Any, is_setting: bool) -> Value:
        """A tensor as the axis rules read it. A setting, such as an axis, has its numbers."""
        dims = None if tensor.shape.rank is None else tuple(n or 2 for n in self._shape(tensor))
        value = Value(tensor.dtype, dims)
        if is_setting and tensor.dtype.is_integer and value.size <= opening_policy.TINY:
            known = tf.get_static_value(tensor)
            value.known = None if known is None else np.asarray(known)
        return value

    def _shape(self, tensor: Any) -> tuple[int, ...]:
        """In a graph, the first length that is not known is taken for the rows."""
        lengths = list(tensor.shape) if tensor.shape.rank is not None else [None]
        if None in lengths:
            lengths[lengths.index(None)] = self._tape.rows
        return tuple(0 if length is None else length for length in lengths)

    def _number(self, value: Any) -> int:
        tape = self._tape
        if (found := tape.find(value)) is not None:
            return found
        if not isinstance(value, tf.Tensor):
            return tape.number(value)
        return tape.bind(value, self._source(value))

    def _source(self, tensor: Any) -> int:
        """A scalar that no operation made is a number from Python."""
        is_number = tensor.shape.rank == 0 and (tensor.dtype.is_floating or tensor.dtype.is_integer)
        value = tf.get_static_value(tensor) if is_number else None
        return self._tape.new(self._shape(tensor), None if value is None else float(value))

    def _add_graph(self, operations: Iterable[Any], known: dict[str, int]) -> None:
        def number(tensor: Any) -> int:  # A v1 loop reads values that come later in the graph.
            return known[tensor.name] if tensor.name in known else self._source(tensor)

        for op in operations:
            if op.type in ("Const", "Placeholder"):
                known.setdefault(op.outputs[0].name, self._source(op.outputs[0]))
            else:
                definition = functools.partial(getattr, op, "node_def")
                makes = self._add(op.type, list(op.inputs), op.outputs, number, definition)
                known.update(zip((x.name for x in op.outputs), makes, strict=True))

    def graph(
        self, original: Callable[..., Any], function: Any, tensor_inputs: Any, captured_inputs: Any
    ) -> Any:
        tape, graph = self._tape, function.graph
        if tape.paused or not tf.executing_eagerly():
            return original(function, tensor_inputs, captured_inputs)
        summary = _summary(graph)
        tape.names.append(summary.digest)
        tape.draws += summary.draws
        tape.hides_branches |= summary.branches
        tape.may_repeat_draws |= summary.fixed_seeds
        with tape.pause():
            results = original(function, tensor_inputs, captured_inputs)
            if tape.thorough:
                pairs = zip(graph.inputs, tensor_inputs, strict=False)
                known = {x.name: self._number(given) for x, given in pairs}
                self._add_graph(graph.get_operations(), known)
                flat = tf.nest.flatten(results, expand_composites=True)
                for x, result in zip(graph.outputs, filter(tf.is_tensor, flat), strict=False):
                    tape.bind(result, known[x.name])
        return results

    def session(
        self, original: Callable[..., Any], session: Any, fetches: Any, *args: Any, **kwargs: Any
    ) -> Any:
        tape, fetched = self._tape, list(writes.fetched(session.graph, fetches))
        if not tape.paused:
            tape.names += [op.name for op in fetched]
        if tape.thorough and not tape.paused:
            needed, known = writes.ancestors(fetched), dict[str, int]()
            self._add_graph([op for op in session.graph.get_operations() if op in needed], known)
            tape.outputs += [known[x.name] for op in fetched for x in op.outputs]
        with tape.pause():
            return original(session, fetches, *args, **kwargs)

    def read(self, original: Callable[..., Any], tensor: Any, *args: Any, **kwargs: Any) -> Any:
        with self._tape.pause():
            result = original(tensor, *args, **kwargs)
        value = result.item() if isinstance(result, np.generic) else result
        if isinstance(value, bool) or not _asked_by_tensorflow():
            self._tape.read(tensor, value)
        return result


def _defined(name: str, attributes: Sequence[Any]) -> Any:
    """An eager op as a graph's node, or None if it leaves an attribute to its default."""
    named = dict(zip(map(tf.compat.as_str, attributes[::2]), attributes[1::2], strict=True))
    return None if any(value is None for value in named.values()) else define(name, named)


def _asked_by_tensorflow() -> bool:
    """Its own Python looks at the values of eager tensors, to check them."""
    return module_of(caller()).startswith("tensorflow.python.")


@contextlib.contextmanager
def record(tape: Tape) -> Iterator[None]:
    recorder = _TapeWriter(tape)
    patches = [
        private.patch_graph_calls(recorder.graph),
        Patch(private.BaseSession or tf.compat.v1.Session, "run", recorder.session),
        *private.patch_reads(recorder.read, tape.thorough),
    ]
    with contextlib.ExitStack() as stack:
        for patch in filter(None, patches):
            stack.enter_context(patch)
        stack.enter_context(private.eager_operations(recorder.operation))
        yield
