"""Seeing JAX compile, and saying why.

`jax.no_tracing` would not do: it raises on a steady eager `grad`, which compiles nothing.
"""

import functools
import inspect
from collections import Counter, deque
from collections.abc import Callable, Hashable
from typing import Any

import jax

from membridge.backend import Argument, Build, Cause, Change, Hook, changes
from membridge_jax.private import growth as private
from membridge_jax.private import versions

_COMPILE_EVENT = "/jax/core/compile/backend_compile_duration"
_FIXES: dict[Cause, str] = {
    "new": "apply `jax.jit` once, outside the loop, and pass what changes as arguments",
    "shape": "pad to a few lengths with `membridge.pad`",
    "value": "pass it as an ordinary argument, not a static one",
    "structure": "keep the arguments' structure fixed, with a buffer of fixed size",
    "other": "keep the static fields, shardings and devices of its arguments the same",
}
_OPERATION_FIX = (
    "keep its shapes and sizes the same from step to step (`membridge.pad` pads to a few lengths), "
    "or do it in numpy"
)
_UNJITTED_FIX = "put the whole step under one `jax.jit`, made once outside the loop"
_UNJITTED = "outside `jit`, the function that it runs is traced anew at each call"
_CONTROL_FLOW = frozenset({"scan", "while", "cond"})


class _Listener:
    def __init__(self, report: Callable[[Build], None]) -> None:
        self._report = report
        self._explained: deque[dict[str, Argument]] = deque(maxlen=32)
        self._operations: dict[str, dict[str, Argument]] = {}

    def __enter__(self) -> None:
        jax.monitoring.register_scalar_listener(self)

    def __exit__(self, *error: object) -> None:
        versions.unregister_scalar_listener(self)

    def __call__(self, event: str, value: float, **details: Any) -> None:
        if event == _COMPILE_EVENT:
            call = private.call_being_compiled()
            name = str(details.get("fun_name", "?")).removeprefix("jit(").removesuffix(")")
            what = f"`{name}` was compiled"
            if call is not None and private.is_primitive(call.function):
                what = f"JAX's operation {what}"
            key = name if call is None else _key(call.function)
            # The forward and the backward pass are compiled from different lines, for one cause.
            line = private.gradient_caller() if name in _CONTROL_FLOW else None
            self._report(Build("recompile", what, key, lambda: self._explain(name, call), line))

    def _explain(self, name: str, call: private.Trace | None) -> Change:
        if name in _CONTROL_FLOW and (call is None or private.is_primitive(call.function)):
            return Change("other", _UNJITTED, _UNJITTED_FIX)
        if call is None:
            return Change("other", "", _FIXES["new"] + ", with shapes that stay the same")
        now = _signature(call)
        earlier = [_signature(trace) for trace in private.traces(call.function)]
        if now in earlier:
            earlier.remove(now)
        # JAX's cache does not tell which call came last.
        latest = [signature for signature in self._explained if signature in earlier]
        self._explained.appendleft(now)
        if str(getattr(call.function, "__module__", "")).startswith("jax."):
            # JAX makes a function anew for each setting of an operation, so its name has to do.
            if not earlier:
                now = now | {k: changes.value(v) for k, v in private.settings(call.function)}
            before = latest + earlier or [self._operations.get(name, {})]
            self._operations[name] = now
            text = changes.compare(before, now, _FIXES).text if before[0] else "its shapes are new"
            return Change("shape", text, _OPERATION_FIX)
        return changes.compare(latest + earlier, now, _FIXES)


def hooks(report: Callable[[Build], None]) -> list[Hook]:
    return [_Listener(report)]


def variants() -> Counter[Hashable]:
    functions = private.traced_functions()
    # Differentiating outside `jit` compiles a backward pass too, known only by its name.
    names = [getattr(function, "__name__", "?") for function in functions]
    return Counter([*map(_key, functions), *names])


def innermost(function: Any) -> Any:
    function = inspect.unwrap(function)
    while isinstance(function, functools.partial):
        function = inspect.unwrap(function.func)
    return function


def _key(function: Any) -> Hashable:
    function = innermost(function)
    code = getattr(function, "__code__", None)
    place = (code.co_filename, code.co_firstlineno) if code else None
    return "jax", place, getattr(function, "__name__", type(function).__name__)


def _signature(trace: private.Trace) -> dict[str, Argument]:
    try:
        names = list(inspect.signature(trace.function).parameters)
    except (TypeError, ValueError):
        names = []
    signature = {}
    for name, kind in trace.arrays.items():
        dtype = (
            f"{'weak ' if getattr(kind, 'weak_type', False) else ''}{getattr(kind, 'dtype', '')}"
        )
        signature[name] = changes.array(dtype, getattr(kind, "shape", None))
    for key, value in trace.statics.items():
        named = names[key] if isinstance(key, int) and key < len(names) else str(key)
        signature |= changes.values(named, value)
    return signature
