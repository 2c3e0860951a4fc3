"""Following one attempt at a TensorFlow step.

Every write to a variable is seen just before it happens: in eager code by a hook, and in a graph
from its definition. A weight is an update. Anything else is copied first, to be put back.
`optimizer.iterations` is no guide: it moves in steps that changed nothing, and the reverse.
"""

import functools
import itertools
import threading
import weakref
from collections.abc import Callable
from typing import Any

import tensorflow as tf

from membridge import backend
from membridge.backend import Attempt, Named, Patch, layers_on, leave
from membridge_tensorflow import effects
from membridge_tensorflow.guard import clipping, state, writes
from membridge_tensorflow.private import guard as private

_SEEDED = "it draws from a seeded `tf.random` op, whose state cannot be put back"


class _StepProfile:
    raw_write: str | None = None
    """How raw ops, which no hook sees, have changed the weights."""


class _Observers(threading.local):
    current: "Observer | None" = None


_observers = _Observers()
_trained: weakref.WeakKeyDictionary[Any, set[int]] = weakref.WeakKeyDictionary()


def _eager_observer() -> "Observer | None":
    return _observers.current if tf.executing_eagerly() else None


class _Announcement:
    """An update is announced before its graph runs, and taken back if the graph never began it."""

    def __init__(self, attempt: Attempt) -> None:
        self._before = [(each, each.irreversible, each.unrepeatable) for each in attempt.chain]

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        if error is not None and effects.came_before_any(error):
            for attempt, irreversible, unrepeatable in self._before:
                attempt.irreversible, attempt.unrepeatable = irreversible, unrepeatable


def _on_graph_call(
    original: Callable[..., Any], function: Any, tensor_inputs: Any, captured_inputs: Any
) -> Any:
    if (observer := _eager_observer()) is None:
        return original(function, tensor_inputs, captured_inputs)
    with _Announcement(observer.attempt):
        if written := writes.of_function(function.graph):
            inputs = [*tensor_inputs, *captured_inputs]
            observer.before_graph(function.graph, [(inputs[i], t) for i, t in written.items()])
        if writes.has_seeded_draws(function.graph):
            observer.attempt.may_differ(_SEEDED)
        results = original(function, tensor_inputs, captured_inputs)
    if observer.trail:
        observer.trail.ran((tensor.op for tensor in function.graph.outputs), results)
    return results


def _on_write(original: Callable[..., Any], variable: Any, *args: Any, **kwargs: Any) -> Any:
    if observer := _eager_observer():
        observer.before_write(variable)
    return original(variable, *args, **kwargs)


def _on_draw(original: Callable[..., Any], generator: Any, *args: Any, **kwargs: Any) -> Any:
    if observer := _eager_observer():
        for variable in state.components(generator.state):
            observer.before_write(variable)
    return original(generator, *args, **kwargs)


def _on_apply(original: Callable[..., Any], optimizer: Any, *args: Any, **kwargs: Any) -> Any:
    if observer := _eager_observer():
        observer.attempt.updates(f"{type(optimizer).__name__}.apply_gradients")
    return original(optimizer, *args, **kwargs)


def _on_gradient(
    original: Callable[..., Any], tape: Any, target: Any, *args: Any, **kwargs: Any
) -> Any:
    if (observer := _eager_observer()) is None:
        return original(tape, target, *args, **kwargs)
    attempt = observer.attempt
    attempt.backpropagates(tf.nest.flatten(target))
    gradients = original(tape, target, *args, **kwargs)
    attempt.has_gradients(tf.nest.flatten(gradients))
    if observer.trail:
        observer.trail.computed(gradients)
    return gradients


def _on_clip(original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    results = original(*args, **kwargs)
    if (observer := _eager_observer()) and observer.trail:
        observer.trail.clipped((args, kwargs), results)
    return results


def _on_run(
    original: Callable[..., Any], session: Any, fetches: Any, *args: Any, **kwargs: Any
) -> Any:
    if (observer := _observers.current) is None:
        return original(session, fetches, *args, **kwargs)
    with _Announcement(observer.attempt):
        observer.before_fetch(original, session, writes.of_fetches(session.graph, fetches))
        results = original(session, fetches, *args, **kwargs)
    if observer.trail:
        observer.trail.ran(writes.fetched(session.graph, fetches), results)
    return results


_GRAPH_CALLS = private.patch_graph_calls(_on_graph_call)
_CLIPS = Patch.of_all(Patch(tf, name, _on_clip) for name in clipping.FUNCTIONS)


@functools.cache
def _eager_patch(keras: Any) -> Patch:
    patches = [
        *(Patch(kind, name, _on_write) for kind, name in private.VARIABLE_WRITERS),
        Patch(tf.random.Generator, "skip", _on_draw),
        Patch(tf.GradientTape, "gradient", _on_gradient),
        Patch(tf.compat.v1.train.Optimizer, "apply_gradients", _on_apply),
        Patch(private.BaseSession or tf.compat.v1.Session, "run", _on_run),
        *private.patch_replica_threads(lambda: _Observing(_observers.current)),
    ]
    return Patch.of_all([*patches, keras.patch_updates(_on_apply)] if keras else patches)


class _Observing:
    """In this block, the hooks tell `observer` what this thread does."""

    def __init__(self, observer: Any) -> None:
        self._observer, self._entered = observer, list[Patch]()

    def __enter__(self) -> None:
        observer, patches = self._observer, [_GRAPH_CALLS] if _GRAPH_CALLS else []
        if not (observer.graph_only and patches):
            patches.append(_eager_patch(layers_on("tensorflow")))
        if observer.trail and not observer.graph_only:
            patches.append(_CLIPS)
        self._outer, _observers.current = _observers.current, observer
        try:
            for patch in patches:
                patch.__enter__()
                self._entered.append(patch)
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *error: object) -> None:
        _observers.current, self._observer = self._outer, None
        leave(self._entered)


class Observer(backend.Observer):
    trail: clipping.Trail | None = None

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self._statistics: dict[int, tuple[Any, Callable[[], Any]]] = {}
        self._weights: list[tuple[str, Any]] = []
        self._checksums: list[int] | None = None
        # A graph's run executes no Python, so only the graph's own call needs a hook.
        self.graph_only = isinstance(attempt.call.source, private.Function) and not (
            attempt.trial or tf.config.functions_run_eagerly()
        )

    def __enter__(self) -> None:
        attempt = self.attempt
        if tf.inside_function():
            raise attempt.misuse("traced", "a tf.function")
        if attempt.deep_check:
            self._deep_check()
        blind = _GRAPH_CALLS is None or not private.VARIABLE_WRITERS
        if blind and any(state.variables(attempt.state)):
            attempt.cannot_undo(f"writes cannot be followed in TensorFlow {tf.__version__}")
        optimizers = map(getattr, attempt.state, itertools.repeat("optimizer"), attempt.state)
        if any(map(hasattr, optimizers, itertools.repeat("dynamic_growth_steps"))):
            attempt.scales_loss = True
        self._seeds = None if self.graph_only else private.seeds_handed_out()
        self._observing = _Observing(self)
        self._observing.__enter__()

    def __exit__(self, *error: object) -> None:
        self._observing.__exit__()

    def _deep_check(self) -> None:
        attempt = self.attempt
        if tf.distribute.has_strategy() and tf.distribute.get_replica_context() is not None:
            raise attempt.misuse("in replica", "strategy.run")
        if attempt.splits and private.a_tape_is_recording():
            raise attempt.misuse("leaves backward", "a GradientTape outside it is recording")
        if attempt.splits:
            self.trail = clipping.Trail()
        if not self.graph_only and tf.executing_eagerly():
            self._weights = [
                (name, variable)
                for name, variable in state.variables(attempt.state)
                if state.is_weight(variable) and state.eager_handles(variable)
            ]
            self._checksums = [state.fingerprint(variable) for _, variable in self._weights]

    def before_write(self, variable: Any) -> None:
        if state.is_weight(variable):
            self.attempt.updates(f"it assigns to {variable.name.removesuffix(':0')}")
        else:
            self._save(variable.handle, variable.dtype)

    def before_graph(self, graph: Any, written: list[tuple[Any, Any]]) -> None:
        trained = self._trained_handles(graph)
        for handle, _ in written:
            if id(handle) in trained and state.exists(handle):
                self.attempt.updates(
                    "its graph assigns to trainable variables, as apply_gradients does"
                )
                return
        for handle, dtype in written:
            if id(handle) not in trained:
                self._save(handle, dtype)

    def _trained_handles(self, graph: Any) -> set[int]:
        if (handles := _trained.get(graph)) is None:
            found = [*graph.variables, *(v for _, v in state.variables(self.attempt.state))]
            handles = {id(h) for v in found if state.is_weight(v) for h in state.eager_handles(v)}
            # Variables that are passed as arguments may be other ones on the next call.
            arguments = graph.inputs[: len(graph.inputs) - len(graph.internal_captures)]
            if not any(argument.dtype == tf.resource for argument in arguments):
                _trained[graph] = handles
        return handles

    def before_fetch(self, run: Callable[..., Any], session: Any, variables: list[Any]) -> None:
        if any(map(state.is_weight, variables)):
            return self.attempt.updates("it fetches an op that trains")
        for variable in variables:
            key, read = (id(session), id(variable)), functools.partial(run, session, variable)
            self.attempt.remember(key, state.save_in_session, run, session, variable)
            self._statistics[id(variable)] = (variable.op.name, read)

    def _save(self, handle: Any, dtype: Any) -> None:
        # Once the update has begun nothing is put back, and copies of its slots would be large.
        if self.attempt.irreversible is None and id(handle) not in self._statistics:
            self._statistics[id(handle)] = (None, functools.partial(state.read, handle, dtype))
            self.attempt.remember(
                id(handle), state.save, handle, dtype, random=not dtype.is_floating
            )

    def after_run(self, outputs: Any) -> Any:
        self._compare_checksums()
        if self.trail and self.trail.leads_to(outputs):
            raise self.attempt.misuse("clips", "by one of the tf.clip_by functions")
        return outputs

    def _compare_checksums(self) -> None:
        if self._checksums is not None and self.attempt.irreversible is None:
            for (name, variable), before in zip(self._weights, self._checksums, strict=True):
                if state.fingerprint(variable) != before:
                    self.attempt.remembered(_StepProfile).raw_write = f"{name} was changed"
                    return self.attempt.updates(f"{name} was changed")

    def look_for_updates(self) -> None:
        if not self.graph_only and private.seeds_handed_out() != self._seeds:
            self.attempt.may_differ(_SEEDED)
        self._compare_checksums()
        habit = self.attempt.remembered(_StepProfile).raw_write
        if habit and self._checksums is None and self.attempt.saw_backward:
            self.attempt.updates(habit)

    def results(self) -> tuple[Named, Named]:
        names = {
            id(handle): name
            for name, variable in state.variables(self.attempt.state)
            for handle in state.eager_handles(variable)
        }
        statistics = self._statistics.items()
        return [], [
            (name or names.get(key, "a variable"), read()) for key, (name, read) in statistics
        ]
