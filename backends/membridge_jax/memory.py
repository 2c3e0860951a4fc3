"""Reading and capping the memory of JAX's accelerators."""

import contextlib
import importlib.metadata
import os
from collections.abc import Callable

import jax

from membridge.backend import Reading, Undo, UsageError, nvidia
from membridge_jax import host_limit
from membridge_jax.private import guard as private

FRAGMENTATION_FIX = "XLA_PYTHON_CLIENT_ALLOCATOR=cuda_async"

_FRACTION, _OLD_FRACTION = "XLA_CLIENT_MEM_FRACTION", "XLA_PYTHON_CLIENT_MEM_FRACTION"


def devices(only: str | None = None) -> dict[str, Reading]:
    if not private.backends_are_initialized():
        return {}
    found = {}
    for index, device in enumerate(jax.local_devices()):
        kind = "cuda" if device.platform == "gpu" else device.platform
        if only not in (None, name := f"{kind}:{index}"):
            continue
        gpu = device.local_hardware_id if kind == "cuda" else None
        if stats := device.memory_stats():  # None on a CPU.
            found[name] = _read(stats, gpu, only is None)
        elif gpu is not None and (driver := nvidia.free_and_total(gpu)) is not None:
            # The "platform" allocator keeps no figures, and takes each array from the driver.
            used = 0 if only else nvidia.held_by_us(gpu) or 0
            found[name] = Reading(used, None, *driver)
    return found


def _read(stats: dict[str, int], gpu: int | None, in_full: bool) -> Reading:
    used, limit = stats["bytes_in_use"], stats.get("bytes_limit")
    pool = max(used, stats.get("pool_bytes", used))
    free, total, overhead = (limit - used if limit else None), limit, 0
    if gpu is not None and (driver := nvidia.free_and_total(gpu)) is not None:
        total, overhead = driver[1], nvidia.overhead(gpu, pool) if in_full else 0
        if free is None or driver[0] + pool - used < free:
            free, limit = driver[0] + pool - used, None
    # The pool is taken at the start, and a failed call gives back all that it had. So unused
    # memory is no sign of fragmentation. Only the size of the largest free block is.
    largest = stats.get("largest_free_block_bytes") or pool - used
    peak = stats.get("peak_bytes_in_use")
    return Reading(used, peak, free, total, limit, pool - used, overhead, largest, gpu)


def release() -> None:
    """XLA's allocator keeps its pool. What can be had back is the memory of work in flight."""
    if private.backends_are_initialized():
        for array in jax.live_arrays():
            # It may have been deleted meanwhile, or be the result of a failure.
            with contextlib.suppress(RuntimeError, ValueError):
                array.block_until_ready()
        host_limit.let_go()


def cap(kind: str, index: int, size: Callable[[Reading], int]) -> Undo | None:
    if private.backends_are_initialized():
        if f"{kind}:{index}" not in devices():
            return None
        raise UsageError(_too_late("set"))
    plugins = [point.name for point in importlib.metadata.entry_points(group="jax_plugins")]
    if kind != "cuda" or not any("cuda" in name for name in plugins):
        return None
    if (driver := nvidia.free_and_total(index)) is None:
        raise UsageError(
            "JAX takes a limit as a share of the GPU: install nvidia-ml-py to read its size."
        )
    variable = _OLD_FRACTION if _OLD_FRACTION in os.environ else _FRACTION  # JAX refuses both.
    before = os.environ.get(variable)
    os.environ[variable] = str(min(1.0, size(Reading(0, 0, *driver)) / driver[1]))

    def undo() -> None:
        if private.backends_are_initialized():
            raise UsageError(_too_late("lift"))
        del os.environ[variable]
        os.environ.update({} if before is None else {variable: before})

    return undo


def _too_late(action: str) -> str:
    return (
        f"JAX cannot {action} a limit on a device once it has used one. "
        "Call membridge.limit() right after importing it, not in a `with`."
    )


around_compiles = host_limit.protected
