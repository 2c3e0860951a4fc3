"""JAX's private API for the guard. tests/jax/test_private.py fails when it moves."""

import contextlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any

from membridge.backend import Handler, Patch, find_private

_bridge, _dispatch = find_private("jax._src.xla_bridge"), find_private("jax._src.dispatch")


def backends_are_initialized() -> bool:
    """Asking for devices before that would claim most of a GPU."""
    return getattr(_bridge, "backends_are_initialized", lambda: False)()


arrays_may_exist: Callable[[], bool] = getattr(_bridge, "backends_are_initialized", lambda: True)


def origins(traced: Any) -> Iterator[tuple[str, str]]:
    """The file and name of each function that was running when an output was computed."""
    with contextlib.suppress(AttributeError):
        yield from _origins(traced.jaxpr.jaxpr, traced.jaxpr.jaxpr.outvars)


def _origins(jaxpr: Any, outputs: list[Any]) -> Iterator[tuple[str, str]]:
    wanted = set(map(id, outputs))
    for equation in jaxpr.eqns:
        if positions := [i for i, x in enumerate(equation.outvars) if id(x) in wanted]:
            for frame in getattr(equation.source_info.traceback, "frames", ()):
                yield frame.file_name, frame.function_name
            if equation.primitive.name in ("jit", "pjit"):
                inner = equation.params["jaxpr"].jaxpr
                yield from _origins(inner, [inner.outvars[i] for i in positions])


def patch_announcements(handler: Handler) -> AbstractContextManager[None]:
    """`handler(original, event, value)` runs as each stage of a compile begins."""
    if not hasattr(_dispatch, "record_scalar"):
        return contextlib.nullcontext()
    return Patch(_dispatch, "record_scalar", handler, every_thread=True)
