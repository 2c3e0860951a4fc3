"""Keeping TensorFlow alive under a host limit: it aborts when scratch space is refused."""

import contextlib
import functools
import mmap
import os
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any

import numpy as np
import tensorflow as tf

from membridge.backend import Patch, check_limit, is_planned, is_trivial, loosely_capped
from membridge_tensorflow.private import guard, memory, paging

# With oneDNN, TensorFlow keeps freed tensors in a pool, and waits 10 s before it reports a failure.
# It reads this switch for the pool at its first allocation.
_NO_POOL = "TF_ONEDNN_USE_SYSTEM_ALLOCATOR"

# These can make a result far larger than their operands, and allocate nothing else.
_ONLY_RESULTS = re.compile(
    "(Fill|Empty|Range|Tile|BroadcastTo|OneHot|Pad|PadV2|ConcatV2|Pack|GatherV2|ResourceGather"
    "|AddV2|Sub|Mul|RealDiv|Maximum|Minimum|Pow|SquaredDifference|SelectV2|Less|Greater|Equal"
    "|(Stateless)?(Random(Uniform|Normal|StandardNormal)|TruncatedNormal).*)$"
)
# Undoing a step and paging a variable out need these, most of all when the limit is passed.
_RESTORES_OR_FREES = re.compile("Assign|Destroy|Delete|ReadVariable")

Kernel = Callable[..., Any]


def _check(what: str, needed: int = 0) -> None:
    try:
        try:
            check_limit(needed)
        except MemoryError:
            # A pool that began before the limit keeps freed tensors resident, and uses them again.
            check_limit(needed - (pool["peak"] - pool["current"] if (pool := pool_usage()) else 0))
    except MemoryError as error:
        raise tf.errors.ResourceExhaustedError(None, None, f"{error} [Op:{what}]") from None


def pool_usage() -> dict[str, int] | None:
    """The "current" and "peak" bytes of TensorFlow's pool on the host, if it has one."""
    try:
        return tf.config.experimental.get_memory_info("CPU:0")
    except ValueError:
        return None


def _under_the_cap(name: str, kernel: Kernel, *arguments: Any) -> Any:
    _check(name)
    return kernel(*arguments)


def _never_refused(name: str, kernel: Kernel, *arguments: Any) -> Any:
    with loosely_capped():
        return kernel(*arguments)


def _checked_before(name: str, kernel: Kernel, *arguments: Any) -> Any:
    _check(name)
    return _never_refused(name, kernel, *arguments)


def _checked_twice(name: str, kernel: Kernel, *arguments: Any) -> Any:
    results = _checked_before(name, kernel, *arguments)
    try:
        _check(name)
        return results
    finally:
        del results  # A traceback would keep the results that did not fit.


def _graph(name: str, kernel: Kernel, *arguments: Any) -> Any:
    """Nothing can stop a graph once it runs. With no pager to fit it, the cap has to."""
    return (_checked_before if is_planned() else _under_the_cap)(name, kernel, *arguments)


def _constant(convert: Kernel, value: Any, *arguments: Any, **options: Any) -> Any:
    """The first one sets up the runtime, and an array may be copied twice."""
    if is_trivial(memory.elements_in([value])):
        return convert(value, *arguments, **options)
    if isinstance(value, np.ndarray) and value.nbytes > mmap.PAGESIZE:
        _check("Const", value.nbytes)
    with loosely_capped():
        return convert(value, *arguments, **options)


def _unless_trivial(way: Kernel, name: str, kernel: Kernel, *arguments: Any) -> Any:
    """Lifting the cap takes longer than a small op does."""
    if is_trivial(memory.elements_in(arguments)):
        return kernel(*arguments)
    return way(name, kernel, *arguments)


@functools.lru_cache(maxsize=4096)
def _way_to_run(op: str | bytes) -> Kernel:
    name = op.decode() if isinstance(op, bytes) else op
    definition = memory.op_definition(name)
    if definition is None or name.endswith("PartitionedCall"):
        return functools.partial(_graph, name)
    if _RESTORES_OR_FREES.match(name):
        return functools.partial(_unless_trivial, _never_refused, name)
    # Under the cap, a pool would grow into the last byte, and the next allocation would abort.
    if _ONLY_RESULTS.match(name) and pool_usage() is None:
        return functools.partial(_unless_trivial, _under_the_cap, name)
    if definition.is_stateful:  # An error afterwards would lose the batch that it has taken.
        return functools.partial(_checked_before, name)
    return functools.partial(_unless_trivial, _checked_twice, name)


@contextlib.contextmanager
def protected(compiling: Callable[[], AbstractContextManager[None]]) -> Iterator[None]:
    def build(original: Kernel, *args: Any, **kwargs: Any) -> Any:
        with compiling():
            return original(*args, **kwargs)

    os.environ.setdefault(_NO_POOL, "1")
    patches = memory.patch_runtime(
        on_op=lambda op, *call: _way_to_run(op)(*call),
        on_session=functools.partial(_graph, "Session.run"),
        on_setup=functools.partial(_never_refused, "setup"),
    )
    patches += memory.patch_constants(_constant)
    with contextlib.ExitStack() as stack:
        stack.enter_context(guard.patch_tracing(build))
        for patch in (Patch(paging, "compiling", build, every_thread=True), *patches):
            stack.enter_context(patch)
        yield
