"""`Session.run` in segments, with nothing added to the session's graph, which may be finalized.

The segments run outside the session, on copies of its variables, which are written back once all
have run. Ops that use other state of the session, such as iterators, are run by the session.
"""

import contextlib
import functools
import re
import weakref
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import tensorflow as tf

from membridge.backend import PagingContext, opening_policy
from membridge_tensorflow import effects
from membridge_tensorflow.paging import session_variables
from membridge_tensorflow.paging.draws import Draws
from membridge_tensorflow.paging.running import variables
from membridge_tensorflow.paging.session_variables import Assignments, Held
from membridge_tensorflow.paging.steps import Step
from membridge_tensorflow.reader import bodies, v1
from membridge_tensorflow.reader.bodies import Body, Op
from membridge_tensorflow.reader.nodes import CannotOpen

_TAKES_A_BATCH = re.compile("GetNext(Sync|FromShard)?$|Dequeue|PyFunc")
RAN_UNSEEN = (
    "a graph that must run whole, because it has seeded random ops inside a tf.cond or a "
    "tf.while_loop, which may have drawn in the session already. Segments would draw other "
    "numbers. Make the session under protect() or `membridge run`, or call "
    "tf.disable_control_flow_v2()"
)
_steps: weakref.WeakKeyDictionary[Any, dict[Any, "_Request"]] = weakref.WeakKeyDictionary()
_draws: weakref.WeakKeyDictionary[Any, Draws] = weakref.WeakKeyDictionary()
_held: weakref.WeakKeyDictionary[Any, Held] = weakref.WeakKeyDictionary()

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
        draws, held = _draws.get(session) or Draws(RAN_UNSEEN), _held.setdefault(session, Held())
        known[key] = _Request(targets, fetches, fed, draws, held)
    request = known[key]

    def in_session(targets: Any, fetches: Any, more: Any) -> Sequence[Any]:
        fed = feeds | more  # The session refuses to fetch what it is fed.
        found = iter(own(targets, [x for x in fetches if x.ref() not in fed], fed, None, None))
        return [fed[x.ref()] if x.ref() in fed else next(found) for x in fetches]

    def planned(targets: Any, fetches: Any, more: Any) -> Sequence[Any]:
        return run(context, session, own, targets, fetches, feeds | more, *options)

    if request.assignments and session_variables.is_too_much(context, request.assignments.size):
        request.assignments.run(context, request.held, in_session, planned)
        return []
    is_bound = request.body.draws and request.draws.are_ahead
    if request.batches and (is_bound or not request.surely_fits(context, list(feeds.values()))):
        pairs = zip(request.batches, in_session([], request.batches, {}), strict=True)
        taken = {tensor.ref(): np.asarray(array) for tensor, array in pairs}
        with effects.watched():
            effects.Effects(True, "its graph has taken a batch").begin(context)
            return planned(targets, fetches, taken)

    def whole() -> Sequence[Any]:
        if request.body.draws:
            request.draws.why_lost = RAN_UNSEEN
        if not request.held.away(request.variables):
            return own(targets, fetches, feeds, *options)
        with variables.sweeping(context.tiers, request.held.sweep):
            return own(targets, fetches, feeds, *options)

    if request.body.draws:
        context.happened("its session has drawn from a seeded op, which cannot be rewound")
    token = v1.in_session.set(in_session)
    try:
        inputs = list(feeds.values())
        if is_bound:
            return list(request.in_segments(context, inputs))
        return request.call(context, inputs, whole)
    finally:
        v1.in_session.reset(token)


class _Request(Step):
    """The part of a graph that one list of fetches needs."""

    def __init__(
        self, targets: Any, fetches: Any, fed: Sequence[Any], draws: Draws, held: Held
    ) -> None:
        given = [tensor.name for tensor in fed]
        wanted = [*targets, *(tensor.op for tensor in fetches if tensor.name not in given)]
        ops = bodies.in_order(wanted, given)
        self.variables = [op.source.outputs[0] for op in ops if op.type in v1.VARIABLES]
        ops = [op for op in ops if op.type not in v1.VARIABLES]
        types = [*map(bodies.type_of, fed), *[(tf.resource, ())] * len(self.variables)]
        inputs = [*given, *(handle.name for handle in self.variables)]
        super().__init__(Body(ops, inputs, types, [tensor.name for tensor in fetches]), draws)
        self.opener = functools.partial(v1.SessionOpener, fed, self.variables)
        # The session itself runs its own random ops, so only those in functions are counted.
        self.body.draws = any(inner.draws for op in ops for inner in op.bodies)
        self.batches = _batches(ops, targets, given)
        """Tensors that have no shape until the session has taken them from an iterator."""
        self.held, self.assignments = held, None
        with contextlib.suppress(CannotOpen):
            if not fetches and len((found := Assignments(targets, given)).turns) > 1:
                self.assignments = found

    def _away(self, inputs: Sequence[Any]) -> int:
        away = self.held.away(self.variables)
        return away if away and self.body.written else 0

    def run(self, context: PagingContext, *arrays: Any) -> list[Any]:
        in_session, layout = v1.in_session.get(), self.layouts.get(self.layouts.shapes_of(arrays))
        touched = {value for node in layout.nodes if node.role == "effect" for value in node.inputs}
        written = [i for i, key in enumerate(layout.inputs[len(arrays) :]) if key in touched]
        for position in written:  # A variable with no writer must raise before anything has run.
            session_variables.writer(self.variables[position])
        handles = self.held.copy_out(context, in_session, self.variables)
        types = self.body.input_types
        feeds = [
            tf.constant(array, dtype) for array, (dtype, _) in zip(arrays, types, strict=False)
        ]
        self.draws.are_ahead |= self.body.draws
        results = [result.numpy() for result in super().run(context, *feeds, *handles)]
        self.held.write_back(in_session, [(self.variables[i], handles[i]) for i in written])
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
