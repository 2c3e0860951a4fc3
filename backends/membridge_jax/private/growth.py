"""Private JAX API for finding growth. What is missing turns off only its own feature."""

import contextlib
import functools
import inspect
import itertools
import sys
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from jax._src import api, core, pjit
from jax._src.interpreters import partial_eval

from membridge.backend import Patch, followed_by, frames, unavailable, user_line

# Older releases make a call in this function, and keep their traces in that one's cache.
_OLD_CALL, _old_tracer = "_python_pjit_helper", getattr(pjit, "_create_pjit_jaxpr", None)


class Trace(NamedTuple):
    """One entry of JAX's cache of traces."""

    function: Any
    arrays: dict[str, Any]
    statics: dict[int | str, Any]
    """By position or keyword."""


def call_being_compiled() -> Trace | None:
    """The `jit` call on the stack, if there is one."""
    own = (frame for frame in frames(sys._getframe(1)) if frame.f_globals is vars(pjit))
    frame = next((x for x in own if x.f_code.co_name in ("cache_miss", _OLD_CALL)), None)
    if frame is None:
        return None
    try:
        call = frame.f_locals
        options, args, kwargs = call["jit_info"], call["args"], call["kwargs"]
        positions = [index % len(args) for index in options.static_argnums if index < len(args)]
        statics: dict[int | str, Any] = {index: args[index] for index in positions}
        statics |= {name: kwargs[name] for name in options.static_argnames if name in kwargs}
        kinds = call["p"].in_avals[len(call["p"].consts) :]
        return Trace(call["fun"], _named(call["p"].arg_names, kinds), statics)
    except (AttributeError, LookupError, TypeError, ZeroDivisionError):
        return None  # It is still being traced, and something else is compiled meanwhile.


def _named(names: Any, kinds: Any) -> dict[str, Any]:
    pairs = enumerate(zip(names, kinds, strict=False))
    return {name or f"input {index}": kind for index, (name, kind) in pairs}


def is_primitive(function: Any) -> bool:
    """Is this JAX's wrapper for one operation that runs outside any `jit`?"""
    return hasattr(function, "_apply_primitive")


def settings(function: Any) -> list[tuple[str, Any]]:
    """What such a wrapper passes to its operation besides the arrays."""
    if not is_primitive(function):
        return []
    return list(inspect.getclosurevars(function).nonlocals.get("params", {}).items())


def _after_eager_calls(module: Any, name: str, hook: Callable[..., object]) -> Patch:
    handler = followed_by(lambda *args: core.trace_state_clean() and hook(*args))
    return Patch(module, name, handler, every_thread=True)


def after_eager_gradients(hook: Callable[[], None]) -> Patch:
    """`grad` and `value_and_grad` look `vjp` up in their module at each call."""
    return _after_eager_calls(api, "vjp", lambda *_: hook())


def gradient_caller() -> str | None:
    """The user's "file:line" that called the gradient function which is running, if one is."""
    found = (x for x in frames(sys._getframe(1)) if x.f_code.co_name == "value_and_grad_f")
    return user_line(next(found, None))


def traced_functions() -> list[Any]:
    """One for each cached trace."""
    return [function for function, _ in _cache()]


def traces(function: Any) -> list[Trace]:
    """In no order. The call that is being compiled is among them."""
    read = _trace if _old_tracer is None else _old_trace
    try:
        return [read(function, *key[:2]) for owner, key in _cache() if owner is function]
    except (AttributeError, TypeError, ValueError):
        unavailable("Naming the argument that made JAX recompile")
        return []


def _cache() -> list[tuple[Any, Any]]:
    try:
        if _old_tracer is not None:
            caches = inspect.getclosurevars(_old_tracer).nonlocals["fun_caches"]
            return [
                (function, (key[0], entry[0][0]))
                for function, cache in list(caches.items())
                for key, entry in list(cache.items())
            ]
        return [(key[0](), key[2]) for key in partial_eval.trace_to_jaxpr.cache_keys()]
    except (AttributeError, LookupError, TypeError):
        unavailable("Reading JAX's cache of traces")
        return []


def _trace(function: Any, inputs: Any, debug_info: Any) -> Trace:
    arrays = _named(debug_info.safe_arg_names(len(inputs.vals)), inputs.vals)
    positional, keyword = inputs.tree.children()
    keys = [*range(len(positional.children())), *keyword.node_data()[1]]
    statics = {}
    for key, tree in zip(keys, [*positional.children(), *keyword.children()], strict=True):
        if (node := tree.node_data()) and node[0].__name__ == "Static":
            statics[key] = node[1].val
    return Trace(function, arrays, statics)


def _old_trace(function: Any, transforms: Any, closed: Any) -> Trace:
    statics: dict[int | str, Any] = {}
    for transform, arguments in transforms:
        name = getattr(transform, "__name__", "")
        if name == "_argnums_partial":
            dynamic, fixed = arguments
            positions = (index for index in itertools.count() if index not in dynamic)
            statics |= {index: each.val for index, each in zip(positions, fixed, strict=False)}
        elif name == "_argnames_partial":
            statics |= {key: each.val for key, each in arguments[0].val.items()}
    names = closed.jaxpr.debug_info.safe_arg_names(len(closed.in_avals))
    return Trace(function, _named(names, closed.in_avals), statics)


class _PostHook:
    """Stands in for JAX's setting, which each `debug_nans` block sets and then clears."""

    def __init__(self, state: Any, hook: Callable[[Any], None]) -> None:
        self._state = state
        self.hook: Callable[[Any], None] | None = hook

    def set_global(self, theirs: Any) -> None:
        self._state.set_global(functools.partial(self._call, theirs))

    def set_local(self, theirs: Any) -> None:
        self._state.set_local(functools.partial(self._call, theirs))

    def _call(self, theirs: Any, function: Any, *rest: Any) -> None:
        if theirs is not None:
            theirs(function, *rest)
        if self.hook is not None:
            self.hook(function)


@contextlib.contextmanager
def after_jit_calls(hook: Callable[[Any], None]) -> Iterator[None]:
    """Call `hook(function)` after each call of a jitted function that is not being traced."""
    state = getattr(api, "_post_hook_state", None)
    if hasattr(pjit, _OLD_CALL) and (state or hasattr(api.jax_jit, "global_state")):
        with _after_old_jit_calls(hook, state):
            yield
        return
    if state is None or not hasattr(pjit, "_run_python_pjit"):
        unavailable("Counting jitted calls as steps")
        yield
        return

    earlier = state.get_global()
    api._post_hook_state = stand_in = _PostHook(state, hook)
    stand_in.set_global(earlier)
    try:
        # JAX's own hook follows only the calls that it had compiled already.
        with _after_eager_calls(pjit, "_run_python_pjit", lambda _, flat, f, *rest: hook(f)):
            yield
    finally:
        api._post_hook_state, stand_in.hook = state, None
        state.set_global(earlier)


@contextlib.contextmanager
def _after_old_jit_calls(hook: Callable[[Any], None], state: Any) -> Iterator[None]:
    """In older releases, setting `debug_nans` meanwhile takes the hook's place."""

    def after(function: Any, *rest: Any) -> None:
        if earlier is not None:
            earlier(function, *rest)
        hook(function)

    if state is None:
        old = api.jax_jit.global_state()
        earlier, install = old.post_hook, functools.partial(setattr, old, "post_hook")
    else:
        earlier, install = state.get_global(), state.set_global
    install(after)
    try:
        with _after_eager_calls(pjit, _OLD_CALL, lambda function, *rest: hook(function)):
            yield
    finally:
        install(earlier)
