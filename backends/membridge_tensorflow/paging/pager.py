"""Seeing every graph that is about to run, wherever it is called from."""

import contextlib
import functools
import threading
import weakref
from collections.abc import Callable, Sequence
from typing import Any

import tensorflow as tf

from membridge.backend import PagingContext, Patch, unavailable
from membridge_tensorflow.paging import sessions
from membridge_tensorflow.paging.draws import Draws
from membridge_tensorflow.paging.running import variables
from membridge_tensorflow.paging.steps import Step
from membridge_tensorflow.private import paging as private
from membridge_tensorflow.reader import bodies
from membridge_tensorflow.reader.opener import Site

_RAN_UNSEEN = (
    "a graph that must run whole, because its seeded tf.random ops drew before membridge saw them "
    "and segments would draw other numbers. Protect the function from its first call, or call "
    "tf.random.set_seed() again"
)


class _Contexts(threading.local):
    current: PagingContext | None = None


class _Function(Step):
    def __init__(self, function: Any, inputs: Sequence[Any]) -> None:
        may_have_run = private.may_have_run(function)  # Reading its definition looks like a run.
        super().__init__(bodies.of_function(function, function.graph), Draws())
        self.returns_handles = private.returns_handles(function)
        if self.body.draws:
            if may_have_run and private.has_kernels(function, inputs):
                self.draws.why_lost = _RAN_UNSEEN
            # Calls with no pager must go on from the same streams, or they would repeat numbers.
            _redirect(function)

    @functools.cached_property
    def _copy(self) -> private.Function:
        return self.draws.copy(self.body, Site())

    def whole(self, original: Callable[..., Any], function: Any) -> Callable[..., Any]:
        """What runs the graph as one: the user's own executable, unless the streams must draw."""
        if self.body.draws:
            self.draws.follow_seed()
            if not self.draws.why_lost:
                return functools.partial(self._copy.call_for, function)
        return functools.partial(original, function)


_contexts = _Contexts()
_functions: dict[Any, _Function] = {}


def _on_function(original: Callable[..., Any], function: Any, *inputs: Any) -> Any:
    context, owner = _contexts.current, private.lifetime_of(function)
    step = _functions.get(key := (function.name, id(owner)))
    if not (context or step) or not tf.executing_eagerly():
        return original(function, *inputs)
    # A loader's thread must not wait for a step, which may be waiting for its batch.
    in_use = variables.in_use() if context else contextlib.nullcontext()
    with _Pager(None), in_use:  # A py_function may call a graph from this thread.
        if step is None:
            step = _functions[key] = _Function(function, inputs)
            weakref.finalize(owner, _functions.pop, key, None)
        whole = functools.partial(step.whole(original, function), *inputs)
        if context and step.body.draws:
            step.draws.allow_undo(context)
        outputs = step.call(context, inputs, whole) if context else whole()
    if step.returns_handles:
        private.describe_outputs(function, outputs or ())
    return outputs


def _on_run(
    original: Callable[..., Any], session: Any, partial: Any, *request: Any, **named: Any
) -> Any:
    if (context := _contexts.current) is None or partial is not None or session.sess_str:
        return original(session, partial, *request, **named)
    with _Pager(None):
        return sessions.run(
            context, session, lambda *asked: original(session, None, *asked), *request
        )


def _on_new_session(original: Callable[..., None], session: Any, *args: Any, **named: Any) -> None:
    """The seeded ops of a session can be followed only if all of its runs are seen."""
    original(session, *args, **named)
    if (first := _contexts.current) is not None:
        draws = sessions.follow(session)

        def run(own: Callable[..., Any], *request: Any, **options: Any) -> Any:
            if _contexts.current is not None:
                return own(*request, **options)
            if not draws.are_ahead:
                draws.why_lost = sessions.RAN_UNSEEN
                return own(*request, **options)
            with _Pager(first):
                return _on_run(own, *request, **options)

        private.redirect_session(session, run)


def _on_eager_op(original: Callable[..., Any], runtime: Any, *op: Any) -> Any:
    if (context := _contexts.current) is None:
        return original(runtime, *op)
    _contexts.current = None  # Moving a variable takes ops too.
    try:
        return variables.eager_op(context, functools.partial(original, runtime), *op)
    finally:
        _contexts.current = context


_PATCHES = private.patch_calls(_on_function, _on_run, _on_new_session, _on_eager_op)
_ALL_PATCHES = Patch.of_all(_PATCHES)
_redirect = private.redirecting(_on_function) if _PATCHES else lambda function: None


class _Pager:
    def __init__(self, context: PagingContext | None) -> None:
        self._context = context

    def __enter__(self) -> None:
        self._outer, _contexts.current = _contexts.current, self._context
        if self._context:
            _ALL_PATCHES.__enter__()

    def __exit__(self, *error: object) -> None:
        _contexts.current = self._outer
        if self._context:
            _ALL_PATCHES.__exit__()


def pager(context: PagingContext) -> _Pager | None:
    if not _PATCHES:
        unavailable("Paging TensorFlow's graphs")
    return _Pager(context) if _PATCHES else None
