"""`usage` and `release`."""

import gc
from dataclasses import dataclass

from membridge._memory import heap, host
from membridge._memory.protocol import Reading, backends
from membridge._sizes import format_size


@dataclass(frozen=True)
class Usage:
    host: Reading
    devices: dict[str, Reading]

    def pools(self) -> dict[str, Reading]:
        return {"host": self.host, **self.devices}

    def __str__(self) -> str:
        return "\n".join(f"{name}: {_describe(pool)}" for name, pool in self.pools().items())


def _describe(pool: Reading) -> str:
    figures = {"used": pool.used, "peak": pool.peak, "free": pool.free, "limit": pool.limit}
    return ", ".join(f"{format_size(n)} {word}" for word, n in figures.items() if n is not None)


def usage() -> Usage:
    """Used, peak and free bytes of the host, and of each accelerator that a framework is using.

    `usage().host.free`, `usage().devices["cuda:0"].peak`. Printed, it gives a line for each.
    """
    devices: dict[str, Reading] = {}
    for backend in backends():
        for name, reading in backend.devices().items():
            # Frameworks that share a device have an allocator each. The busiest speaks for it.
            if name not in devices or reading.used > devices[name].used:
                devices[name] = reading
    return Usage(host.reading(), devices)


def free(pool: str, for_paging: bool = False) -> int | None:
    """The bytes to be had now in "host" or on a device, under every limit. Quick on the host."""
    if pool == "host":
        return host.free(for_paging)
    found = [reading for backend in backends() if (reading := backend.devices(pool).get(pool))]
    return max(found, key=lambda reading: reading.used).free if found else None


def release() -> int:
    """Give back what can be freed without harm, and return the bytes that this freed.

    It collects garbage, empties the frameworks' allocator caches and trims the C heap.
    """
    before = _held()
    gc.collect()
    release_caches()
    return max(0, before - _held())


def release_caches() -> None:
    """The quick part of `release`: everything but the garbage collection."""
    for backend in backends():
        backend.release()
    heap.trim()


def _held() -> int:
    pools = [pool for backend in backends() for pool in backend.devices().values()]
    return host.used() + sum(pool.used + pool.cached for pool in pools)
