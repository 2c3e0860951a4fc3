"""Following one attempt at a JAX step: waiting for its results, and keeping nnx state."""

from collections.abc import Callable, Sequence
from typing import Any

import jax

from membridge import backend
from membridge.backend import Attempt, Named, own_work, trees
from membridge_jax import arrays
from membridge_jax.guard import state
from membridge_jax.paging import pager
from membridge_jax.private import guard as private
from membridge_jax.private import versions


def _arrays_in(tree: Any, one_is_enough: bool = False) -> list[Any]:
    found = []
    try:
        leaves = jax.tree_util.tree_leaves(tree)
    except ValueError:  # JAX sorts a dict's keys, and a TensorFlow feed dict's have no order.
        leaves = list(trees.leaves(tree))
    for leaf in leaves:
        if isinstance(leaf, jax.Array):
            if one_is_enough:
                return [leaf]
            found.append(leaf)
        elif trees.open_node(leaf) is not None:  # A container that JAX does not know.
            found += [x for x in trees.leaves(leaf) if isinstance(x, jax.Array)]
    return found


def _is_optimizer_state(node: Any) -> bool:
    return type(node).__module__.startswith("optax.") or hasattr(type(node), "apply_gradients")


def _is_clip(file: str, function: str) -> bool:
    """The same file has clips for each example, which are exact, and are no `update_fn`."""
    return "optax" in file and file.endswith("_clipping.py") and function.endswith("update_fn")


def _save(variables: list[Any], values: list[Any]) -> Callable[[], None]:
    # A failed nnx.jit call leaves every variable holding the error, parameters included.
    def restore() -> None:
        for variable, value in zip(variables, values, strict=True):
            versions.set_raw_value(variable, value)

    return restore


class _StepProfile:
    holds_refs = trace_read = donates = False


class Observer(backend.Observer):
    def __init__(self, attempt: Attempt) -> None:
        self._attempt, self._profile = attempt, attempt.remembered(_StepProfile)
        self._named: Sequence[tuple[str, Any]] = ()
        self._values: Sequence[Any] = ()
        if attempt.state:
            self._named = state.variables(attempt.state, fresh=attempt.call.deep_check)
            self._values = [versions.raw_value(variable) for _, variable in self._named]
        # All the outputs of one compiled call are ready, or have failed, together.
        self._one_call = isinstance(attempt.call.source, JIT)

    def __enter__(self) -> None:
        attempt = self._attempt
        if self._named:
            counter, variables = state.nnx().RngState, [variable for _, variable in self._named]
            for random in (False, True) if attempt.trial else (None,):
                chosen = [v for v in variables if random in (None, isinstance(v, counter))]
                values = [versions.raw_value(variable) for variable in chosen]
                attempt.remember(object(), _save, chosen, values, random=bool(random))
        if attempt.deep_check:
            held = (*attempt.state, *self._values)
            self._profile.holds_refs = any(isinstance(value, jax.Ref) for value in held)
        if self._profile.holds_refs:
            attempt.updates("it holds a jax.Ref, whose changes cannot be undone")
        if attempt.splits and attempt.call.first and self._one_call:
            self._read_trace()

    def _read_trace(self) -> None:
        """Before the first run, which would delete what it donates."""
        call: Any = self._attempt.call
        if self._profile.trace_read or call.function is not call.source:
            return
        traced = call.source.trace(*call.args, **call.kwargs)
        if any(info.donated for info in jax.tree.leaves(traced.args_info)):
            raise self._attempt.misuse("donates", "an argument")
        # The exactness check sees a clip only while it bites.
        if any(_is_clip(*origin) for origin in private.origins(traced)):
            raise self._attempt.misuse("clips", "by optax")
        self._profile.trace_read = True

    def after_run(self, outputs: Any) -> Any:
        attempt = self._attempt
        if not (attempt.call.deep_check or private.arrays_may_exist()):
            return outputs  # Keras imports JAX even for a step on another framework.
        results = _arrays_in(outputs, one_is_enough=self._one_call)
        if self._named:
            results += _arrays_in([versions.raw_value(variable) for _, variable in self._named])
        if attempt.call.found.values and not self._one_call:
            # As in `self.params = update(...)`.
            results += _arrays_in([change.new for change in attempt.survey.changes()])
        results = results[:1] if self._one_call else results
        if attempt.call.deep_check:
            self._profile.donates = self._has_donated()
        if not self._may_run_ahead(results):
            self._wait(results)
        if self._profile.donates and not attempt.splits and self._has_donated():
            attempt.cannot_undo("its inputs were donated")
        if attempt.splits and attempt.surveys:
            self._look_for_misuse(outputs)
        return outputs

    def _may_run_ahead(self, results: list[Any]) -> bool:
        """The core still waits for a loss that could make it skip the step, by reading it."""
        attempt = self._attempt
        if attempt.call.deep_check or any(outer.sliced for outer in attempt.chain):
            return False
        # Waiting costs nothing once all is ready, and it finds tracers.
        return not all(map(self._is_ready, results)) and pager.expects_no_failure()

    def _has_donated(self) -> bool:
        call = self._attempt.call
        inputs = call.args, call.kwargs, list(call.found.values), self._values
        return any(arrays.is_gone(x) for part in inputs for x in _arrays_in(part))

    def _is_ready(self, value: Any) -> bool:
        if not isinstance(value, jax.Array) or isinstance(value, jax.core.Tracer):
            return True
        # An array of keys cannot tell.
        return value.is_deleted() or (hasattr(value, "is_ready") and value.is_ready())

    def finish(self, outputs: Any) -> None:
        if private.arrays_may_exist():
            self._wait(_arrays_in(outputs))

    def _wait(self, results: list[Any]) -> None:
        """An error surfaces only when a result is awaited."""
        for result in results:
            if isinstance(result, jax.core.Tracer):
                raise self._attempt.misuse("traced", "jax.jit or another JAX transformation")
            if not result.is_deleted():
                result.block_until_ready()

    def _look_for_misuse(self, outputs: Any) -> None:
        attempt = self._attempt
        for node in jax.tree.leaves(outputs, is_leaf=_is_optimizer_state):
            if _is_optimizer_state(node):
                raise attempt.misuse("updates", f"it returns a new {type(node).__name__}")
        for name, value in attempt.call.named.items():
            if any(map(arrays.is_gone, [*_arrays_in(value), *_arrays_in(self._values)])):
                raise attempt.misuse("donates", f"`{name}`")
        # nnx.jit hands back new arrays for every variable, changed or not.
        with own_work():
            for (name, variable), before in zip(self._named, self._values, strict=True):
                now = versions.raw_value(variable)
                is_weight = isinstance(variable, state.nnx().Param | state.nnx().optimizer.OptState)
                if is_weight and now is not before and not arrays.are_equal(now, before):
                    raise attempt.misuse("updates", f"it changes {name}")

    def look_for_updates(self) -> None:
        if any(map(arrays.is_gone, _arrays_in(self._values))):
            self._attempt.cannot_undo("its state was donated")

    def gradients(self) -> list[Any]:
        pairs = zip(self._named, self._values, strict=True)
        now = [
            (versions.raw_value(v), old)
            for (_, v), old in pairs
            if isinstance(v, state.nnx().Param)
        ]
        return [new for new, old in now if new is not old]

    def results(self) -> tuple[Named, Named]:
        weight = state.nnx().Param | state.nnx().RngState if self._named else ()
        return [], [
            (name, versions.raw_value(v)) for name, v in self._named if not isinstance(v, weight)
        ]


JIT = type(jax.jit(lambda: None))
