"""Reading, releasing and capping the memory of torch's accelerators."""

import contextlib
import itertools
import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any, cast

import psutil
import torch

from membridge.backend import Reading, Undo, UsageError, nvidia
from membridge_torch import onednn, transfers
from membridge_torch.private import guard as private

LATE_IMPORTS = ("torch._dynamo",)
FRAGMENTATION_FIX = "PYTORCH_ALLOC_CONF=expandable_segments:True"

_mps_fraction = [1.7]  # torch's default, which it has no call to read.
_held_back: dict[tuple[Any, int, float], float] = {}
"""By a device and the memory fraction that `hold_back` has set there, the program's own."""


def _kinds() -> dict[str, Any]:
    kinds: dict[str, Any] = {"cuda": torch.cuda, "xpu": torch.xpu}
    # Another vendor's device can be read if its module has the calls that CUDA's has.
    if hasattr(plugged := getattr(torch, kind := private.plugged_device(), None), "mem_get_info"):
        kinds[kind] = plugged
    return kinds


def _in_use() -> list[tuple[str, Any]]:
    return [(kind, api) for kind, api in _kinds().items() if api.is_initialized()]


def devices(only: str | None = None) -> dict[str, Reading]:
    found: dict[str, Reading] = {}
    for kind, api in _in_use():
        if only is None:
            # Asking the driver about a device that is not in use would create a context on it.
            every = range(api.device_count())
            used = [index for index in every if _bytes(api, index)["reserved"]["peak"]]
            found |= {f"{kind}:{n}": _read(api, n) for n in used or [api.current_device()]}
        elif only.startswith(f"{kind}:"):
            found[only] = _read(api, int(only.partition(":")[2]), is_quick=True)
    if only in (None, "mps:0") and torch.backends.mps.is_available():
        found["mps:0"] = _read_mps()
    return found


def _bytes(api: Any, index: int) -> dict[str, Any]:
    """torch's call for each single figure would flatten and sort all of these statistics."""
    stats = api.memory_stats_as_nested_dict(index)
    pools = stats.get("reserved_bytes_by_private_pools", {}).values()
    found = {kind: stats[f"{kind}_bytes"]["all"] for kind in ("allocated", "reserved")}
    return found | {"private": sum(pool["all"]["current"] for pool in pools)}


def _read(api: Any, index: int, is_quick: bool = False) -> Reading:
    sizes = _bytes(api, index)
    used, reserved = sizes["allocated"]["current"], sizes["reserved"]["current"]
    try:
        free, total = api.mem_get_info(index)
    except RuntimeError:  # Some Intel GPUs do not report it.
        total = api.get_device_properties(index).total_memory
        free = total - reserved
    fraction = _fraction(api, index)
    fraction = _held_back.get((api, index, fraction), fraction)
    cap = int(fraction * total)
    limit = cap if fraction < 1 and cap - reserved < free else None
    # The private pool of a CUDA graph serves no other tensor.
    cached = max(0, reserved - used - sizes["private"])
    free = max(0, (free if limit is None else limit - reserved) + cached)
    overhead = 0 if is_quick else nvidia.overhead(index, reserved) + sizes["private"]
    return Reading(
        used, sizes["allocated"]["peak"], free, total, limit, cached, overhead, gpu=index
    )


def _fraction(api: Any, index: int) -> float:
    return float(getattr(api, "get_per_process_memory_fraction", lambda index: 1.0)(index))


def _device(pool: str) -> tuple[Any, int]:
    kind, _, index = pool.partition(":")
    return _kinds().get(kind), int(index)


def allocator_counts(pool: str) -> tuple[int, int]:
    """The bytes that the device's allocator has ever freed, and the requests that it refused."""
    api, index = _device(pool)
    if api is None:
        return 0, 0
    stats = api.memory_stats_as_nested_dict(index)
    return stats["allocated_bytes"]["all"]["freed"], stats.get("num_ooms", 0)


def segments(pool: str) -> list[list[tuple[int, int, bool]]]:
    """Each block's address, size and whether it is free, for each segment of the allocator."""
    api, index = _device(pool)
    try:
        snapshot = api.memory_snapshot()
    except (AttributeError, RuntimeError):  # Only torch's own allocators keep such a list.
        return []
    found = []
    for segment in snapshot:
        if segment["device"] == index and not any(segment.get("segment_pool_id", ())):
            sizes = [block["size"] for block in segment["blocks"]]
            addresses = itertools.accumulate(sizes, initial=segment["address"])
            are_free = [block["state"] == "inactive" for block in segment["blocks"]]
            found.append(list(zip(addresses, sizes, are_free, strict=False)))
    return found


def hold_back(pool: str, size: int) -> Undo:
    """Cap the allocator's cache so that the driver keeps `size` bytes. Readings do not show it."""
    api, index = _device(pool)
    if not hasattr(api, "get_per_process_memory_fraction"):
        return int
    (free, total), before = api.mem_get_info(index), _fraction(api, index)
    fraction = (_bytes(api, index)["reserved"]["current"] + free - size) / total
    if not 0 < fraction < before:
        return int
    api.set_per_process_memory_fraction(fraction, index)
    _held_back[key := (api, index, _fraction(api, index))] = before
    if free < size // 2:
        api.empty_cache()

    def undo() -> None:
        _held_back.pop(key, None)
        if _fraction(api, index) == key[2]:  # Otherwise the program has set its own since.
            api.set_per_process_memory_fraction(before, index)

    return undo


def _read_mps() -> Reading:
    used, reserved = torch.mps.current_allocated_memory(), torch.mps.driver_allocated_memory()
    total = torch.mps.recommended_max_memory()
    # The GPU shares the machine's memory, and torch's own cap can be more than there is.
    machine, cached = psutil.virtual_memory(), max(0, reserved - used)
    limit = min(int(_mps_fraction[0] * total), machine.total)
    free = max(0, min(limit - used, machine.available + cached))
    return Reading(used, None, free, total, limit, cached)


def release() -> None:
    transfers.release()
    empty_caches()


def empty_caches() -> None:
    for _, api in _in_use():
        api.empty_cache()
    if torch.backends.mps.is_available():
        torch.mps.empty_cache()


def cap(kind: str, index: int, size: Callable[[Reading], int]) -> Undo | None:
    if kind == "mps" and torch.backends.mps.is_available():
        return _cap_mps(size)
    api = _kinds().get(kind)
    if api is None or not api.is_available() or index >= api.device_count():
        return None
    if not hasattr(api, "set_per_process_memory_fraction"):
        raise UsageError(
            f"Cannot limit {kind}:{index}: torch {torch.__version__} has no such call."
        )
    api.init()
    api.empty_cache()  # Cached blocks would be served without a look at the cap.
    now, before = _read(api, index), api.get_per_process_memory_fraction(index)
    api.set_per_process_memory_fraction(min(1.0, size(now) / (now.total or 1)), index)
    return lambda: api.set_per_process_memory_fraction(before, index)


def _cap_mps(size: Callable[[Reading], int]) -> Undo:
    def set_fraction(fraction: float) -> None:
        torch.mps.set_per_process_memory_fraction(fraction)
        _mps_fraction[0] = fraction

    now, before = _read_mps(), _mps_fraction[0]
    set_fraction(min(2.0, size(now) / (now.total or 1)))
    return lambda: set_fraction(before)


@contextlib.contextmanager
def around_compiles(room: Callable[[], AbstractContextManager[None]]) -> Iterator[None]:
    with onednn.protected(), private.around_compiles(room) or contextlib.nullcontext():
        yield


def repair(message: str) -> None:
    if "could not create a primitive" in message and torch.backends.mkldnn.enabled:
        cast(Any, torch.backends.mkldnn).enabled = False
        logging.getLogger("membridge").warning(
            "membridge: oneDNN ran out of memory, after which it fails on every new shape. "
            "It is now off (cast(Any, torch.backends.mkldnn).enabled = False)."
        )
