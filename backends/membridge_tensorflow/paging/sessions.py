"""`Session.run` in segments, with nothing added to the session's graph, which may be finalized.

The segments run outside the session, on copies of its variables, which are written back once all
have run. Ops that use other state of the session, such as iterators, are run by the session.
"""

import functools
import re
import weakref
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import tensorflow as tf

from membridge.backend import PagingContext, opening_policy
from membridge_tensorflow import effects
from membridge_tensorflow.paging.draws import Draws
from membridge_tensorflow.paging.steps import Step
from membridge_tensorflow.private import paging as private
from membridge_tensorflow.reader import bodies, v1
from membridge_tensorflow.reader.bodies import Body, Op
from membridge_tensorflow.reader.nodes import CannotOpen

_TAKES_A_BATCH = re.compile("GetNext(Sync|FromShard)?$|Dequeue|PyFunc")
RAN_UNSEEN = (
    "a graph that must run whole, because it has seeded random ops inside a tf.cond or a "
    "tf.while_loop, which may have drawn in the session already. Segments would draw other "
    "numbers. Make the session under protect() or `membridge run`, or call "
    " tf.disable_control_flow_v2()"
)
_steps: weakref.WeakKeyDictionary[Any, dict[Any, "_Request"]] = weakref.WeakKeyDictionary()
_draws: weakref.WeakKeyDictionary[Any, Draws] = weakref.WeakKeyDictionary()

Run = Callable[..., Sequence[Any]]
"""The session's own `run(targets, fetches, feeds, options, metadata)`, on flat lists."""


def follow(session: Any) -> Draws:
    """The streams of a session that has not run yet."""
    return _draws.setdefault(session, Draws())


def run(
    context: PagingContext,
    session: Any,
    own: Run,
    targets: Any,
    fetches: Any,
    feeds: Any,
    *options: Any,
) -> Sequence[Any]:
    known = _steps.setdefault(session, {})
    fed = [reference.deref() for reference in feeds]
    key = tuple(tuple(each.name for each in part) for part in (targets, fetches, fed))
    if key not in known:
        if len(known) >= opening_policy.MOST_VARIANTS:
            known.clear()
        known[key] = _Request(targets, fetches, fed, _draws.get(session) or Draws(RAN_UNSEEN))
    request = known[key]
    is_bound = request.body.draws and request.draws.are_ahead
    if request.batches and (is_bound or not request.surely_fits(context, list(feeds.values()))):
        taken = zip(request.batches, own([], request.batches, feeds, None, None), strict=True)
        feeds = feeds | {tensor.ref(): np.asarray(array) for tensor, array in taken}
        with effects.watched():
            effects.Effects(True, "its graph has taken a batch").begin(context)
            return run(context, session, own, targets, fetches, feeds, *options)

    def whole() -> Sequence[Any]:
        if request.body.draws:
            request.draws.why_lost = RAN_UNSEEN
        return own(targets, fetches, feeds, *options)

    if request.body.draws:
        context.happened("its session has drawn from a seeded op, which cannot be rewound")
    token = v1.in_session.set(lambda *asked: own(*asked[:2], feeds | asked[2], None, None))
    try:
        inputs = list(feeds.values())
        if is_bound:
            return list(request.in_segments(context, inputs))
        return request.call(context, inputs, whole)
    finally:
        v1.in_session.reset(token)


class _Request(Step):
    """The part of a graph that one list of fetches needs."""

    def __init__(self, targets: Any, fetches: Any, fed: Sequence[Any], draws: Draws) -> None:
        given = [tensor.name for tensor in fed]
        wanted = [*targets, *(tensor.op for tensor in fetches if tensor.name not in given)]
        ops = bodies.in_order(wanted, given)
        self._variables = [op.source.outputs[0] for op in ops if op.type in v1.VARIABLES]
        ops = [op for op in ops if op.type not in v1.VARIABLES]
        types = [*map(bodies.type_of, fed), *[(tf.resource, ())] * len(self._variables)]
        inputs = [*given, *(handle.name for handle in self._variables)]
        super().__init__(Body(ops, inputs, types, [tensor.name for tensor in fetches]), draws)
        self.opener = functools.partial(v1.SessionOpener, fed, self._variables)
        # The session itself runs its own random ops, so only those in functions are counted.
        self.body.draws = any(inner.draws for op in ops for inner in op.bodies)
        self.batches = _batches(ops, targets, given)
        """Tensors that have no shape until the session has taken them from an iterator."""

    def run(self, context: PagingContext, *arrays: Any) -> list[Any]:
        in_session, layout = v1.in_session.get(), self.layouts.get(self.layouts.shapes_of(arrays))
        inputs = dict(zip(layout.inputs[len(arrays) :], self._variables, strict=True))
        touched = {value for node in layout.nodes if node.role == "effect" for value in node.inputs}
        writers = {i: _writer(v) for i, (key, v) in enumerate(inputs.items()) if key in touched}
        try:
            values = list(in_session([], [*map(_reader, self._variables)], {}))
        except tf.errors.FailedPreconditionError:
            raise CannotOpen("a variable that has no value yet") from None
        handles = [private.variable(values.pop(0)) for _ in self._variables]
        types = self.body.input_types
        feeds = [
            tf.constant(array, dtype) for array, (dtype, _) in zip(arrays, types, strict=False)
        ]
        self.draws.are_ahead |= self.body.draws
        results = [result.numpy() for result in super().run(context, *feeds, *handles)]
        while writers:
            # Variables can share the tensor that gives them their first value.
            turn = {writer.inputs[1].ref(): i for i, writer in writers.items()}
            new = {
                fed: private.buffer_of(tf.raw_ops.ReadVariableOp(resource=handles[i], dtype=dtype))
                for fed, i in turn.items()
                for dtype in [fed.deref().dtype.base_dtype]
            }
            in_session([writers.pop(i) for i in turn.values()], [], new)
        return results


def _batches(ops: Sequence[Op], targets: Sequence[Any], given: Sequence[str]) -> list[Any]:
    """Feeding an op's outputs keeps it from running again, unless something waits for the op."""
    awaited = {*targets, *(other for op in ops for other in op.source.control_inputs)}
    for op in ops:
        is_open = any(dims is None or None in dims for dims in op.dims)
        if not (is_open and _TAKES_A_BATCH.search(op.type)) or op.source in awaited:
            continue
        if not any(map(v1.changes_something, bodies.in_order([op.source], given)[:-1])):
            return [tensor for tensor in op.source.outputs if tensor.name not in given]
    return []


def _user_of(variable: Any, kinds: Sequence[str]) -> Any:
    for op in sorted(variable.consumers(), key=private.creation_order):
        if op.type in kinds and op.inputs[0] is variable and not op.control_inputs:
            return op
    raise CannotOpen(f"the variable {variable.op.name}, which the graph has no plain way to copy")


def _reader(variable: Any) -> Any:
    is_resource = variable.dtype == tf.resource
    return _user_of(variable, ["ReadVariableOp"]).outputs[0] if is_resource else variable


def _writer(variable: Any) -> Any:
    """Its initializer, which writes whatever it is fed."""
    return _user_of(variable, ["AssignVariableOp", "Assign"])
