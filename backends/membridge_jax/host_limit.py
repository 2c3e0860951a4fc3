"""Keeping JAX alive under a host limit: it aborts when scratch space is refused.

XLA knows what a program's buffers take. So a program that is short of room is refused by that
figure, or else runs without the cap and is waited for.
"""

import contextlib
import gc
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any

import jax

from membridge.backend import FastPath, check_limit, loosely_capped
from membridge_jax.private import guard, memory, versions

_COMPILE_EVENTS = "/jax/core/compile/"
_FREEING_SECONDS = 0.01  # A worker thread frees a step's scratch just after its results are ready.
_fast_path = FastPath(memory.recall_from_fast_path)
# XLA takes longer to work out a program's figure than to run a small tile.
_needs = weakref.WeakKeyDictionary[Any, int]()


def let_go() -> None:
    """Let JAX free what its finished work has left behind."""
    time.sleep(_FREEING_SECONDS)
    gc.collect(0)  # JAX lets go of numpy arrays that it has finished with at a collection.


def _host_bytes(executable: Any) -> int:
    devices = executable.local_devices()
    if not devices or devices[0].platform != "cpu":
        return 0
    plan = executable.get_compiled_memory_stats()
    each = plan.temp_size_in_bytes + plan.output_size_in_bytes - plan.alias_size_in_bytes
    return int(each) * len(devices)


def _check(needed: int) -> None:
    try:
        try:
            check_limit(needed)
        except MemoryError:
            let_go()
            check_limit(needed)
    except MemoryError as error:
        raise jax.errors.JaxRuntimeError(f"RESOURCE_EXHAUSTED: {error}") from None


def _run(original: Callable[..., Any], runner: Any, *arguments: Any) -> Any:
    if (needed := _needs.get(runner)) is None:
        needed = _needs[runner] = _host_bytes(memory.executable_of(runner))
    if _fast_path.admits(needed):
        return original(runner, *arguments)
    _check(needed)
    with loosely_capped():
        results = original(runner, *arguments)
        return jax.block_until_ready(results) if needed else results


def _offer(original: Callable[..., Any], executable: Any, *rest: Any) -> Any:
    return original(executable, *rest) if _fast_path.admits(_host_bytes(executable)) else None


def _set_up(original: Callable[..., Any], *arguments: Any) -> Any:
    with loosely_capped():
        return original(*arguments)


@contextlib.contextmanager
def _around_compiles(compiling: Callable[[], AbstractContextManager[None]]) -> Iterator[None]:
    stages: dict[int, list[AbstractContextManager[None]]] = {}

    # JAX announces tracing, lowering and compiling with a scalar, and ends each with a duration.
    def begin(record: Callable[..., None], event: str, value: float, **details: Any) -> None:
        record(event, value, **details)  # A listener that raises here means that no end follows.
        if event.startswith(_COMPILE_EVENTS):
            entered = stages.setdefault(threading.get_ident(), [])
            (block := contextlib.nullcontext() if entered else compiling()).__enter__()
            entered.append(block)

    def end(event: str, duration_secs: float, **_: Any) -> None:
        if event.startswith(_COMPILE_EVENTS) and (entered := stages.get(threading.get_ident())):
            entered.pop().__exit__(None, None, None)

    jax.monitoring.register_event_duration_secs_listener(end)
    try:
        with guard.patch_announcements(begin):
            yield
    finally:
        versions.unregister_duration_listener(end)


@contextlib.contextmanager
def protected(compiling: Callable[[], AbstractContextManager[None]]) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        stack.enter_context(_around_compiles(compiling))
        for patch in memory.patch_runtime(_run, _offer, _set_up):
            stack.enter_context(patch)
        stack.enter_context(_fast_path.watching())
        yield
